// Methods from before the protocol had families.
import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Thread } from "../thread.ts";
import type { MethodSpec } from "./spec.ts";

const ConversationSummary = lazy(() => {
  const text = z.string().nullable();
  return z.object({
    conversationId: z.string(),
    path: z.string(),
    preview: z.string(),
    timestamp: z.string(),
    updatedAt: z.string(),
    modelProvider: z.string(),
    cwd: z.string(),
    cliVersion: z.string(),
    source: Thread().shape.source,
    gitInfo: z.object({ sha: text, branch: text, origin_url: text }).nullable(),
  });
});

export const legacyMethods = {
  getConversationSummary: {
    summary: "The older form of `thread/read`, by id or by the path of a rollout in the home folder.",
    params: lazy(() => z.union([z.object({ rolloutPath: z.string() }), z.object({ conversationId: z.string() })])),
    result: lazy(() => z.object({ summary: ConversationSummary() })),
  },
  gitDiffToRemote: {
    summary: "Gives the nearest commit that a remote has, and the diff from it to the files, untracked ones included.",
    params: lazy(() => z.object({ cwd: z.string() })),
    result: lazy(() => z.object({ sha: z.string(), diff: z.string() })),
  },
} satisfies Record<string, MethodSpec>;
