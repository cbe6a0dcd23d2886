// The agent's own writes in folders that a running command can change. A folder is opened and checked first, and then
// reached through that descriptor, so no link can redirect a write. Without /proc, it is made the working folder instead.
import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readlinkSync,
  renameSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { O_PATH, statsOf } from "@codex/host";
import { errorCode, tryOr } from "@codex/protocol";

const OWNER_RIGHTS = 0o700;

export function quarantineFolder(stateFolder: string | undefined): string | undefined {
  return stateFolder && join(stateFolder, "rejected");
}

/** Moves what commands should not have made out of the way. Nothing is deleted, since it may be the user's. */
export class Quarantine {
  readonly #parent: string | undefined;
  #folder: string | undefined;
  #count = 0;

  /** Without a folder to keep them in, or from another file system, they are renamed where they are. */
  constructor(parent: string | undefined) {
    this.#parent = parent;
  }

  /** Takes the entry's path and a link-free route to it. Returns its new path. */
  move(path: string, route: string): string {
    try {
      if (this.#parent) return this.#moveAway(this.#parent, path, route);
    } catch (error) {
      if (errorCode(error) === "ENOENT" && !statsOf(route)) throw error;
    }
    const suffix = `.rejected-${Date.now()}-${this.#count++}`;
    renameSync(route, route + suffix);
    return path + suffix;
  }

  #moveAway(parent: string, path: string, route: string): string {
    mkdirSync(parent, { recursive: true, mode: OWNER_RIGHTS });
    this.#folder ??= mkdtempSync(join(parent, `${new Date().toISOString().slice(0, 10)}-`));
    const kept = join(this.#folder, `${++this.#count}-${basename(path)}`);
    renameSync(route, kept);
    return kept;
  }
}

/** Null if `folder` is not a folder, or is reached through a link. */
function openReal(folder: string): number | null {
  try {
    const opened = openSync(folder, O_PATH | constants.O_DIRECTORY);
    if (readlinkSync(`/proc/self/fd/${opened}`) === folder) return opened;
    closeSync(opened);
  } catch {
    // The folder is missing, or a folder above it is unreadable.
  }
  return null;
}

/** Calls `work` with a route to `path` that leads through no link. The folders above are made, or made usable, as needed. */
export function atPath<Result>(path: string, quarantine: Quarantine, work: (route: string) => Result): Result {
  if (process.platform !== "linux") return inWorkingFolder(path, quarantine, work);
  const folder = dirname(path);
  const opened = openReal(folder) ?? makeFolder(folder, quarantine);
  try {
    const { mode, uid } = fstatSync(opened);
    const isClosed = (mode & OWNER_RIGHTS) !== OWNER_RIGHTS && uid === process.geteuid?.();
    if (isClosed) chmodSync(`/proc/self/fd/${opened}`, mode | OWNER_RIGHTS);
    return work(`/proc/self/fd/${opened}/${basename(path)}`);
  } finally {
    closeSync(opened);
  }
}

function makeFolder(folder: string, quarantine: Quarantine): number {
  if (folder !== dirname(folder)) atPath(folder, quarantine, (route) => placeFolder(folder, route, quarantine));
  const opened = openReal(folder);
  if (opened === null) throw new Error(`${folder} keeps changing`);
  return opened;
}

function placeFolder(folder: string, route: string, quarantine: Quarantine): void {
  const stats = statsOf(route);
  if (stats && !stats.isDirectory()) quarantine.move(folder, route);
  if (!stats?.isDirectory()) mkdirSync(route);
}

/** `work` must not wait for anything, since all of the program shares the working folder. */
function inWorkingFolder<Result>(path: string, quarantine: Quarantine, work: (route: string) => Result): Result {
  const before = tryOr(() => process.cwd(), "/");
  try {
    enterFolder(dirname(path), quarantine);
    return work(`./${basename(path)}`);
  } finally {
    if (!enterReal(before)) process.chdir("/");
  }
}

/** False if `folder` is not a folder, or is reached through a link. */
function enterReal(folder: string): boolean {
  return tryOr(() => {
    process.chdir(folder);
    return process.cwd() === folder;
  }, false);
}

function enterFolder(folder: string, quarantine: Quarantine): void {
  if (!enterReal(folder)) {
    enterFolder(dirname(folder), quarantine);
    const route = `./${basename(folder)}`;
    placeFolder(folder, route, quarantine);
    // This would follow a link that a command has just put there, so it grants nothing to other users.
    if (closedMode(route) !== null) chmodSync(route, OWNER_RIGHTS);
    if (!enterReal(folder)) throw new Error(`${folder} keeps changing`);
  }
  const mode = closedMode(".");
  if (mode !== null) chmodSync(".", mode | OWNER_RIGHTS);
}

/** The mode of a folder of ours that we cannot use fully, or else null. */
function closedMode(route: string): number | null {
  const stats = statsOf(route);
  if (!stats?.isDirectory() || stats.uid !== process.geteuid?.()) return null;
  return (stats.mode & OWNER_RIGHTS) !== OWNER_RIGHTS ? stats.mode : null;
}
