// The catalog's file format: the one that ships in models.json, and the one that `codex models --refresh` saves.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

const Rates = lazy(() => {
  const rate = z.number().nonnegative();
  return z.object({ input: rate, cachedInput: rate.optional(), cacheWrite: rate.optional(), output: rate });
});
/** US dollars for a million tokens. Cached tokens cost as much as others unless it says otherwise. */
export type Rates = Infer<typeof Rates>;

const Price = lazy(() =>
  Rates().extend({
    /** Rates for the whole of a request that has more than `above` tokens of input, lowest first. */
    tiers: z.array(Rates().extend({ above: z.number() })).optional(),
    /** What a service tier multiplies the rates by. */
    serviceTiers: z.record(z.string(), z.number()).optional(),
  }),
);
export type Price = Infer<typeof Price>;

const ModelFacts = lazy(() =>
  z.object({
    contextWindow: z.number().positive().optional(),
    outputLimit: z.number().positive().optional(),
    supportsVision: z.boolean().optional(),
    price: Price().optional(),
    /** The reasoning efforts that the model takes. Empty if it takes none. */
    efforts: z.array(z.string()).optional(),
    retirement: z.object({ date: z.iso.date(), successor: z.string().optional() }).optional(),
  }),
);
/** What the catalog or a server says about a model. */
export type ModelFacts = Infer<typeof ModelFacts>;

export const Catalog = lazy(() =>
  z.object({
    version: z.literal(1),
    source: z.string(),
    date: z.iso.date(),
    /** By provider. */
    defaults: z.record(z.string(), z.string()),
    /** By provider, then by model. */
    models: z.record(z.string(), z.record(z.string(), ModelFacts())),
  }),
);
export type Catalog = Infer<typeof Catalog>;

/** One model to a line, so that a new version makes a diff that can be read. */
export function catalogText({ models, ...head }: Catalog): string {
  const lines = (rows: Record<string, ModelFacts>): string[] =>
    Object.entries(rows).map(([name, facts]) => `${JSON.stringify(name)}: ${JSON.stringify(facts)}`);
  const providers = Object.entries(models).map(([id, rows]) => `"${id}": {\n${lines(rows).join(",\n")}\n}`);
  return `${JSON.stringify(head).slice(0, -1)},\n"models": {\n${providers.join(",\n")}\n}}\n`;
}
