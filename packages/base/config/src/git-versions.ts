// Commands can commit what they cannot write, and the user's next checkout or merge then writes it for them.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn, statsOf } from "@codex/host";
import { findProject } from "./project.ts";
import { gitFolderOf } from "./repository.ts";
import { isDuring, writePeriods } from "./write-periods.ts";

const pathsIn = (folder: string, pattern: RegExp): string[] =>
  namesIn(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));

/** The ids that Git may have stored `bytes` under, with either hash function, and before it converted the line ends. */
function blobIds(bytes: Buffer): string[] {
  const withLf = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return [bytes, ...(withLf.equals(bytes) ? [] : [withLf])].flatMap((content) =>
    ["sha1", "sha256"].map((hash) => createHash(hash).update(`blob ${content.length}\0`).update(content).digest("hex")),
  );
}

/**
 * True if Git wrote the file, from a version that may hold a command's work. The version need not be the command's own
 * object: a merge makes a new one, and `git gc` moves all objects into a new pack.
 */
export function cameThroughGit(codexHome: string, path: string): boolean {
  const gitFolder = gitFolderOf(findProject(dirname(path)).trustRoot);
  if (gitFolder === null) return false;
  const objects = join(gitFolder, "objects");
  const periods = writePeriods(codexHome, objects);
  const firstStart = Math.min(...periods.map(({ start }) => start));
  const changedAt = statSync(path).ctimeMs;
  if (changedAt <= firstStart) return false;

  const madeAt = (file: string): number => {
    const stats = statsOf(file);
    return stats?.isFile() ? stats.birthtimeMs || stats.ctimeMs : Infinity;
  };
  const isBetween = (time: number): boolean => firstStart < time && time <= changedAt;
  const ids = blobIds(readFileSync(path));
  // A pack's index lists the ids of its objects as raw bytes.
  const indexes = pathsIn(join(objects, "pack"), /\.idx$/).filter((index) => isBetween(madeAt(index)));
  const isListed = (index: Buffer): boolean => ids.some((id) => index.includes(id, 0, "hex"));
  if (indexes.some((index) => isListed(readFileSync(index)))) return true;
  if (!ids.some((id) => isBetween(madeAt(join(objects, id.slice(0, 2), id.slice(2)))))) return false;
  const isCommands = (time: number): boolean => isBetween(time) && isDuring(periods, time);
  return (
    indexes.length > 0 ||
    pathsIn(objects, /^[\da-f]{2}$/).some((folder) =>
      pathsIn(folder, /^[\da-f]+$/)
        .map(madeAt)
        .some(isCommands),
    )
  );
}
