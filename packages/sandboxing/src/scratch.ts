import { mkdtempSync, rmSync } from "node:fs";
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
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A path that opens the file behind a descriptor afresh, even if it has no name any more. Linux only. */
export function pathOfDescriptor(descriptor: number): string {
  return `/proc/self/fd/${descriptor}`;
}
