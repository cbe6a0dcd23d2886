// Toolchains' caches for one sandbox. Commands can write them, and the user's own tools never see what they wrote.
import { existsSync, mkdirSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin, realPath, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Bind, Isolation } from "../backend.ts";
import { canRead, canWrite } from "../access.ts";
import type { Slot } from "../slot.ts";
import { dueSeeds, seedCache } from "./seed.ts";
import { type ToolCache, toolCaches } from "./tools.ts";
import { makeRemovable, removeTree } from "./trim.ts";

export interface PrivateCaches {
  /** Overlays, in the places of the user's folders. */
  binds: Bind[];
  /** Private folders, and the variables that point tools to them. */
  folders: string[];
  variables: NodeJS.ProcessEnv;
}

interface CacheContext {
  slot: Slot;
  mounts: Isolation["mounts"];
  confinement: Confinement;
  projectFolder: string;
  env: NodeJS.ProcessEnv;
}

/**
 * Prefers an overlay, which needs no help from the tool and shows the user's whole cache. Without an overlay, a
 * variable points the tool to a private folder.
 */
export async function openCaches(place: CacheContext): Promise<PrivateCaches> {
  const { slot, mounts, confinement, projectFolder, env } = place;
  const caches: PrivateCaches = { binds: [], folders: [], variables: {} };
  if (!env.HOME || !isAbsolute(env.HOME)) return caches;
  const home = realPath(env.HOME);
  // If the project is the home folder, its caches do not become writable for that reason alone.
  const granted = { ...confinement, writable: confinement.writable.filter((root) => root !== home) };
  const shared = join(slot.project, "caches");

  for (const cache of toolCaches(home, env, (name) => existsSync(resolve(projectFolder, name)))) {
    if (!isAbsolute(cache.folder) || (!cache.redirect && !mounts)) continue;
    if (mounts && cache.folder === join(home, ".cache")) makeQuietly(cache.folder);
    const exists = existsSync(cache.folder);
    if (!exists && !cache.redirect) continue;
    const folder = exists ? realPath(cache.folder) : cache.folder;
    if (canWrite(granted, folder) || caches.binds.some(({ path }) => isWithin(path, folder))) {
      Object.assign(caches.variables, cache.overlaid);
      continue;
    }
    const merged =
      exists && canRead(confinement, folder) && !isWithin(folder, home) && (await overlay(cache, folder, place));
    if (merged) {
      caches.binds.push({ path: folder, source: merged, isWritable: true });
      Object.assign(caches.variables, cache.overlaid);
    } else if (cache.redirect) {
      const own = join(shared, cache.name);
      if (caches.folders.length === 0) caches.folders.push(shared);
      makeQuietly(shared);
      Object.assign(caches.variables, cache.redirect(own));
      await seed(cache, folder, own, place);
    }
  }
  return caches;
}

function makeQuietly(folder: string): void {
  try {
    if (!statsOf(folder)) mkdirSync(folder, { mode: 0o700 });
  } catch {
    // The tool that needs it will say so.
  }
}

/** Returns the overlay's mount point, or null. */
async function overlay({ name }: ToolCache, folder: string, { slot, mounts }: CacheContext): Promise<string | null> {
  const stats = statSync(folder);
  // The sandbox knows no other user, so it could not copy such a folder's entries.
  if (!mounts || !stats.isDirectory() || stats.uid !== process.geteuid?.()) return null;
  const layer = join(slot.folder, "layers", name);
  const [upper, work, merged] = [join(layer, "upper"), join(layer, "work"), join(layer, "merged")];
  try {
    // The last mount left a marker there, which would make the kernel refuse the next mount.
    removeTree(join(work, "work"));
    for (const each of [upper, work, merged]) mkdirSync(each, { recursive: true });
  } catch {
    return null;
  }
  const warm = join(slot.firstFolder, "layers", name, "upper");
  const lower = warm !== upper && statsOf(warm) ? [warm, folder] : [folder];
  const isMounted = await mounts.overlay({ lower, upper, work, merged });
  // The kernel makes its own folders with no rights at all, and the user could then not remove the agent's home folder.
  makeRemovable(work);
  return isMounted ? merged : null;
}

async function seed(
  cache: ToolCache,
  source: string,
  own: string,
  { slot, confinement, projectFolder }: CacheContext,
): Promise<void> {
  const stamp = join(slot.project, `seeded-${cache.name}`);
  const due = dueSeeds(cache.seeds ?? [], { source, stamp, projectFolder });
  // Another sandbox's command could swap a folder for a link while we write.
  if (due.length === 0 || !slot.isAlone()) return;
  const target = join(own, cache.within ?? "");
  makeQuietly(own);
  if (realPath(dirname(target)) !== dirname(target)) return;
  await seedCache(due, { source, target, stamp, projectFolder, mayRead: (path) => canRead(confinement, path) });
}
