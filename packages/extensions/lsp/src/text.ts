// Tools count lines and characters from 1. Servers count lines and UTF-16 units from 0.
import { fileURLToPath, pathToFileURL } from "node:url";
import { isFile, readRegularFile, realPath } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { ToolError } from "@codex/tools";
import type { Position } from "vscode-languageserver-protocol";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** Null for a file that is missing, binary or too large. */
export function decode(bytes: Buffer | null): string | null {
  if (!bytes || bytes.length > MAX_FILE_BYTES || bytes.includes(0)) return null;
  return new TextDecoder().decode(bytes);
}

export function readText(path: string): string | null {
  return isFile(path) ? tryOr(() => decode(readRegularFile(path, MAX_FILE_BYTES)), null) : null;
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export function toPosition(lines: string[], line: number, column: number): Position {
  const text = lines[line - 1];
  if (text === undefined) throw new ToolError(`There is no line ${line}. The file has ${lines.length}.`);
  const characters = Array.from(text);
  if (column > characters.length + 1)
    throw new ToolError(`There is no column ${column}. Line ${line} has ${characters.length} characters.`);
  return { line: line - 1, character: characters.slice(0, column - 1).join("").length };
}

export function columnOf(lines: string[], { line, character }: Position): number {
  const text = lines[line];
  return 1 + (text === undefined ? character : Array.from(text.slice(0, character)).length);
}

export function uriOf(path: string): string {
  return pathToFileURL(path).href;
}

/** The real path. Null for what is not a local file, such as a class in an archive. */
export function pathOf(uri: string): string | null {
  return tryOr(() => realPath(fileURLToPath(uri)), null);
}
