import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Not the usual temporary folder, which the workspace-write sandbox leaves writable. */
const PARENT = process.platform === "win32" ? tmpdir() : "/var/tmp";

export type Files = Record<string, string | Uint8Array>;

export function makeFolder(): string {
  return realpathSync.native(mkdtempSync(join(PARENT, "codex-test-")));
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** A folder that holds `files` and is removed when the current test ends. */
export function tempFolder(files: Files = {}): string {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  writeFiles(folder, files);
  return folder;
}
