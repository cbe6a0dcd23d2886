import { findCodexHome, mayBeWritten, planLaunch, trustedProgram } from "@codex/config";
import { runProgram } from "@codex/host";
import { UserError } from "@codex/protocol";

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
  signal?: AbortSignal;
  /** Exit codes that are no failure. By default only 0. */
  okCodes?: number[];
  /** Of the output. `latin1` keeps every byte. */
  encoding?: "utf8" | "latin1";
}

/** Git could not do what was asked. The message has its own words for why. */
export class GitError extends UserError {}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** These read no file's content, so even in a very large repository they need only seconds. */
const QUICK_COMMANDS = ["config", "rev-parse", "ls-files", "check-ignore", "check-attr"];
const QUICK_LIMIT_MS = 20_000;
const LIMIT_MS = 300_000;
const STUCK_ADVICE =
  "Look in .gitignore and .gitattributes for a pattern with many **, or for a named pipe in their place.";
/** The keys that name a program which our commands, or a user's filter such as Git LFS, might start. */
const DRIVER_KEYS = String.raw`^(filter\..*\.(clean|smudge|process|required)|diff\..*\.(command|textconv)|merge\..*\.driver|hook\..*\.event|lfs\.(extension\..*\.(clean|smudge)|customtransfer\..*\.path)|core\.(sshcommand|askpass)|credential\.(.*\.)?helper)$`;
const DIFF_COMMANDS = ["diff", "show", "log"];
/** To look into a submodule, Git runs itself there, under that repository's config. `.gitmodules` overrules a setting. */
const PLAIN_DIFF = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty", "--submodule=short"];

type Call = GitOptions & { git: { program: string; env: NodeJS.ProcessEnv } };
type Setting = [key: string, value: string];

const NO_PROGRAMS: Setting[] = [
  ["core.fsmonitor", "false"],
  ["core.hooksPath", "/dev/null"],
  ["core.quotePath", "false"],
  ["log.showSignature", "false"],
  ["submodule.recurse", "false"],
  ["diff.ignoreSubmodules", "dirty"],
  ["safe.bareRepository", "explicit"],
];

async function spawnGit(args: string[], settings: Setting[], options: Call): Promise<string> {
  const { git, cwd, input, signal: cancelSignal, okCodes = [0], encoding = "utf8" } = options;
  // Through variables, since `-c` cannot name a key that holds "=".
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const env = {
    ...git.env,
    ...(Object.fromEntries(variables) as Record<string, string>),
    GIT_CONFIG_COUNT: String(settings.length),
    // Unlike `protocol.allow`, no repository can overrule this.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    // A filter runs in the project, where `python -m` would look for modules first.
    PYTHONSAFEPATH: "1",
    ...options.env,
  };
  const [command = ""] = args;
  const limitMs = QUICK_COMMANDS.includes(command) || args.includes("--intent-to-add") ? QUICK_LIMIT_MS : LIMIT_MS;
  const limits = { maxBuffer: MAX_OUTPUT_BYTES, timeoutMs: limitMs };
  const result = await runProgram(git.program, args, { cwd, env, input, cancelSignal, ...limits });
  if (result.timedOut) throw new GitError(`git ${command} did not end within ${limitMs / 1000} s. ${STUCK_ADVICE}`);
  if (okCodes.includes(result.exitCode ?? -1)) return result.stdout.toString(encoding);
  throw new GitError(`git ${command} failed: ${result.stderr.toString().trim() || result.failure}`);
}

/**
 * Settings that switch off each driver of the repository's own config. The user's own stay, unless a sandboxed command
 * may have written the file that sets one or the script that it runs.
 */
async function withoutDrivers({ git, cwd, env }: Call): Promise<Setting[]> {
  const args = ["config", "--null", "--show-scope", "--show-origin", "--get-regexp", DRIVER_KEYS];
  const listing = await spawnGit(args, [], { git, cwd, env, okCodes: [0, 1] });
  const isUsersOwn = (scope: string, origin: string, command: string): boolean =>
    scope !== "local" &&
    scope !== "worktree" &&
    !(origin.startsWith("file:") && mayBeWritten(findCodexHome(process.env), origin.slice("file:".length))) &&
    planLaunch(command, { env: process.env, cwd }).held.length === 0;
  return [...listing.matchAll(/([^\0]*)\0([^\0]*)\0([^\0\n]*)([^\0]*)\0/g)]
    .filter(([, scope = "", origin = "", , command = ""]) => !isUsersOwn(scope, origin, command))
    .map(([, , , key = ""]) => [key, key.endsWith(".required") ? "false" : ""]);
}

/** `git add` has no flag that keeps it from running `git status` in each submodule. */
async function withoutSubmodules(settings: Setting[], { git, cwd, env }: Call): Promise<string[]> {
  const listing = await spawnGit(["ls-files", "-z", "--stage"], settings, { git, cwd, env });
  return [...listing.matchAll(/(?<=^|\0)160000 [^\t]*\t([^\0]*)/g)].map(([, path]) => `:(exclude,literal)${path}`);
}

export function findGit(cwd: string): Call["git"] {
  const git = trustedProgram(["git"], { env: process.env, cwd });
  if (!git) throw new GitError("This needs Git. Install it outside the project, and try again.");
  return git;
}

/** Runs Git so that it starts no program which a repository names, and returns its output. `add` skips submodules. */
export async function runGit([command = "", ...args]: string[], options: GitOptions): Promise<string> {
  const call = { ...options, git: findGit(options.cwd) };
  const settings = [...NO_PROGRAMS, ...(await withoutDrivers(call))];
  const flags = DIFF_COMMANDS.includes(command) ? PLAIN_DIFF : [];
  const skipped = command === "add" ? await withoutSubmodules(settings, call) : [];
  return spawnGit([command, ...flags, ...args, ...skipped], settings, call);
}
