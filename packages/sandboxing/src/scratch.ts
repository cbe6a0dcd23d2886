import { mkdtempSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Lends a private folder for making files that are then kept only as open descriptors. `/dev/shm` comes first because
 * a sandbox has its own, while it may write to the usual temporary folder.
 */
export function withScratchFolder<T>(use: (folder: string) => T): T {
  let folder: string;
  try {
    folder = mkdtempSync("/dev/shm/codex-");
  } catch {
    folder = mkdtempSync(join(tmpdir(), "codex-"));
  }
  try {
    return use(folder);
  } finally {
    // After `rmSync`, a FIFO would be the last thing that Node has stat-ed. Until the next stat, `require` then follows
    // no links, and a package that pnpm has installed cannot find its dependencies.
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    rmdirSync(folder);
  }
}

/** A path that opens the file behind a descriptor afresh, even if it has no name any more. Linux only. */
export function pathOfDescriptor(descriptor: number): string {
  return `/proc/self/fd/${descriptor}`;
}
