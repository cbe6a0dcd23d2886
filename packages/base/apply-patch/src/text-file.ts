import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { PatchError } from "./patch-error.ts";

/** The bytes of a UTF-8 byte order mark, as each encoding reads them. */
const BOM = { utf8: "\uFEFF", latin1: "\xEF\xBB\xBF" };

/** A file's text in a form that turns back into the very same bytes. */
export interface TextFile {
  /** The path to show in errors. */
  name: string;
  hasBom: boolean;
  text: string;
  /** `latin1` stands for any encoding that is not UTF-8, since it maps each byte to one character and back. */
  encoding: "utf8" | "latin1";
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0) || isUtf16(bytes);
}

export function isUtf16(bytes: Buffer): boolean {
  return getBOMEncoding(bytes)?.startsWith("utf-16") ?? false;
}

export function decodeUtf16(bytes: Buffer): string {
  return legacyHookDecode(bytes);
}

export function decodeTextFile(name: string, bytes: Buffer): TextFile {
  if (isBinary(bytes)) {
    const kind = isUtf16(bytes) ? "UTF-16 text" : "a binary file";
    throw new PatchError(`${name} is ${kind}, which cannot be edited by lines. Change it with a command instead.`);
  }
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  const hasBom = text.startsWith(BOM[encoding]);
  return { name, hasBom, text: hasBom ? text.slice(BOM[encoding].length) : text, encoding };
}

export function encodeText(file: TextFile, text: string): Buffer {
  const bom = BOM[file.encoding];
  return Buffer.from(file.hasBom && !text.startsWith(bom) ? bom + text : text, file.encoding);
}

/** Refuses text whose bytes would have to be guessed. */
export function checkEncodable(file: TextFile, added: string): void {
  if (file.encoding === "utf8" || !/\P{ASCII}/u.test(added)) return;
  throw new PatchError(
    `${file.name} is not UTF-8, so only ASCII text can be added to it. Use escapes, or convert the file first (iconv).`,
  );
}

/** The ending of most of the text's lines. */
export function usualEnding(text: string): string {
  if (!text.includes("\r\n")) return "\n";
  const crlfCount = text.split("\r\n").length - 1;
  const lineCount = text.split("\n").length - 1;
  return crlfCount * 2 > lineCount ? "\r\n" : "\n";
}

/** Lines with their endings. Only the last can lack one. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

export function endingOf(line: string): string {
  if (!line.endsWith("\n")) return "";
  return line.endsWith("\r\n") ? "\r\n" : "\n";
}

export function withoutEnding(line: string): string {
  return line.slice(0, line.length - endingOf(line).length);
}
