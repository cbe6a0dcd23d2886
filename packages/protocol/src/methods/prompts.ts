import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

const SavedPrompt = lazy(() =>
  z.object({ name: z.string(), description: z.string(), argumentHint: z.string().nullable(), path: z.string() }),
);
export type SavedPrompt = Infer<typeof SavedPrompt>;

export const promptsMethods = {
  "prompts/list": {
    summary: "Lists the saved prompts that `/NAME` runs in a folder.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string() })),
    result: lazy(() =>
      z.object({ data: z.array(SavedPrompt()), errors: z.array(z.object({ path: z.string(), message: z.string() })) }),
    ),
  },
  "prompts/expand": {
    summary: "Turns `/NAME ARGUMENTS` into the message to send. Null if the text names no saved prompt.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string(), text: z.string() })),
    result: lazy(() => z.object({ text: z.string().nullable() })),
  },
} satisfies Record<string, MethodSpec>;
