import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

const Place = lazy(() => z.object({ cwd: z.string(), kind: z.enum(["instructions", "hooks"]) }));

const SettingsFile = lazy(() =>
  z.object({
    scope: z.enum(["user", "project"]),
    path: z.string(),
    text: z.string().describe("Empty where there is no file yet."),
    version: z.string().describe("Changes with the text. A write takes it as `expectedVersion`."),
  }),
);
export type SettingsFile = Infer<typeof SettingsFile>;

export const settingsFileMethods = {
  "settingsFile/list": {
    summary:
      "Gives the instruction files or the hook files that hold in a folder, and the usual ones that are missing.",
    extension: true,
    queue: "settings",
    params: Place,
    result: lazy(() => z.object({ data: z.array(SettingsFile()) })),
  },
  "settingsFile/write": {
    summary:
      "Replaces one of them in one step, and keeps its line endings. It fails if the file has changed meanwhile.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      Place().extend({ path: z.string(), text: z.string().max(1_000_000), expectedVersion: z.string() }),
    ),
    result: SettingsFile,
  },
} satisfies Record<string, MethodSpec>;
