import * as z from "zod";
import { lazy } from "../lazy.ts";
import { type MessageSpec, ThreadRef } from "./spec.ts";

export const monitorNotifications = {
  "monitor/event": {
    summary: "The model was given a monitor's new lines. `ending` is set once the monitor has ended.",
    extension: true,
    params: lazy(() =>
      ThreadRef().extend({
        processId: z.string(),
        description: z.string(),
        lines: z.array(z.string()),
        ending: z.string().nullable(),
      }),
    ),
  },
} satisfies Record<string, MessageSpec>;
