import * as z from "zod";
import { lazy } from "../lazy.ts";
import { AcceptedTurn, Empty, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

export const threadShellMethods = {
  "thread/shellCommand": {
    summary: "Runs the user's own command with no sandbox, and shows the model its output.",
    params: lazy(() =>
      ThreadRef().extend({
        command: z.string().trim().min(1),
        timeoutMs: z.number().nonnegative().nullish().describe("By default, an hour."),
      }),
    ),
    result: AcceptedTurn,
  },
  "thread/backgroundTerminals/list": {
    summary: "Lists a thread's running commands.",
    experimental: true,
    params: lazy(() => ThreadRef().extend(PageParams().shape)),
    result: lazy(() =>
      page(
        z.object({
          itemId: z.string(),
          processId: z.string(),
          command: z.string(),
          cwd: z.string(),
          lastOutput: z.string().optional().describe("Extension. The end of what it has printed."),
          hasEnded: z.boolean().optional().describe("Extension. Only a job that it started is still running."),
        }),
      ),
    ),
  },
  "thread/backgroundTerminals/detach": {
    summary: "Stops waiting for the commands that hold up the turn. They go on in the background, with no time limit.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ itemIds: z.array(z.string()).describe("Of all that now run in the background.") })),
  },
  "thread/backgroundTerminals/terminate": {
    summary: "Ends a running command.",
    experimental: true,
    params: lazy(() => ThreadRef().extend({ processId: z.string() })),
    result: lazy(() => z.object({ terminated: z.boolean() })),
  },
  "thread/backgroundTerminals/clean": {
    summary: "Ends all of them.",
    experimental: true,
    params: ThreadRef,
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
