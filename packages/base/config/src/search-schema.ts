import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, list, text } from "./fields.ts";

export const SearchMode = lazy(() => z.enum(["disabled", "cached", "indexed", "live"]));

export const SearchConfig = lazy(() =>
  z
    .object({
      allowed_domains: list("The only sites that the provider's search may use."),
      context_size: choice(z.enum(["low", "medium", "high"]), "How much the search reads: `low`, `medium` or `high`."),
      location: z
        .object({
          country: text("Your country, for local results. A code such as `US`."),
          region: text("Your region, for local results."),
          city: text("Your city, for local results."),
          timezone: text("Your time zone, such as `Europe/Paris`."),
        })
        .partial(),
    })
    .partial(),
);
export type SearchConfig = Infer<typeof SearchConfig>;
