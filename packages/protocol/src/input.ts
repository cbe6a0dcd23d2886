import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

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

/** What the user typed, without attachments. */
export function inputText(input: readonly UserInput[]): string {
  return input.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}
