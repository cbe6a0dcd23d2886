// Records when sandboxed commands could write which folders. No command can set a file's ctime, so a ctime within such
// a period means that a command may have written the file.
//
// Each folder has a subfolder of `write-periods/`. In it, a finished period is an empty file named `START-END`, and a
// running one is `open-PID`, which was last modified at its start.
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning, isWithin, realPath, withAncestors } from "@codex/host";
import { lazy } from "@codex/protocol";

/** Past this many for one folder, the older half become one long period. */
const MAX_PERIODS = 200;
/** The sandbox keeps these read-only in each writable root. */
const PROTECTED = [".codex", ".agents", ".codexignore"];

/** In ms, by the file system's clock, which runs a little behind the process's. */
export interface Period {
  start: number;
  end: number;
}

/** This process's own periods, by the folder that stores them. */
const running = new Map<string, { codexHome: string; root: string; start: number }>();
/** How many servers of this process use each home folder. */
const servers = new Map<string, number>();
let endsAtExit = false;

/** FNV-1a, which spares each start the loading of `node:crypto`. Two roots with one name only share their periods. */
function storeOf(codexHome: string, root: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(root)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return join(codexHome, "write-periods", hash.toString(16));
}

function periodOf(store: string, name: string): Period {
  const [first = "", last] = name.split("-");
  if (first !== "open") return { start: Number(first), end: Number(last) };
  return { start: statSync(join(store, name), { throwIfNoEntry: false })?.mtimeMs ?? 0, end: Infinity };
}

function replacePeriods(store: string, names: string[], { start, end }: Period): void {
  const merged = `${start}-${end}`;
  writeFileSync(join(store, merged), "");
  for (const name of names) if (name !== merged) rmSync(join(store, name), { force: true });
}

/** Ends the periods of processes that were killed, and bounds the number of files. */
function tidy(store: string, now: number): void {
  const names = readdirSync(store).sort();
  for (const name of names.filter((each) => each.startsWith("open-"))) {
    if (!isRunning(Number(name.slice("open-".length))))
      replacePeriods(store, [name], { start: periodOf(store, name).start, end: now });
  }
  const finished = names.filter((name) => /^\d/.test(name));
  if (finished.length <= MAX_PERIODS) return;
  const older = finished.slice(0, MAX_PERIODS / 2);
  const times = older.flatMap((name) => name.split("-").map(Number));
  replacePeriods(store, older, { start: Math.min(...times), end: Math.max(...times) });
}

/** Those of one home folder, or of all. */
function endPeriods(home?: string): void {
  for (const [store, { codexHome, start }] of running) {
    if (home !== undefined && codexHome !== home) continue;
    running.delete(store);
    try {
      const clock = `.${process.pid}`;
      writeFileSync(join(store, clock), "");
      replacePeriods(store, [clock, `open-${process.pid}`], { start, end: statSync(join(store, clock)).mtimeMs });
    } catch {
      // It stays open, and the next process ends it.
    }
  }
}

/** For a server. Call the result once its commands are gone: the last server of a home folder ends its periods. */
export function keepWritePeriods(codexHome: string): () => void {
  servers.set(codexHome, (servers.get(codexHome) ?? 0) + 1);
  return lazy(() => {
    const left = (servers.get(codexHome) ?? 1) - 1;
    servers.set(codexHome, left);
    if (left === 0) endPeriods(codexHome);
    return left;
  });
}

/** Call before a command can write `roots`, which are real paths. The period lasts until the server or the process ends. */
export function beginWritePeriod(codexHome: string, roots: string[]): void {
  // A root that holds the system's own programs amounts to full access, so there is nothing left to protect.
  for (const root of roots.filter((each) => !isWithin(each, "/usr/bin"))) {
    const store = storeOf(codexHome, root);
    if (running.has(store)) continue;
    if (!endsAtExit) process.on("exit", () => endPeriods());
    endsAtExit = true;
    const period = { codexHome, root, start: Date.now() };
    running.set(store, period);
    try {
      mkdirSync(store, { recursive: true, mode: 0o700 });
      appendFileSync(join(store, `open-${process.pid}`), "");
      period.start = periodOf(store, `open-${process.pid}`).start;
      tidy(store, period.start);
    } catch {
      // With a home folder that cannot be written, only this process knows of the period.
    }
  }
}

/** The folders that this process's commands can write, or could. */
export function writableRoots(): string[] {
  return [...running.values()].map(({ root }) => root);
}

function periodsOf(codexHome: string, root: string): Period[] {
  const store = storeOf(codexHome, root);
  const own = running.get(store);
  const stored = existsSync(store) ? readdirSync(store).filter((name) => !name.startsWith(".")) : [];
  return [...stored.map((name) => periodOf(store, name)), ...(own ? [{ start: own.start, end: Infinity }] : [])];
}

/** The periods in which a command could write `path`, whose folder is a real path. */
export function writePeriods(codexHome: string, path: string): Period[] {
  const isProtectedIn = (root: string): boolean => {
    const home = realPath(codexHome);
    return PROTECTED.some((name) => isWithin(join(root, name), path)) || (isWithin(root, home) && isWithin(home, path));
  };
  return withAncestors(path).flatMap((root) => {
    const periods = periodsOf(codexHome, root);
    return periods.length > 0 && isProtectedIn(root) ? [] : periods;
  });
}

export function isDuring(periods: Period[], time: number): boolean {
  return periods.some(({ start, end }) => start < time && time <= end);
}
