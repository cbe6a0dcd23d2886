// A line of a transcript that is not an item.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const Notice = lazy(() =>
  z.object({ level: z.enum(["info", "warning"]), message: z.string(), kind: z.literal("approval").optional() }),
);
export type Notice = Infer<typeof Notice>;

export const PlacedNotice = lazy(() =>
  Notice().extend({
    turnId: z.string().nullable().describe("The last turn that had begun. Null before the first."),
    itemsBefore: z.number().describe("How many items of that turn stand before it."),
    isAfterTurn: z.literal(true).optional().describe("That turn had ended."),
  }),
);
export type PlacedNotice = Infer<typeof PlacedNotice>;
