import { lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, count, flag } from "./fields.ts";

const positive = (description: string): z.ZodNumber => z.number().int().positive().describe(description);
const amount = (description: string): z.ZodNumber => z.number().nonnegative().describe(description);

export const ModelConfig = lazy(() =>
  z
    .object({
      context_window: positive("The model's window, in tokens."),
      output_limit: positive("The most tokens in one reply."),
      temperature: amount("Sent with each request."),
      top_p: amount("Sent with each request."),
      supports_vision: flag("False leaves images out of requests."),
      price: z.object({
        input: amount("US dollars for a million tokens."),
        cached_input: amount("The same for tokens read from the cache.").optional(),
        cache_write: amount("The same for tokens written to the cache.").optional(),
        output: amount("The same for the reply."),
      }),
      extra_params: z.record(z.string(), z.unknown()).describe("Fields to lay over each request's body."),
    })
    .partial(),
);

export const ContextConfig = lazy(() =>
  z
    .object({
      image_pruning: choice(
        z.enum(["none", "newest", "sparse"]),
        "Which images stay: all, the `newest` (default), or the first, last and every Kth.",
      ),
      images_kept: count("With `newest`, how many. By default 20 may gather, and then the newest 5 stay."),
      image_interval: positive("With `sparse`, K. Default 5."),
    })
    .partial(),
);
