// Kinds of config value, each with the description that the docs show.
import { lazy } from "@codex/protocol";
import * as z from "zod";

// Each step of a schema's chain builds a new schema, so all fields of a kind share the steps before their description.
const Text = lazy(() => z.string());
const Flag = lazy(() => z.boolean());
const Count = lazy(() => z.number().int().nonnegative());
const List = lazy(() => z.array(Text()));
const TextTable = lazy(() => z.record(Text(), Text()));

export const text = (description: string): z.ZodString => Text().describe(description);
export const flag = (description: string): z.ZodBoolean => Flag().describe(description);
export const count = (description: string): z.ZodNumber => Count().describe(description);
export const list = (description: string): z.ZodArray<z.ZodString> => List().describe(description);
export const textTable = (description: string): z.ZodRecord<z.ZodString, z.ZodString> =>
  TextTable().describe(description);

/** One of a few words, in any letter case. */
export function choice<Words extends z.ZodType>(words: Words, description: string): z.ZodType<z.output<Words>> {
  const lowerCase = (value: unknown): unknown => (typeof value === "string" ? value.trim().toLowerCase() : value);
  return z.preprocess(lowerCase, words).describe(description);
}
