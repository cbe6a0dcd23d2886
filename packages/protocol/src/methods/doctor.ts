import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

export const DoctorCheck = lazy(() =>
  z.object({
    id: z.string(),
    status: z.enum(["ok", "warning", "fault", "skipped"]),
    detail: z.string(),
    fix: z.string().nullable().describe("Set on a warning or a fault."),
  }),
);
export type DoctorCheck = Infer<typeof DoctorCheck>;

export const doctorMethods = {
  "doctor/run": {
    summary: "Checks the set-up. It sends the model one short request, and runs one command in the sandbox.",
    extension: true,
    params: lazy(() =>
      z.object({
        cwd: z.string().nullish(),
        model: z.string().nullish(),
        modelProvider: z.string().nullish(),
        networkOnly: z.boolean().nullish().describe("Check only the config and the provider."),
        thorough: z.boolean().nullish().describe("Also try a tool call, an image, the cache and a compaction."),
      }),
    ),
    result: lazy(() =>
      z.object({ ok: z.boolean().describe("False if there is a fault."), checks: z.array(DoctorCheck()) }),
    ),
  },
} satisfies Record<string, MethodSpec>;
