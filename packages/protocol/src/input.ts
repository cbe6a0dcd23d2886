import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";
import { parseJson } from "./text.ts";

const TEXT_FILE = /^<file (?:name|path)=("[^\n]*")>\n([^]*)\n<\/file>$/;

export const UserInput = lazy(() => {
  const detail = z.enum(["auto", "low", "high", "original"]).nullish();
  const textElement = z.object({
    byteRange: z.object({ start: z.number(), end: z.number() }),
    placeholder: z.string().nullish(),
  });
  return z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string(), text_elements: z.array(textElement).default([]) }),
    z.object({ type: z.literal("image"), url: z.string(), detail }),
    z.object({ type: z.literal("localImage"), path: z.string(), detail }),
    z.object({ type: z.literal("skill"), name: z.string(), path: z.string() }),
    z.object({ type: z.literal("mention"), name: z.string(), path: z.string() }),
  ]);
});
export type UserInput = Infer<typeof UserInput>;

export function textInput(text: string): UserInput {
  return { type: "text", text, text_elements: [] };
}

/** A text file that is sent along with a message, as a part of its own. */
export function textFileInput(name: string, text: string): UserInput {
  return textInput(`<file name=${JSON.stringify(name)}>\n${text}\n</file>`);
}

/** Null for any other part. The SDK names a file by its path. */
export function textFileIn(part: UserInput): { name: string; text: string } | null {
  const [, quoted = "", text] = (part.type === "text" && TEXT_FILE.exec(part.text)) || [];
  const name = parseJson(quoted);
  return typeof name === "string" && text !== undefined ? { name, text } : null;
}

/** What the user typed, without the files that were sent along. */
export function typedText(input: readonly UserInput[]): string {
  return inputText(input.filter((part) => !textFileIn(part)));
}

/** What stands for a message in a title or a list: what was typed, or else the names of its text files. */
export function inputLabel(input: readonly UserInput[]): string {
  return typedText(input).trim() || input.flatMap((part) => textFileIn(part)?.name ?? []).join(", ");
}

/** All the text of a message. */
export function inputText(input: readonly UserInput[]): string {
  return input.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}
