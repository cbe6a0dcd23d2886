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
        input: amount("US dollars for a million input tokens."),
        cached_input: amount("US dollars for a million tokens read from the cache.").optional(),
        cache_write: amount("US dollars for a million tokens written to the cache.").optional(),
        output: amount("US dollars for a million output tokens."),
      }),
      extra_params: z
        .record(z.string(), z.unknown())
        .describe("Fields to add to each request's body, or to replace in it."),
    })
    .partial(),
);

export const ContextConfig = lazy(() =>
  z
    .object({
      image_pruning: choice(
        z.enum(["none", "newest", "sparse"]),
        "Which images stay in the history. `none` keeps all, `newest` (default) the latest, and `sparse` the first, the last and some between.",
      ),
      images_kept: count(
        "With `newest`, how many images stay. By default, all but 5 are dropped once there are more than 20.",
      ),
      image_interval: positive("With `sparse`, keep one image in this many. Default 5."),
    })
    .partial(),
);
