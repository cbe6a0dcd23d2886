// Makes what the user has downloaded available in a private cache, mostly as links. A tool that replaces an entry replaces
// the link, and one that writes through a link is refused.
import { constants } from "node:fs";
import { copyFile, lstat, mkdir, readdir, readlink, rename, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { statsOf } from "@codex/host";
import type { Seed } from "./tools.ts";

const MAX_ENTRIES = 200_000;
/** What the user downloads in the meantime is seeded after this long, or once the project's markers have changed. */
const FRESH_MS = 60 * 60 * 1000;

export interface SeedJob {
  /** The user's cache. */
  source: string;
  target: string;
  /** A file that records when the cache was last seeded. Commands cannot reach it. */
  stamp: string;
  projectFolder: string;
  mayRead: (path: string) => boolean;
}

interface Walk extends Pick<SeedJob, "mayRead"> {
  seed: Seed;
  budget: { entries: number };
}

export function dueSeeds(seeds: Seed[], { source, stamp, projectFolder }: Omit<SeedJob, "target" | "mayRead">): Seed[] {
  const markedAt = (seed: Seed): number =>
    Math.max(
      seed.markers ? 0 : 1,
      ...(seed.markers ?? []).map((name) => statsOf(join(projectFolder, name))?.ctimeMs ?? 0),
    );
  const seededAt = statsOf(stamp)?.mtimeMs ?? 0;
  return seeds.filter(
    (seed) => statsOf(seed.source ?? source) && markedAt(seed) > (Date.now() - seededAt < FRESH_MS ? seededAt : 0),
  );
}

/** Never rejects: what could not be seeded is downloaded again. */
export async function seedCache(seeds: Seed[], seeding: SeedJob): Promise<void> {
  const { source, target, stamp, projectFolder } = seeding;
  const budget = { entries: MAX_ENTRIES };
  for (const seed of seeds) {
    const walk = { seed, budget, mayRead: seeding.mayRead };
    for (const path of await expand(seed.source ?? source, seed.path)) {
      const [from, to] = [join(seed.source ?? source, path), join(target, path)];
      if (seed.pick || seed.hasWholeFolders) {
        if (await makeFolders(target, path)) await mirrorEntries(from, to, projectFolder, walk);
      } else if (await makeFolders(target, dirname(path))) {
        await mirror(from, to, seed.depth ?? Infinity, walk);
      }
    }
  }
  await writeFile(stamp, "").catch(() => {});
}

/** Each entry gets its name only once it is complete. */
async function mirrorEntries(from: string, to: string, projectFolder: string, walk: Walk): Promise<void> {
  const names = await readdir(from).catch(() => []);
  for (const name of walk.seed.pick?.(names, projectFolder) ?? names) {
    if (statsOf(join(to, name))) continue;
    const partial = join(to, `.${name}.partial`);
    await mirror(join(from, name), partial, Infinity, walk);
    if (walk.budget.entries < 0) return;
    await rename(partial, join(to, name)).catch(() => {});
  }
}

async function expand(source: string, pattern: string): Promise<string[]> {
  if (!pattern.endsWith("*")) return [pattern];
  const names = await readdir(join(source, dirname(pattern))).catch(() => []);
  return names
    .filter((name) => name.startsWith(basename(pattern).slice(0, -1)))
    .map((name) => join(dirname(pattern), name));
}

/** False if a command has put a link or a file in the way, which would lead our writes elsewhere. */
async function makeFolders(target: string, path: string): Promise<boolean> {
  if (path !== "." && !(await makeFolders(target, dirname(path)))) return false;
  return makeFolder(join(target, path));
}

async function makeFolder(folder: string): Promise<boolean> {
  await mkdir(folder).catch(() => {});
  return statsOf(folder)?.isDirectory() ?? false;
}

async function mirror(from: string, to: string, depth: number, walk: Walk): Promise<void> {
  const { seed, budget, mayRead } = walk;
  const stats = await lstat(from).catch(() => null);
  if (!stats || budget.entries-- <= 0 || !mayRead(from)) return;
  if (stats.isDirectory() && depth > 0) {
    if (!(await makeFolder(to))) return;
    const names = await readdir(from).catch(() => []);
    await Promise.all(names.map((name) => mirror(join(from, name), join(to, name), depth - 1, walk)));
    return;
  }
  if (statsOf(to)) return;
  const isCopied = stats.isFile() && seed.copies?.test(basename(from));
  // A link of the tool's own may be relative, and then has to lead to the private cache's entry.
  const linked = async (): Promise<string> => (stats.isSymbolicLink() && depth === Infinity ? readlink(from) : from);
  await (isCopied ? copyFile(from, to, constants.COPYFILE_EXCL) : linked().then((target) => symlink(target, to))).catch(
    () => {},
  );
}
