import { randomBytes } from "node:crypto";
import { lstatSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entriesOf } from "@codex/host";
import { tryOr } from "@codex/protocol";

const NAME = /^codex-output-[\da-f]{12}\.log$/;
const MAX = { files: 100, bytes: 64 * 2 ** 20, ageMs: 24 * 60 * 60 * 1000 };

/**
 * Every sandbox can read `/tmp`, and none can replace it. A command could swap a folder of ours, or `TMPDIR`, for a link,
 * and so have its output written anywhere.
 */
function folder(): string {
  return process.platform === "win32" ? tmpdir() : "/tmp";
}

function remove(path: string): void {
  tryOr(() => unlinkSync(path), undefined);
}

/** Removes what a process that was killed has left. */
function removeStale(): void {
  for (const { name } of entriesOf(folder()).filter((entry) => NAME.test(entry.name))) {
    const path = join(folder(), name);
    if (tryOr(() => Date.now() - lstatSync(path).mtimeMs > MAX.ageMs, false)) remove(path);
  }
}

/** The files that hold one thread's long outputs. They are written once, and never read by the agent itself. */
export class SavedLogs {
  readonly #mask: (text: string) => string;
  readonly #files: { path: string; bytes: number }[] = [];

  constructor(mask: (text: string) => string) {
    this.#mask = mask;
  }

  /** Gives the file's path, or null if it cannot be written. */
  save(text: string): string | null {
    if (this.#files.length === 0) removeStale();
    const path = join(folder(), `codex-output-${randomBytes(6).toString("hex")}.log`);
    const masked = this.#mask(text);
    try {
      // `wx` follows no link.
      writeFileSync(path, masked, { flag: "wx", mode: 0o400 });
    } catch {
      remove(path);
      return null;
    }
    this.#files.push({ path, bytes: Buffer.byteLength(masked) });
    while (this.#files.length > MAX.files || this.#files.reduce((sum, { bytes }) => sum + bytes, 0) > MAX.bytes)
      remove(this.#files.shift()?.path ?? "");
    return path;
  }

  close(): void {
    for (const { path } of this.#files.splice(0)) remove(path);
  }
}
