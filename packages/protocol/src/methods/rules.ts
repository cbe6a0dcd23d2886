import * as z from "zod";
import { lazy } from "../lazy.ts";
import { DecisionRecord, RuleDecision, RuleMatch } from "../policy.ts";
import { type MethodSpec, ThreadRef } from "./spec.ts";

export const ruleMethods = {
  "execpolicy/check": {
    summary: "Tells which rules match a command's words, and the strictest decision among them.",
    extension: true,
    params: lazy(() =>
      z.object({
        command: z.array(z.string()).min(1),
        files: z.array(z.string()).nullish().describe("By default, the rules that hold in `cwd`."),
        cwd: z.string().nullish(),
        resolveHostExecutables: z.boolean().nullish(),
      }),
    ),
    result: lazy(() =>
      z.object({
        matchedRules: z.array(z.object({ prefixRuleMatch: RuleMatch() })),
        decision: RuleDecision().optional(),
      }),
    ),
  },
  "thread/decisions/list": {
    summary: "Lists why each of a stored thread's calls ran, was asked about or was refused.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(DecisionRecord()) })),
  },
} satisfies Record<string, MethodSpec>;
