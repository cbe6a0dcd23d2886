// Keeps the state folder within its bound, by removing the caches of the projects that were used longest ago.
import { spawn } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedProgram, namesIn, statsOf } from "@codex/host";
import { CLEANUP_PROGRAM } from "../linux/supervisor.ts";
import { lockFolder, publishLeftObjects } from "../slot.ts";

export const MAX_CACHE_BYTES = 10 * 1024 ** 3;
const INTERVAL_MS = 60 * 60 * 1000;
const KEEP_QUARANTINE_MS = 30 * 24 * 60 * 60 * 1000;
const BLOCK_BYTES = 512;

/** Measuring takes a while, so it is done at most once an hour, in a process of its own. */
export function trimSoon(stateFolder: string): void {
  const stamp = join(stateFolder, "trimmed");
  const trimmedAt = statsOf(stamp)?.mtimeMs;
  if (trimmedAt !== undefined && Math.abs(Date.now() - trimmedAt) < INTERVAL_MS) return;
  try {
    writeFileSync(stamp, "");
  } catch {
    return;
  }
  if (trimmedAt === undefined) return;
  const args = [installedProgram(CLEANUP_PROGRAM), "trim", stateFolder];
  spawn(process.execPath, args, { cwd: "/", env: {}, stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

/** A project with an open sandbox is left alone. */
export function trim(stateFolder: string, maxBytes: number): void {
  const within = (name: string): string[] =>
    namesIn(join(stateFolder, name)).map((each) => join(stateFolder, name, each));
  const usedAt = (folder: string): number => statsOf(folder)?.mtimeMs ?? 0;
  for (const folder of within("rejected")) if (Date.now() - usedAt(folder) > KEEP_QUARANTINE_MS) removeTree(folder);

  let total = 0;
  for (const project of within("projects").sort((a, b) => usedAt(b) - usedAt(a))) {
    const bytes = sizeOf(project);
    if (total + bytes <= maxBytes || !removeProject(project)) total += bytes;
  }
}

function removeProject(project: string): boolean {
  const lock = lockFolder(project, "exclusive");
  if (lock === null) return false;
  try {
    const slots = namesIn(join(project, "slots")).map((name) => join(project, "slots", name));
    if (!slots.every(publishLeftObjects)) return false;
    removeTree(project);
    return true;
  } finally {
    lock.release();
  }
}

function sizeOf(path: string): number {
  const stats = statsOf(path);
  const inside = stats?.isDirectory() ? namesIn(path) : [];
  return inside.reduce((sum, name) => sum + sizeOf(join(path, name)), (stats?.blocks ?? 0) * BLOCK_BYTES);
}

/** Go makes its folders read-only. */
export function removeTree(path: string): void {
  makeRemovable(path);
  rmSync(path, { recursive: true, force: true });
}

/** Lets the user list and empty a folder and all in it. */
export function makeRemovable(folder: string): void {
  if (!statsOf(folder)?.isDirectory()) return;
  chmodSync(folder, 0o700);
  for (const name of namesIn(folder)) makeRemovable(join(folder, name));
}
