import { resolve } from "node:path";
import { readFileOrPipe } from "@codex/host";
import { decodeText, fileErrorReason, hasImageExtension, textInput, UserError, type UserInput } from "@codex/protocol";

const MAX_TEXT_BYTES = 1024 * 1024;

export function attachment(name: string): UserInput {
  const path = resolve(name);
  if (hasImageExtension(path)) return { type: "localImage", path };
  try {
    const text = decodeText(readFileOrPipe(path, MAX_TEXT_BYTES));
    if (text.includes("\0")) throw new Error("it is neither text nor an image");
    return textInput(`<file path=${JSON.stringify(path)}>\n${text}\n</file>`);
  } catch (error) {
    throw new UserError(`Cannot attach ${path}: ${fileErrorReason(error)}.`);
  }
}
