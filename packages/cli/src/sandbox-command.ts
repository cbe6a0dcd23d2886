import { plainText } from "@codex/ui-model/terminal";
import { findCodexHome, loadConfig } from "@codex/config";
import { errorMessage, SANDBOX_MODES, type SandboxPolicy, serverPortText, UserError } from "@codex/protocol";
import { type Command, Option } from "commander";
import {
  collect,
  collectPorts,
  filled,
  type Flags,
  givenFlags,
  hidden,
  refuseFlags,
  refuseGiven,
  withConfigFlags,
  withHostFlag,
} from "./flags.ts";
import { configFlags, launchOptions } from "./launch.ts";

const NO_STATE = "is not supported: describe the sandbox with --sandbox, --add-dir and -c";
const REFUSED = {
  "--transparent-tcp": "is not supported: commands reach allowed hosts through an HTTP proxy",
  "--sandbox-state-json <json>": NO_STATE,
  "--sandbox-state-readable-root <folder>": NO_STATE,
  "--sandbox-state-disable-network": NO_STATE,
};
const FOR_THREADS = [
  "model",
  "oss",
  "localProvider",
  "image",
  "askForApproval",
  "worktree",
  "trust",
  "search",
  "tools",
  "remote",
  "remoteAuthTokenEnv",
] as const;

function warn(message: string): void {
  process.stderr.write(`warning: ${plainText(message)}\n`);
}

function withRoots(policy: SandboxPolicy, folders: string[]): SandboxPolicy {
  if (policy.type === "readOnly" && folders.length > 0) {
    throw new UserError("--add-dir cannot be used in a read-only sandbox. Add --sandbox workspace-write.");
  }
  return policy.type === "workspaceWrite"
    ? { ...policy, writableRoots: [...policy.writableRoots, ...folders] }
    : policy;
}

async function runSandboxed(
  argv: string[],
  flags: Flags & { permissionProfile?: string; forwardPort?: number[] },
): Promise<number> {
  refuseGiven(flags, FOR_THREADS, "with codex sandbox");
  const { checkFolder, choosePermissions, resolveGuard, variableRules } = await import("@codex/core");
  const { networkVariables, runInForeground, Sandbox, sandboxWarning, ServerPorts } = await import("@codex/sandboxing");
  const { commandVariables } = await import("@codex/tools");

  const { cwd, sandbox, addDirs } = launchOptions(flags);
  const { env } = process;
  const codexHome = findCodexHome(env);
  const loaded = await loadConfig({ codexHome, flags: configFlags(flags), cwd: checkFolder(cwd) });
  const { sandbox: policy, profile } = choosePermissions({ sandbox, permissions: flags.permissionProfile }, loaded);
  const { confinement } = resolveGuard({ sandbox: withRoots(policy, addDirs), profile, loaded, cwd, codexHome, env });
  for (const warning of [...loaded.warnings, await sandboxWarning(confinement, cwd)]) if (warning) warn(warning);

  const rules = { ...variableRules({ helperBin: null }, loaded.config, {}), isAttended: true };
  const variables = { ...commandVariables(env, rules), ...networkVariables(confinement), PWD: cwd };
  const foreground = new Sandbox({ isForeground: true, onNotice: warn });
  const ports = new ServerPorts(foreground, (_, news) => {
    for (const server of news) {
      const { port, url } = server;
      if (url === null && flags.forwardPort?.includes(port))
        ports.forward(port).catch((error: unknown) => warn(errorMessage(error)));
      else if (url === null || flags.forwardPort)
        process.stderr.write(`${serverPortText(server, `--forward-port ${port}`)}\n`);
    }
  });
  ports.hasNetwork = confinement?.network ?? true;
  ports.watch({ untilClosed: true });
  return runInForeground({ argv, cwd, env: variables }, confinement, foreground).finally(() => ports.close());
}

export function addSandboxCommand(program: Command): void {
  refuseFlags(withHostFlag(withConfigFlags(program.command("sandbox"))), REFUSED)
    .description("run one command in the sandbox, and exit as it does")
    .argument("<command...>", "the program and its arguments, best after --")
    .addOption(new Option("-s, --sandbox <mode>", "what the command may do").choices(SANDBOX_MODES))
    .option("-P, --permission-profile <name>", "a permission profile, in place of --sandbox", filled)
    // An administrator's requirements always hold.
    .addOption(hidden("--include-managed-config"))
    .addOption(hidden("--full-auto"))
    .option("-C, --cd <folder>", "run in this folder, which is also the workspace", filled)
    .option("--add-dir <folder>", "let the command write this folder too", collect)
    .option("--forward-port <port>", "make the command's server reachable on 127.0.0.1", collectPorts)
    .passThroughOptions()
    .action(async (argv: string[], _: unknown, command: Command) => {
      process.exitCode = await runSandboxed(argv, givenFlags(command));
    });
}
