// A command could hide a repository from the search by taking the owner's rights from a folder above it.
import { chmodSync, type Stats } from "node:fs";
import { join } from "node:path";
import { namesIn, statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { isBare } from "./bare.ts";

const LIST_AND_ENTER = 0o500;

export function isClosedToOwner({ mode, uid }: Stats): boolean {
  return (mode & LIST_AND_ENTER) !== LIST_AND_ENTER && uid === process.geteuid?.();
}

/** Opens each closed folder from `path` down that leads to a repository. The others keep their modes. True if there is one. */
export function openWayToRepositories(path: string): boolean {
  const stats = statsOf(path);
  if (!stats?.isDirectory()) return false;
  const setMode = (mode: number): void => tryOr(() => chmodSync(path, mode), undefined);
  const isClosed = isClosedToOwner(stats);
  if (isClosed) setMode(stats.mode | LIST_AND_ENTER);
  const has = (name: string): boolean => statsOf(join(path, name)) !== undefined;
  const below = namesIn(path).map((name) => openWayToRepositories(join(path, name)));
  // The search cannot tell what lies below a name that is not UTF-8 without entering it.
  const isNeeded = has(".git") || isBare(has) || below.includes(true) || namesIn(path).join().includes("\uFFFD");
  if (isClosed && !isNeeded) setMode(stats.mode);
  return isNeeded;
}
