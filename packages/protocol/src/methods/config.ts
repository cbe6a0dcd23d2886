import * as z from "zod";
import { lazy } from "../lazy.ts";
import { JsonObject, type MethodSpec } from "./spec.ts";

export const configMethods = {
  "config/read": {
    summary: "Gives the merged config, as seen from `cwd`.",
    params: lazy(() => z.object({ cwd: z.string().nullish() })),
    result: lazy(() => z.object({ config: JsonObject() })),
  },
} satisfies Record<string, MethodSpec>;
