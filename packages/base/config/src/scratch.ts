import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { storageFailure, UserError } from "@codex/protocol";
import { findCodexHome } from "./codex-home.ts";

/** A new folder that sandboxed commands cannot write, as they can `/tmp`. The caller removes it. */
export function scratchFolder(prefix: string, codexHome = findCodexHome(process.env)): string {
  const parent = join(codexHome, ".tmp");
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    return mkdtempSync(join(parent, `${prefix}-`));
  } catch (error) {
    throw new UserError(`Cannot write in ${parent}: ${storageFailure(error)}`);
  }
}
