import { devNull } from "node:os";
import { findCodexHome, mayBeWritten, planLaunch, trustedProgram } from "@codex/config";
import { readProgramOutput, runProgram } from "@codex/host";
import { UserError } from "@codex/protocol";
import { type GitSetting, needsNumberedVariables, settingVariables } from "./settings.ts";
import { GitTooOld, isGitAtLeast, OLDEST_GIT } from "./version.ts";

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
  signal?: AbortSignal;
  /** Exit codes that are no failure. By default only 0. */
  okCodes?: number[];
  /** Of the output. `latin1` keeps every byte. */
  encoding?: "utf8" | "latin1";
  /** For a call that a first request waits for. It takes no input, and only `signal` limits its time. */
  isAtStartUp?: boolean;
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
const DRIVER_KEYS = String.raw`^(filter\..*\.(clean|smudge|process|required)|diff\..*\.(command|textconv)|merge\..*\.driver|hook\..*\.event|lfs\.(extension\..*\.(clean|smudge)|customtransfer\..*\.path)|core\.(sshcommand|askpass)|credential\.(.*\.)?helper|gpg\.(.*\.)?(program|defaultkeycommand))$`;
const DIFF_COMMANDS = ["diff", "show", "log"];
/** To look into a submodule, Git runs itself there, under that repository's config. `.gitmodules` overrules a setting. */
const PLAIN_DIFF = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty", "--submodule=short"];

type Program = { program: string; env: NodeJS.ProcessEnv };
type Git = Program & { version: string };
type Call = GitOptions & { git: Git };
type Driver = { origin: string; key: string; command: string; isLocal: boolean };

/** By program. One that is too old is asked again, since the user may have replaced it. */
const versions = new Map<string, string>();

const NO_PROGRAMS: GitSetting[] = [
  // Before 2.36, Git takes "false" for the name of a program.
  ["core.fsmonitor", ""],
  ["core.hooksPath", "/dev/null"],
  ["core.quotePath", "false"],
  ["log.showSignature", "false"],
  ["submodule.recurse", "false"],
  ["diff.ignoreSubmodules", "dirty"],
  ["safe.bareRepository", "explicit"],
];

/** Under these variables Git runs no hook and reaches no other repository. `settings` come on top. */
export function safeEnvironment({ env }: Program, settings: GitSetting[] = []): NodeJS.ProcessEnv {
  return {
    ...env,
    ...settingVariables([...NO_PROGRAMS, ...settings], env),
    // It would make `git config` list one file, and so hide the repository's drivers.
    GIT_CONFIG: undefined,
    // Unlike `protocol.allow`, no repository can overrule this.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    // A filter runs in the project, where `python -m` would look for modules first.
    PYTHONSAFEPATH: "1",
  };
}

async function spawnGit(
  args: string[],
  settings: GitSetting[],
  options: GitOptions & { git: Program },
): Promise<string> {
  const { git, cwd, input, signal: cancelSignal, okCodes = [0], encoding = "utf8" } = options;
  const env = { ...safeEnvironment(git, settings), ...options.env };
  if (options.isAtStartUp) return readProgramOutput(git.program, args, { cwd, env, signal: cancelSignal, okCodes });
  const [command = ""] = args;
  const limitMs = QUICK_COMMANDS.includes(command) || args.includes("--intent-to-add") ? QUICK_LIMIT_MS : LIMIT_MS;
  const limits = { maxBuffer: MAX_OUTPUT_BYTES, timeoutMs: limitMs };
  const result = await runProgram(git.program, args, { cwd, env, input, cancelSignal, ...limits });
  if (result.timedOut) throw new GitError(`git ${command} did not end within ${limitMs / 1000} s. ${STUCK_ADVICE}`);
  if (okCodes.includes(result.exitCode ?? -1)) return result.stdout.toString(encoding);
  throw new GitError(`git ${command} failed: ${result.stderr.toString().trim() || result.failure}`);
}

/** The drivers that Git's config names, as `git config` lists them with `flags`. */
async function listDrivers(flags: string[], { git, cwd, env, signal, isAtStartUp }: Call): Promise<string> {
  const args = ["config", "--null", ...flags, "--show-origin", "--get-regexp", DRIVER_KEYS];
  return spawnGit(args, [], { git, cwd, env, signal, isAtStartUp, okCodes: [0, 1] });
}

async function driversOf(call: Call): Promise<Driver[]> {
  if (isGitAtLeast(call.git.version, "2.26")) {
    const entries = (await listDrivers(["--show-scope"], call)).matchAll(/([^\0]*)\0([^\0]*)\0([^\0\n]*)([^\0]*)\0/g);
    return Array.from(entries, ([, scope, origin = "", key = "", command = ""]) => {
      return { origin, key, command, isLocal: scope === "local" || scope === "worktree" };
    });
  }
  // With no `--show-scope`, an entry is the repository's unless Git also lists it outside any repository.
  const entriesOf = async (place: Call): Promise<RegExpExecArray[]> => [
    ...(await listDrivers([], place)).matchAll(/([^\0]*)\0([^\0\n]*)([^\0]*)\0/g),
  ];
  const inside = await entriesOf(call);
  const outside = inside.length === 0 ? [] : await entriesOf({ ...call, env: { GIT_DIR: devNull } });
  return inside.map(([entry, origin = "", key = "", command = ""]) => {
    return { origin, key, command, isLocal: !outside.some(([other]) => other === entry) };
  });
}

/**
 * Settings that switch off each driver of the repository's own config. The user's own stay, unless a sandboxed command
 * may have written the file that sets one or the script that it runs.
 */
async function withoutDrivers(call: Call): Promise<GitSetting[]> {
  const { git, cwd } = call;
  const isUsersOwn = ({ isLocal, origin, command }: Driver): boolean =>
    !isLocal &&
    !(origin.startsWith("file:") && mayBeWritten(findCodexHome(process.env), origin.slice("file:".length))) &&
    planLaunch(command, { env: process.env, cwd }).held.length === 0;
  const settings = (await driversOf(call))
    .filter((driver) => !isUsersOwn(driver))
    .map(({ key }): GitSetting => [key, key.endsWith(".required") ? "false" : ""]);
  const [key] = settings.find(needsNumberedVariables) ?? [];
  if (key === undefined || isGitAtLeast(git.version, "2.31")) return settings;
  throw new GitTooOld(
    `The config of ${cwd} names a program in ${key}, which ${git.version} cannot switch off. Install Git 2.31 or later, or remove that setting.`,
  );
}

/** `git add` has no flag that keeps it from running `git status` in each submodule. */
async function withoutSubmodules(settings: GitSetting[], { git, cwd, env }: Call): Promise<string[]> {
  const listing = await spawnGit(["ls-files", "-z", "--stage"], settings, { git, cwd, env });
  return [...listing.matchAll(/(?<=^|\0)160000 [^\t]*\t([^\0]*)/g)].map(([, path]) => `:(exclude,literal)${path}`);
}

/** Throws if there is no Git outside the project, or if it is too old to be run safely. */
export async function findGit(cwd: string, how: Pick<GitOptions, "signal" | "isAtStartUp"> = {}): Promise<Git> {
  const found = trustedProgram(["git"], { env: process.env, cwd });
  if (!found) throw new GitError("This needs Git. Install it outside the project, and try again.");
  const { program } = found;
  const version = versions.get(program) ?? (await spawnGit(["version"], [], { git: found, cwd, ...how })).trim();
  if (!isGitAtLeast(version, OLDEST_GIT))
    throw new GitTooOld(`This needs Git ${OLDEST_GIT} or later, and ${program} is ${version}. Install a newer one.`);
  versions.set(program, version);
  return { ...found, version };
}

/** Runs Git so that it starts no program which a repository names, and returns its output. `add` skips submodules. */
export async function runGit([command = "", ...args]: string[], options: GitOptions): Promise<string> {
  const { cwd, signal, isAtStartUp } = options;
  const call = { ...options, git: await findGit(cwd, { signal, isAtStartUp }) };
  const settings = await withoutDrivers(call);
  const flags = DIFF_COMMANDS.includes(command) ? PLAIN_DIFF : [];
  const skipped = command === "add" ? await withoutSubmodules(settings, call) : [];
  return spawnGit([command, ...flags, ...args, ...skipped], settings, call);
}
