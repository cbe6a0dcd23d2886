// Tools that the client runs, and questions that the model puts to the user.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const DynamicToolSpec = lazy(() => {
  const name = z.string().regex(/^[\w-]{1,64}$/, 'use up to 64 letters, digits, "_" and "-"');
  const tool = z.object({
    type: z.literal("function").default("function"),
    name,
    description: z.string(),
    inputSchema: z.record(z.string(), z.unknown()),
    deferLoading: z.boolean().nullish().describe("List it by name only, until `tool_search` loads it."),
  });
  return z.union([
    z.object({ type: z.literal("namespace"), name, description: z.string(), tools: z.array(tool) }),
    tool,
  ]);
});
export type DynamicToolSpec = Infer<typeof DynamicToolSpec>;

export const DynamicToolContent = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("inputText"), text: z.string() }),
    z.object({ type: z.literal("inputImage"), imageUrl: z.string() }),
  ]),
);
export type DynamicToolContent = Infer<typeof DynamicToolContent>;

export const Question = lazy(() =>
  z.object({
    id: z.string(),
    header: z.string(),
    question: z.string(),
    isOther: z.boolean().describe("The user may answer in their own words."),
    isSecret: z.boolean(),
    options: z.array(z.object({ label: z.string(), description: z.string() })).nullable(),
  }),
);
export type Question = Infer<typeof Question>;
