// Works out from a command's output what the sandbox blocked. An error message counts only if the policy confirms it.
import { resolve } from "node:path";
import { expandHome, realPath, statsOf, withAncestors } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canRead, canWrite, type HostEvent, machinePorts, type Sandbox, userMayWrite } from "@codex/sandboxing";

export type Blocked =
  /** The path is null where the message names none. */
  | { kind: "write"; path: string | null }
  | { kind: "hidden" | "socket"; path: string }
  /** Undo could not keep the file. */
  | { kind: "unkept"; path: string }
  | { kind: "host"; event: HostEvent }
  | { kind: "loopback"; host: string; port: number }
  | { kind: "direct" | "privileges" | "metadata" | "worktree" };

export interface CommandRun {
  script: string;
  cwd: string;
  confinement: Confinement;
  output: string;
  /** Null while it runs. */
  exitCode: number | null;
}

type SandboxNetwork = Pick<Sandbox, "hasOwnLoopback" | "limitsMetadata" | "listeningPorts">;

const READ_ONLY = /read-only file ?system|\bEROFS\b/i;
const BUSY = /resource busy|\bEBUSY\b/i;
const DENIED =
  /permission denied|operation not permitted|\bE(ACCES|PERM)\b|AccessDeniedException|access (to the path .* )?is denied/i;
const MISSING = /no such file|\bENOENT\b/i;
const NO_ROUTE =
  /could(n't| not) resolve (host|proxy)|failure in name resolution|(?<!be reached \()\bEAI_AGAIN\b|network is unreachable|(?<!be reached \()\bENETUNREACH\b|UnknownHostException|dial (tcp|udp):? lookup/i;
const NO_SERVER = /connection refused|\bECONNREFUSED\b|(failed to|could ?n[o']t|can ?n?[o']t|unable to) connect/i;
const NO_PRIVILEGES =
  /^(sudo|su|doas|pkexec): .*(no new privileges|setuid|set[a-z]*[ug]id|owned by uid|PERM_|not permitted)/im;
const METADATA = /chmod|chown|utime|chtimes|permissions|ownership|\b(mode|times)\b/i;
/** From the sandbox's wrapper of Git. */
const KEPT_WORKTREE = /^fatal: the sandbox protects .*, so the worktree was left whole/m;
const ANY_FILE_ERROR = new RegExp(
  [READ_ONLY, BUSY, DENIED, MISSING, NO_SERVER].map(({ source }) => source).join("|"),
  "i",
);
const LOOPBACK_PORT = /(localhost|127\.0\.0\.1)(?::|"?\)?,? port[ =]|', port=| )(\d{2,5})\b/g;
const PATH_IN_TEXT =
  /(?<!\w)['"‘`]([^'"‘’`]+)['"’`]|(?:^|: )([^\s:'"‘`]+|[/.~][^:]+)(?=: )|(?<![\w:/.~-])(?:unix:\/\/)?([\w.~-]*\/[^\s:'"’`,)]+)/g;

const CANNOT_EXECUTE = 126;
const CURL_CANNOT_CONNECT = 7;
const MAX_LINES = 20;
const MAX_LINE_LENGTH = 1000;
/** Cargo and others give the path first, and the cause some lines below. */
const LINES_ABOVE = 3;

/** Where the script's relative paths start, as far as a `cd` in it tells. */
function folderOf({ script, cwd }: CommandRun): string {
  const [, target] = /(?:^|[;&(\n])\s*cd\s+["']?([^\s;&|"'$]+)/.exec(script) ?? [];
  return target ? resolve(cwd, expandHome(target)) : cwd;
}

/** The paths in a line, last first. The line's first word is skipped, since it names the program. */
function pathsIn(line: string, folder: string): string[] {
  const text = line.slice(0, MAX_LINE_LENGTH).replace(/^\S+: (line \d+: )?(?=.*: )/, "");
  const named = [...text.matchAll(PATH_IN_TEXT)].map(([, quoted, field, bare]) => quoted ?? field ?? bare ?? "");
  const likely = named.some((name) => name.includes("/")) ? named.filter((name) => name.includes("/")) : named;
  return likely
    .filter((name) => !name.includes("\0"))
    .map((name) => realPath(resolve(folder, expandHome(name))))
    .reverse();
}

function outOfReach(paths: string[], { confinement, output }: CommandRun): Blocked | null {
  const hidden = paths.find((path) => !canRead(confinement, path) && statsOf(path));
  if (hidden) return { kind: "hidden", path: hidden };
  // A socket in a writable folder may be a command's own, whose server has ended.
  const isMachines = (path: string): boolean => !canWrite(confinement, path) || DENIED.test(output);
  const socket = paths.find((path) => !confinement.network && statsOf(path)?.isSocket() && isMachines(path));
  return socket ? { kind: "socket", path: socket } : null;
}

function fileRefusal(lines: string[], index: number, run: CommandRun, sandbox: SandboxNetwork): Blocked | null {
  const { confinement, exitCode } = run;
  const line = lines[index] ?? "";
  const folder = folderOf(run);
  const near = lines.slice(Math.max(index - LINES_ABOVE, 0), index + 1).reverse();
  const paths = /^\s+[\w -]+\(os error/.test(line)
    ? near.flatMap((each) => pathsIn(each, folder))
    : pathsIn(line, folder);
  const unreached = outOfReach(paths, run);
  if (unreached) return unreached;

  const path = paths.find((each) => !canWrite(confinement, each) || each.includes("/.git/"));
  if (READ_ONLY.test(line)) return path || exitCode ? { kind: "write", path: path ?? null } : null;
  // Without namespaces, the sandbox's refusal looks like an ordinary permission error. It is the sandbox's if the user
  // could have written there.
  const isRefusal = BUSY.test(line) || (DENIED.test(line) && !sandbox.hasOwnLoopback && exitCode !== CANNOT_EXECUTE);
  // A URL's path, such as /api/users, begins in no folder that exists.
  const isOnDisk = path !== undefined && statsOf(withAncestors(path).at(-2) ?? path) !== undefined;
  if (isOnDisk && isRefusal && userMayWrite(path)) return { kind: "write", path };
  return sandbox.limitsMetadata && isRefusal && METADATA.test(line) ? { kind: "metadata" } : null;
}

function fileRefusals(run: CommandRun, sandbox: SandboxNetwork): Blocked[] {
  if (!ANY_FILE_ERROR.test(run.output)) return [];
  const lines = run.output.split(/\r?\n/);
  const indexes = lines.flatMap((line, index) => (ANY_FILE_ERROR.test(line) ? index : [])).slice(-MAX_LINES);
  const found = indexes.flatMap((index) => fileRefusal(lines, index, run, sandbox) ?? []);
  const named = found.filter((each) => "path" in each && each.path !== null);
  return named.length > 0 ? named : found;
}

/** A hidden folder can look empty, and many programs do not say which socket they could not reach. */
function namedInScript(run: CommandRun): Blocked[] {
  const { script, output, exitCode } = run;
  if (exitCode === null || (exitCode === 0 && output !== "")) return [];
  const words = script
    .slice(0, MAX_LINE_LENGTH)
    .replaceAll(/\$HOME\b|\$\{HOME\}/g, "~")
    .split(/[\s"'=:;,()<>|&]+/);
  const paths = words
    .filter((word) => word.includes("/"))
    .map((word) => realPath(resolve(folderOf(run), expandHome(word))));
  const triedToConnect =
    exitCode !== 0 && (output === "" || [NO_SERVER, DENIED, MISSING].some((cause) => cause.test(output)));
  const found = outOfReach(paths, run);
  return found && (found.kind === "hidden" || triedToConnect) ? [found] : [];
}

/** A port that is closed on the machine too is an ordinary failure. */
async function loopbackRefusals({ script, output, exitCode }: CommandRun, sandbox: SandboxNetwork): Promise<Blocked[]> {
  const isSilent = exitCode === CURL_CANNOT_CONNECT || (exitCode !== 0 && output.trim() === "");
  if (!isSilent && !NO_SERVER.test(output) && !DENIED.test(output)) return [];
  const named = [...`${output}\n${script}`.matchAll(LOOPBACK_PORT)].map(([, host = "", port]) => ({
    host,
    port: Number(port),
  }));
  if (named.length === 0) return [];
  const [outside, inside] = await Promise.all([machinePorts(), sandbox.listeningPorts()]);
  return named
    .filter(({ port }) => outside.includes(port) && !inside.includes(port))
    .map((each) => ({ kind: "loopback", ...each }));
}

/** A pipe hides an exit code, so the output of a command that succeeded counts too. */
export async function blockedIn(run: CommandRun, sandbox: SandboxNetwork): Promise<Blocked[]> {
  const { confinement, output, exitCode } = run;
  const isOffline = !confinement.network;
  return [
    ...fileRefusals(run, sandbox),
    ...namedInScript(run),
    ...(isOffline && exitCode !== null ? await loopbackRefusals(run, sandbox) : []),
    ...(isOffline && NO_ROUTE.test(output) ? [{ kind: "direct" } as const] : []),
    ...(KEPT_WORKTREE.test(output) ? [{ kind: "worktree" } as const] : []),
    ...(NO_PRIVILEGES.test(output) ? [{ kind: "privileges" } as const] : []),
  ];
}
