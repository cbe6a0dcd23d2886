import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@codex/host";

/** A temporary folder for a helper program's caches, made on first use. */
export class HelperFolder {
  #path: string | undefined;

  path(): string {
    this.#path ??= realPath(mkdtempSync(join(tmpdir(), "codex-helper-")));
    return this.#path;
  }

  /** Never rejects. */
  async remove(): Promise<void> {
    if (this.#path) await rm(this.#path, { recursive: true, force: true }).catch(() => {});
  }
}
