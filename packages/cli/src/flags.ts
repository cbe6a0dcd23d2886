// Flags that several commands share. Each may stand before or after a subcommand.
import {
  type AskForApproval,
  COMPATIBLE_VERSION,
  VERSION,
  SANDBOX_MODES,
  type SandboxMode,
  UserError,
} from "@codex/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";

export interface Flags {
  config?: string[];
  enable?: string[];
  disable?: string[];
  strictConfig?: boolean;
  profile?: string;
  ignoreUserConfig?: boolean;
  ignoreRules?: boolean;
  image?: string[];
  model?: string;
  oss?: boolean;
  localProvider?: string;
  sandbox?: SandboxMode;
  askForApproval?: Extract<AskForApproval, string>;
  fullAuto?: boolean;
  yolo?: boolean;
  dangerouslyBypassApprovalsAndSandbox?: boolean;
  dangerouslyBypassHookTrust?: boolean;
  cd?: string;
  addDir?: string[];
  allowHost?: string[];
  worktree?: boolean;
  trust?: boolean;
  search?: boolean;
  tools?: boolean;
  remote?: string;
  remoteAuthTokenEnv?: string;
}

/** Codex CLI's flags for what this program does not have, each with the reason. */
const REFUSED: Record<string, string> = {
  "--cloud": "needs OpenAI's cloud",
  "--env <id>": "needs OpenAI's cloud",
  "--cyber-access-program <program>": "needs OpenAI's cloud",
  "--approve-for-me": "is not supported: choose a sandbox with --sandbox",
};

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectPorts(value: string, earlier: number[] = []): number[] {
  const port = /^\s*\d{1,5}\s*$/.test(value) ? Number(value) : 0;
  if (port < 1 || port > 65_535) throw new InvalidArgumentError("It must be a port from 1 to 65535.");
  return [...earlier, port];
}

/** An empty value is most often a shell variable that was never set. */
export function filled(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return value;
}

export function hidden(flags: string): Option {
  return new Option(flags).hideHelp();
}

export function refuseFlags(command: Command, reasons: Record<string, string>): Command {
  for (const [flags, reason] of Object.entries(reasons)) {
    const option = hidden(flags);
    command.addOption(option).on(`option:${option.name()}`, () => command.error(`error: ${option.long} ${reason}.`));
  }
  return command;
}

/** Left unnamed, such a command would be taken for the first message of a chat. */
export function refuseCommands(parent: Command, reasons: Record<string, string>): void {
  for (const [name, reason] of Object.entries(reasons)) {
    parent
      .command(name, { hidden: true })
      .helpOption(false)
      .allowExcessArguments()
      .allowUnknownOption()
      .action(() => parent.error(`error: ${parent.name()} ${name} ${reason}.`));
  }
}

/** For shared flags that have no meaning in one case. `where` completes "cannot be used". */
export function refuseGiven<Given extends Flags>(
  flags: Given,
  names: readonly (keyof Given & string)[],
  where: string,
): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given === undefined) return;
  const negation = flags[given] === false ? "no-" : "";
  const spelling = given.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new UserError(`--${negation}${spelling} cannot be used ${where}.`);
}

export function withVersionFlag(command: Command): Command {
  // Scripts read the first version to learn which flags they can use.
  return command.version(
    `codex-cli ${COMPATIBLE_VERSION} (codex-agent ${VERSION})`,
    "-V, --version",
    "print the version",
  );
}

export function withConfigFlags(command: Command): Command {
  return command
    .option("-c, --config <key=value>", "set a config key for this run; the value is TOML or plain text", collect)
    .option("--enable <feature>", "the same as -c features.NAME=true", collect)
    .option("--disable <feature>", "the same as -c features.NAME=false", collect)
    .option("--strict-config", "fail on a config key that has no effect")
    .option("-p, --profile <name>", "use the settings of a profile: [profiles.NAME] and NAME.config.toml");
}

export function withFolderFlag(command: Command): Command {
  return command.option("-C, --cd <folder>", "the project's folder", filled);
}

export function withHostFlag(command: Command): Command {
  const hosts = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(",").map(filled)];
  return command.option(
    "--allow-host <host>",
    'let commands reach this host; "registries" allows npm, PyPI and the like',
    hosts,
  );
}

export function withRemoteFlags(command: Command): Command {
  return command
    .option("--remote <address>", "use a running app-server: ws://HOST:PORT, wss://HOST:PORT or unix://[PATH]", filled)
    .option("--remote-auth-token-env <name>", "the environment variable that holds that server's token", filled);
}

export function withThreadFlags(command: Command): Command {
  return refuseFlags(withHostFlag(withRemoteFlags(withConfigFlags(command))), REFUSED)
    .option("-m, --model <model>", "the model to use", filled)
    .option("--oss", "use a local model: a running Ollama or LM Studio, else the embedded one")
    .addOption(
      new Option("--local-provider <name>", "the local provider that --oss uses").choices([
        "ollama",
        "lmstudio",
        "embedded",
      ]),
    )
    .option("-i, --image <file>", "attach an image; repeat the flag or separate files with commas", collect)
    .addOption(new Option("-s, --sandbox <mode>", "what commands may do").choices(SANDBOX_MODES))
    .option("--dangerously-bypass-approvals-and-sandbox", "run commands with no sandbox and no questions")
    .option("--dangerously-bypass-hook-trust", "run hooks that you have not trusted")
    .addOption(
      hidden("-a, --ask-for-approval <policy>").choices(["untrusted", "on-failure", "on-request", "never", "always"]),
    )
    .addOption(hidden("--yolo"))
    .addOption(hidden("--full-auto"))
    .option("-C, --cd <folder>", "work in this folder", filled)
    .option("--add-dir <folder>", "let commands write this folder too", collect)
    .option("--worktree", "work in a new Git worktree")
    .option("--trust", "save this project as trusted")
    .option("--search", "let the model search the live web")
    .option("--no-tools", "offer the model no tools");
}

/** The flags that were given to `command` and to the commands above it. Lists add up; otherwise the last counts. */
export function givenFlags<Given extends object>(command: Command): Given {
  const merged: Record<string, unknown> = command.parent ? givenFlags(command.parent) : {};
  for (const [name, value] of Object.entries<unknown>(command.opts())) {
    if (command.getOptionValueSource(name) === "default") continue;
    merged[name] = Array.isArray(value) ? [merged[name] ?? [], value].flat() : value;
  }
  return merged as Given;
}
