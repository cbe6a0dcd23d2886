import { join } from "node:path";
import { UserError } from "@codex/protocol";
import { readOptionalFile, replaceFile } from "./files.ts";
import { readLayer } from "./layer.ts";
import type { KeyPath } from "./tables.ts";
import { parseToml } from "./toml.ts";

const BOM = "\ufeff";

export interface ConfigEdit {
  path: KeyPath;
  /** Null removes the key. */
  value: unknown;
}

/** Applies edits to the user's config.toml, all or none. Comments, order and unknown keys stay. */
export async function editUserConfig(codexHome: string, edits: ConfigEdit[]): Promise<void> {
  const { setTomlValue } = await import("./edit-toml.ts");
  const file = join(codexHome, "config.toml");
  const bytes = readOptionalFile(file) ?? Buffer.alloc(0);
  const stored = bytes.toString("utf8");
  if (!Buffer.from(stored).equals(bytes)) throw new UserError(`Cannot edit ${file}: save it as UTF-8 first.`);

  const mark = stored.startsWith(BOM) ? BOM : "";
  const before = stored.slice(mark.length);
  parseToml(before, file);
  const after = edits.reduce((text, { path, value }) => setTomlValue(text, path, value), before);
  await readLayer({ kind: "user", file }, after);
  replaceFile(file, mark + after);
}
