import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, fileErrorReason, hasImageExtension, textInput, UserError, type UserInput } from "@codex/protocol";

const MAX_TEXT_BYTES = 1024 * 1024;

export function attachment(name: string): UserInput {
  const path = resolve(name);
  if (hasImageExtension(path)) return { type: "localImage", path };
  try {
    if (statSync(path).size > MAX_TEXT_BYTES) throw new Error("it is larger than 1 MiB");
    const text = decodeText(readFileSync(path));
    if (text.includes("\0")) throw new Error("it is neither text nor an image");
    return textInput(`<file path=${JSON.stringify(path)}>\n${text}\n</file>`);
  } catch (error) {
    throw new UserError(`Cannot attach ${path}: ${fileErrorReason(error)}.`);
  }
}
