import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MethodSpec, ThreadRef } from "./spec.ts";

export const promptHistoryMethods = {
  "promptHistory/list": {
    summary: "Gives what the user has typed before, oldest first.",
    extension: true,
    params: Empty,
    result: lazy(() => z.object({ data: z.array(z.string()) })),
  },
  "promptHistory/add": {
    summary: "Adds to that, unless the thread is ephemeral or `history.persistence` is `none`.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ text: z.string() })),
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
