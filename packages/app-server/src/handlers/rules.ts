import { loadRules, readRuleFiles } from "@codex/core";
import { matchingRules, strictest } from "@codex/policy";
import type { Handlers } from "../handler.ts";
import { configAt } from "./config.ts";
import { storedSummary } from "./thread-manage.ts";

export const ruleHandlers = {
  async "execpolicy/check"({ command, files, cwd, resolveHostExecutables }, { services }) {
    const rules = files ? readRuleFiles(files) : loadRules(services.codexHome, await configAt(cwd, services));
    const matches = matchingRules(rules, command, resolveHostExecutables ?? false);
    return {
      matchedRules: matches.map((prefixRuleMatch) => ({ prefixRuleMatch })),
      decision: strictest(matches.map(({ decision }) => decision)),
    };
  },

  async "thread/decisions/list"({ threadId }, call) {
    await storedSummary(threadId, call);
    return { data: await call.services.store.decisions(threadId) };
  },
} satisfies Partial<Handlers>;
