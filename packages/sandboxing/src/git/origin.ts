// Tells the user's repositories from those of commands, by the times that the file system keeps and no command can set.
import { dirname, join, sep } from "node:path";
import { ancestors, isWithin, statsOf } from "@codex/host";

/** The time in which commands could write a tree, since its last whole search. Times are in milliseconds since 1970. */
export interface Exposure {
  root: string;
  /** When that search began. */
  from: number;
  /** Null while the sandbox has processes. */
  to: number | null;
  /** The folders that those commands could not write. */
  closed: string[];
  /** The folders behind which they hid a repository. Opening those again has changed their times. */
  reopened?: string[];
}

/** A file's times lag behind the clock by up to one of the kernel's ticks. Some file systems keep only even seconds. */
const [TICK_MS, COARSE_TICK_MS] = [20, 2000];

export const isSinceStart = ({ from }: Exposure, time: number): boolean =>
  time >= from - (time % 1000 ? TICK_MS : COARSE_TICK_MS);

export function isAfterEnd({ to }: Exposure, time: number): boolean {
  return to !== null && time >= to + 1 && time <= Date.now() + 1;
}

const changedAt = (path: string): number => statsOf(path)?.ctimeMs ?? 0;
const bornAt = (path: string): number => statsOf(path)?.birthtimeMs ?? 0;

/** Takes a path that the last whole search did not find. It is a command's, unless its times show that it came later. */
export function isMadeByCommand(path: string, exposure: Exposure): boolean {
  const { root, closed, reopened = [] } = exposure;
  const isLater = (time: number): boolean => isAfterEnd(exposure, time);
  const isDuring = (time: number): boolean => isSinceStart(exposure, time) && !isLater(time);
  if (closed.some((folder) => isWithin(folder, path)) || isLater(bornAt(path))) return false;
  if (isDuring(bornAt(path)) || reopened.some((folder) => isWithin(folder, path))) return true;

  // A command can turn an older folder into a repository.
  const parts = [
    ...["HEAD", "commondir"].map((name) => changedAt(join(path, name))),
    ...["objects", "refs"].map((name) => bornAt(join(path, name))),
  ];
  if (!path.split(sep).includes(".git") && parts.some(isDuring)) return true;

  // It was moved here, perhaps with a folder above. A move sets the ctime of that folder and of its new parent.
  const folders = [path, ...ancestors(path)].filter((each) => each !== root && isWithin(root, each));
  // Unlike a new entry, a move leaves the folder's mtime as it was.
  if (folders.some((each) => isLater(changedAt(each)) && statsOf(each)?.mtimeMs !== changedAt(each))) return false;
  const mayBeMovedByCommand = (folder: string): boolean =>
    [folder, dirname(folder)].every((each) => isSinceStart(exposure, changedAt(each)));
  return !folders.map(changedAt).some(isLater) || folders.some(mayBeMovedByCommand);
}

/** The exposures that bear on `path`. A Git folder outside every tree can be reached from any of them. */
export function exposuresOf(path: string, exposures: Exposure[], roots: string[]): Exposure[] {
  const isInTree = roots.some((root) => isWithin(root, path));
  return exposures.filter(({ root }) => !isInTree || isWithin(root, path));
}
