// `dist/bin/codex-runtime.mjs`, the only code that loads @anthropic-ai/sandbox-runtime. The library has one configuration for
// each process, and on Windows its grants last as long as that process. So each set of rules gets a process of its own.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as runtime from "@anthropic-ai/sandbox-runtime";
import { isWithin } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Command } from "../backend.ts";
import { linuxLaunch, windowsLaunch } from "./launch.ts";
import type { Rules } from "./rules.ts";

export interface Readiness {
  status: "ready" | "notConfigured" | "updateRequired";
  /** In the library's words. */
  problems: string[];
  /** On Windows, whether the install lets commands connect to every port of the machine's loopback. */
  isLoopbackOpen: boolean;
}

export interface SessionOptions {
  rules: Rules;
  /** Where the agent serves commands that have no network. Null if they have it. */
  ports: { proxy: number; signer: number } | null;
  isLoopbackOpen: boolean;
}

export interface InstallOptions {
  opensLoopback: boolean;
  sharesTools: boolean;
}

const { SandboxManager } = runtime;
const isWindows = process.platform === "win32";
const program = { path: runtime.VENDORED_SRT_WIN_EXE };
const windows = (): { srtWin: runtime.SrtWinSpawn } => ({ srtWin: runtime.resolveSrtWin(program) });
/** The library would search this process's folder for files to protect. The rules already name them all. */
const NO_SEARCH = { command: "true" };
const literal = (paths: string[]): { path: string; literal: true }[] => paths.map((path) => ({ path, literal: true }));

let granted: Pick<Rules, "write" | "read"> = { write: [], read: [] };
let profile: runtime.WindowsProfileGrantStatus | undefined;

const methods = {
  async check(): Promise<Readiness> {
    if (!isWindows) {
      const { errors, warnings } = await SandboxManager.checkDependenciesAsync(NO_SEARCH);
      const problems = [...errors, ...warnings.filter((text) => text.startsWith("seccomp not available"))];
      return { status: problems.length > 0 ? "notConfigured" : "ready", problems, isLoopbackOpen: false };
    }
    const { user, wfp } = await runtime.checkWindowsSandboxStatusAsync(windows());
    if (!user.provisioned) return { status: "notConfigured", problems: [], isLoopbackOpen: false };
    const { errors } = await runtime.checkWindowsDependenciesAsync(windows());
    return {
      status: errors.length > 0 ? "updateRequired" : "ready",
      problems: errors,
      isLoopbackOpen: wfp.allowLoopback,
    };
  },

  async open({ rules, ports, isLoopbackOpen }: SessionOptions): Promise<void> {
    // The library opens these of its own accord, and npm's logs in the real home folder are among them.
    const unasked = (isWindows ? [] : runtime.getDefaultWritePaths()).filter(
      (path) => existsSync(path) && !path.startsWith("/dev/") && !rules.write.some((root) => isWithin(root, path)),
    );
    granted = rules;
    await SandboxManager.initialize({
      filesystem: {
        allowWrite: literal(rules.write),
        denyWrite: literal([...rules.protect, ...unasked]),
        // The sandbox's account starts this program too.
        allowRead: literal([...rules.read, ...(isWindows && isWithin(homedir(), program.path) ? [program.path] : [])]),
        denyRead: literal(rules.hide),
      },
      // With both ports named, the library starts no proxy of its own. With no list of hosts, it leaves the network alone.
      network: {
        ...(ports && { allowedDomains: [] }),
        deniedDomains: [],
        httpProxyPort: ports?.proxy ?? 1,
        socksProxyPort: ports?.signer ?? 1,
        allowAllUnixSockets: !ports,
        allowLocalBinding: isLoopbackOpen,
      } as runtime.NetworkConfig,
      ripgrep: NO_SEARCH,
      windows: { srtWin: program },
    });
    if (SandboxManager.getWindowsProfileRead() === "granted")
      profile = await runtime.getWindowsProfileReadStatusAsync(windows());
  },

  /** What to spawn, outside the sandbox, in order to run `command` inside. */
  async wrap(command: Command): Promise<Command> {
    const wrap = async (script: string): Promise<string[]> =>
      (await SandboxManager.wrapWithSandboxArgv(script, undefined, undefined, undefined, command.cwd)).argv;
    if (!isWindows) return linuxLaunch(command, wrap);
    const env = { ...command.env, ...(profile && runtime.windowsProfileReadEnv(profile, command.env)) };
    // Git distrusts another account's folders, and Windows' own TLS does not work under a restricted token.
    const git = runtime.buildGitConfigEnv({
      safeDirs: [command.cwd, ...granted.write, ...granted.read],
      opensslBackend: true,
      baseEnv: env,
    });
    return windowsLaunch({ ...command, env: { ...env, ...git } }, await wrap("exit"), granted.write);
  },

  /** Null if the user declined. Otherwise what they should still know. */
  async install({ opensLoopback, sharesTools }: InstallOptions): Promise<string[] | null> {
    const options = { ...windows(), allowLoopback: opensLoopback, skipProfileGrant: !sharesTools, force: true };
    const { cancelled, profileGrant } = await runtime.installWindowsSandboxAsync(options);
    if (cancelled) return null;
    if (!sharesTools) await runtime.forgetWindowsProfileReadAsync(windows());
    return sharesTools && profileGrant?.applied === false
      ? [`Commands cannot read your tools: ${profileGrant.reason}`]
      : [];
  },

  uninstall: (): Promise<string[] | null> =>
    Promise.resolve(runtime.uninstallWindowsSandbox(windows()).cancelled ? null : []),
};

export type Methods = typeof methods;

// Only the agent holds the channel, and it sends one request at a time.
process.on("message", ([name, argument]: [keyof Methods, never]) => {
  const answer = (message: object): void => void process.send?.(message, () => {});
  Promise.resolve(argument)
    .then<unknown>(methods[name])
    .then((result) => answer({ result }))
    .catch((error: unknown) => answer({ error: errorMessage(error) }));
});
process.on("disconnect", () => void SandboxManager.reset().finally(() => process.exit()));
