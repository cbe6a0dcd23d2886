import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { type MethodSpec, page, PageParams } from "./spec.ts";

export const Model = lazy(() =>
  z.object({
    id: z.string(),
    model: z.string(),
    displayName: z.string(),
    description: z.string(),
    hidden: z.boolean().describe("It is retired, or by its name cannot hold a conversation."),
    isDefault: z.boolean(),
    supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string(), description: z.string() })),
    defaultReasoningEffort: z.string(),
    inputModalities: z.array(z.enum(["text", "image"])),
    supportsPersonality: z.boolean(),
    additionalSpeedTiers: z.array(z.string()),
    serviceTiers: z.array(z.object({ id: z.string(), name: z.string(), description: z.string() })),
    contextWindow: z.number().nullish().describe("Ours, from the catalog."),
    price: z
      .object({ input: z.number(), output: z.number() })
      .nullish()
      .describe("Ours. US dollars for a million tokens."),
    upgrade: z.string().nullable(),
  }),
);
export type Model = Infer<typeof Model>;

export const modelMethods = {
  "model/list": {
    summary:
      "Lists what the provider serves at `/models`, or else a built-in catalog. The configured model is the default.",
    params: lazy(() =>
      PageParams().extend({ modelProvider: z.string().nullish(), includeHidden: z.boolean().nullish() }),
    ),
    result: lazy(() => page(Model())),
  },
  "model/catalog/refresh": {
    summary: "Downloads today's limits, prices, efforts and retirement dates.",
    extension: true,
    params: lazy(() => z.object({})),
    result: lazy(() => z.object({ modelCount: z.number(), source: z.string() })),
  },
} satisfies Record<string, MethodSpec>;
