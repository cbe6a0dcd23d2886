import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { hasImageExtension } from "@codex/protocol";

/** The image file that `text` names, in any of the forms in which terminals paste a dropped file. Null if it names none. */
export function imagePathIn(text: string, cwd: string): string | null {
  const bare = text.trim().replace(/^(['"])(.*)\1$/, "$2");
  if (bare.length > 4096 || bare.includes("\n") || !hasImageExtension(bare)) return null;
  try {
    const written = bare.startsWith("file://") ? fileURLToPath(bare) : bare.replaceAll(/\\(.)/g, "$1");
    const path = resolve(cwd, written.replace(/^~(?=\/)/, homedir()));
    return statSync(path).isFile() ? path : null;
  } catch {
    return null;
  }
}
