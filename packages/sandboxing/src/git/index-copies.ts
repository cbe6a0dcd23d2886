// Finishes the work of a wrapper-hidden.sh that was killed while Git worked on its copy of the index. Git may have moved
// HEAD by then, and the real index would be out of date. No Git runs for this, since it might start a filter.
import { createHash } from "node:crypto";
import { renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { hashBytesOf, readIndex, visitEntries } from "./index-entries.ts";
import { readPointer } from "./locate.ts";

const SKIP_WORKTREE = 0x4000;

/** Call once the sandbox with this id has no process left. */
export function finishIndexCopies(gitFolders: string[], sandboxId: string): void {
  for (const gitFolder of gitFolders) {
    const names = namesIn(gitFolder).filter((name) => name.startsWith(`index.codex-${sandboxId}.`));
    const files = names.map((name) => join(gitFolder, name));
    for (const file of files) if (file.endsWith(".index")) tryOr(() => replaceIndex(gitFolder, file), undefined);
    for (const file of files) tryOr(() => rmSync(file, { force: true }), undefined);
  }
}

/** Leaves an index alone if somebody has written it since the copy was made, or is writing it. */
function replaceIndex(gitFolder: string, copyPath: string): void {
  const [indexPath, lock] = [join(gitFolder, "index"), join(gitFolder, "index.lock")];
  const [base, copy] = [readIndex(copyPath.replace(/index$/, "base")), readIndex(copyPath)];
  if (base.length === 0 || copy.length === 0) return;
  const hashBytes = hashBytesOf(join(gitFolder, readPointer(join(gitFolder, "commondir")) ?? "."));
  removeMarks(copy, base, hashBytes);
  const { atime, mtime } = statSync(copyPath);
  writeFileSync(lock, copy, { flag: "wx" });
  if (!base.equals(readIndex(indexPath))) return rmSync(lock);
  // Git compares the index's time with those of the files.
  tryOr(() => utimesSync(lock, atime, mtime), undefined);
  renameSync(lock, indexPath);
}

/** Takes skip-worktree from each entry of `copy` that `base` has without it. */
function removeMarks(copy: Buffer, base: Buffer, hashBytes: number): void {
  const unmarked = new Set<string>();
  visitEntries(base, hashBytes, (_, extendedAt, path) => {
    if (extendedAt === null || !(base.readUInt16BE(extendedAt) & SKIP_WORKTREE))
      unmarked.add(path().toString("latin1"));
  });
  visitEntries(copy, hashBytes, (_, extendedAt, path) => {
    if (extendedAt === null || !unmarked.has(path().toString("latin1"))) return;
    copy.writeUInt16BE(copy.readUInt16BE(extendedAt) & ~SKIP_WORKTREE, extendedAt);
  });
  const end = copy.length - hashBytes;
  const hash = createHash(hashBytes === 32 ? "sha256" : "sha1");
  hash.update(copy.subarray(0, end)).digest().copy(copy, end);
}
