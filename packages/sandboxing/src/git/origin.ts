// Tells the user's repositories from those of commands, by the times that the file system keeps and no command can set.
import { dirname } from "node:path";
import { ancestors, isWithin, statsOf } from "@codex/host";

/** A time in which a sandbox had processes, in milliseconds since 1970. `to` is null while it lasts. */
export interface Period {
  from: number;
  to: number | null;
}

/** A file's times lag behind the clock by up to one of the kernel's ticks. Some file systems keep only even seconds. */
const [TICK_MS, COARSE_TICK_MS] = [20, 2000];

const isAfter = (time: number, start: number): boolean => time >= start - (time % 1000 ? TICK_MS : COARSE_TICK_MS);

export function isDuring(periods: Period[], time: number): boolean {
  return periods.some(({ from, to }) => isAfter(time, from) && (to === null || time < to + 1));
}

export function changedDuring(periods: Period[], path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && isDuring(periods, stats.ctimeMs);
}

export function isBornDuring(periods: Period[], path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && isDuring(periods, stats.birthtimeMs);
}

export interface Sighting {
  /** The tree that was searched. */
  root: string;
  /** When the search last saw no such path. Null if this is its first look there. */
  absentAt: number | null;
  /** When commands have run since. */
  periods: Period[];
}

/** A path that is known to be new counts as a command's, unless its times show that it came while no command ran. */
export function isMadeByCommand(path: string, { root, absentAt, periods }: Sighting): boolean {
  if (periods.length === 0) return false;
  if (isBornDuring(periods, path)) return true;
  if (absentAt === null) return false;
  const isBetweenCommands = (time: number): boolean =>
    time >= absentAt && time <= Date.now() && !isDuring(periods, time);
  if (isBetweenCommands(statsOf(path)?.birthtimeMs ?? 0)) return false;

  // It was moved here, perhaps with a folder above. A move sets the ctime of that folder and of its new parent.
  const changedAt = (each: string): number => statsOf(each)?.ctimeMs ?? 0;
  const folders = [path, ...ancestors(path)].filter((each) => each !== root && isWithin(root, each));
  // Unlike a new entry, a move leaves the folder's mtime as it was.
  if (folders.some((each) => isBetweenCommands(changedAt(each)) && statsOf(each)?.mtimeMs !== changedAt(each)))
    return false;
  const first = periods.find(({ to }) => to === null || to >= absentAt);
  const mayBeMovedByCommand = (folder: string): boolean =>
    first !== undefined && [folder, dirname(folder)].every((each) => isAfter(changedAt(each), first.from));
  return !folders.map(changedAt).some(isBetweenCommands) || folders.some(mayBeMovedByCommand);
}
