// Kinds of config value, each with the description that the docs show.
import * as z from "zod";

export const text = (description: string): z.ZodString => z.string().describe(description);
export const flag = (description: string): z.ZodBoolean => z.boolean().describe(description);
export const count = (description: string): z.ZodNumber => z.number().int().nonnegative().describe(description);
export const list = (description: string): z.ZodArray<z.ZodString> => z.array(z.string()).describe(description);
export const textTable = (description: string): z.ZodRecord<z.ZodString, z.ZodString> =>
  z.record(z.string(), z.string()).describe(description);

/** One of a few words, in any letter case. */
export function choice<Words extends z.ZodType>(words: Words, description: string): z.ZodType<z.output<Words>> {
  const lowerCase = (value: unknown): unknown => (typeof value === "string" ? value.trim().toLowerCase() : value);
  return z.preprocess(lowerCase, words).describe(description);
}
