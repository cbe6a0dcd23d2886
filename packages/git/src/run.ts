import { UserError } from "@codex/protocol";

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
  signal?: AbortSignal;
  /** Exit codes that are no failure. By default only 0. */
  okCodes?: number[];
}

/** Git could not do what was asked. The message has its own words for why. */
export class GitError extends UserError {}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const DRIVER_KEYS = String.raw`^(filter\..*\.(clean|smudge|process|required)|diff\..*\.(command|textconv))$`;
const DIFF_COMMANDS = ["diff", "show", "log"];

type Setting = [key: string, value: string];

const NO_PROGRAMS: Setting[] = [
  ["core.fsmonitor", "false"],
  ["core.hooksPath", "/dev/null"],
  ["core.quotePath", "false"],
  ["log.showSignature", "false"],
  ["submodule.recurse", "false"],
  ["diff.ignoreSubmodules", "dirty"],
  ["protocol.allow", "never"],
];

async function spawnGit(args: string[], settings: Setting[], options: GitOptions): Promise<string> {
  const { execa } = await import("./execa.apart.ts");
  // Through variables, since `-c` cannot name a key that holds "=".
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const env = {
    ...(Object.fromEntries(variables) as Record<string, string>),
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    ...options.env,
  };
  const { cwd, input = "", signal: cancelSignal, okCodes = [0] } = options;
  const limits = { maxBuffer: MAX_OUTPUT_BYTES, reject: false, stripFinalNewline: false };
  const result = await execa("git", args, { cwd, env, input, cancelSignal, ...limits });
  if (okCodes.includes(result.exitCode ?? -1) && !result.isMaxBuffer) return result.stdout;
  if (result.code === "ENOENT") throw new GitError("This needs Git. Install it, and try again.");
  throw new GitError(`git ${args[0]} failed: ${result.stderr.trim() || result.shortMessage}`);
}

/** Settings that switch off each filter and diff driver of the repository's own config. The user's own stay. */
async function withoutDrivers({ cwd, env }: GitOptions): Promise<Setting[]> {
  const args = ["config", "--null", "--show-scope", "--name-only", "--get-regexp", DRIVER_KEYS];
  const listing = await spawnGit(args, [], { cwd, env, okCodes: [0, 1] });
  return [...listing.matchAll(/([^\0]*)\0([^\0]*)\0/g)]
    .filter(([, scope]) => scope === "local" || scope === "worktree")
    .map(([, , key = ""]) => [key, key.endsWith(".required") ? "false" : ""]);
}

/** Runs Git so that it starts no program which the repository names, and returns its output. */
export async function runGit([command = "", ...args]: string[], options: GitOptions): Promise<string> {
  const plainDiffs = DIFF_COMMANDS.includes(command) ? ["--no-ext-diff", "--no-textconv", "--no-color"] : [];
  return spawnGit([command, ...plainDiffs, ...args], [...NO_PROGRAMS, ...(await withoutDrivers(options))], options);
}
