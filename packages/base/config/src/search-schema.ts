import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, list, text } from "./fields.ts";

export const SearchMode = lazy(() => z.enum(["disabled", "cached", "indexed", "live"]));

export const SearchConfig = lazy(() =>
  z
    .object({
      allowed_domains: list("The only sites that the provider's search may use."),
      context_size: choice(z.enum(["low", "medium", "high"]), "How much it reads: `low`, `medium` or `high`."),
      location: z
        .object({
          country: text("Where you are, for local results. A code such as `US`."),
          region: text("Likewise."),
          city: text("Likewise."),
          timezone: text("Likewise, such as `Europe/Paris`."),
        })
        .partial(),
    })
    .partial(),
);
export type SearchConfig = Infer<typeof SearchConfig>;
