import * as z from "zod";
import { lazy } from "../lazy.ts";
import { DecisionRecord, NetworkPolicyAmendment, RuleDecision, RuleMatch } from "../policy.ts";
import { Empty, type MethodSpec, ThreadRef } from "./spec.ts";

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
  "workspace/hosts/list": {
    summary: "Lists the hosts that the user has allowed or denied for the project that `cwd` lies in.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string() })),
    result: lazy(() => z.object({ root: z.string(), data: z.array(NetworkPolicyAmendment()) })),
  },
  "workspace/hosts/remove": {
    summary: "Forgets the project's answer about a host, so that the user is asked again.",
    extension: true,
    queue: "settings",
    params: lazy(() => z.object({ cwd: z.string(), host: z.string() })),
    result: Empty,
  },
  "thread/decisions/list": {
    summary: "Lists why each of a stored thread's calls ran, was asked about or was refused.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(DecisionRecord()) })),
  },
} satisfies Record<string, MethodSpec>;
