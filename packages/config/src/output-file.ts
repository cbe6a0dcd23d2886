import { closeSync, constants, openSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findCodexHome } from "./paths.ts";
import { changedByCommand, entryStats, refusePlantedLink, routeTo } from "./written-files.ts";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_TRUNC, O_WRONLY } = constants;

/** Writes a file that the user named. A link that a sandboxed command left in its place is replaced, not followed. */
export function writeOutputFile(path: string, text: string, { append = false } = {}): void {
  const codexHome = findCodexHome(process.env);
  refusePlantedLink(dirname(path));
  const entry = join(routeTo(dirname(path)).target, basename(path));
  const isLink = entryStats(entry)?.isSymbolicLink() ?? false;
  const follows = isLink && !changedByCommand(codexHome, entry);
  if (follows) refusePlantedLink(entry);
  else if (isLink) rmSync(entry);
  const file = openSync(entry, O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC) | (follows ? 0 : O_NOFOLLOW));
  try {
    writeFileSync(file, text);
  } finally {
    closeSync(file);
  }
}
