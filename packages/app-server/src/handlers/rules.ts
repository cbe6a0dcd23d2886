import { checkFolder, loadRules, ProjectHosts, readRuleFiles } from "@codex/core";
import { matchingRules, strictest } from "@codex/policy";
import { adviceOn, UserError } from "@codex/protocol";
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

  "workspace/hosts/list"({ cwd }, { services }) {
    const hosts = new ProjectHosts(services.codexHome, checkFolder(cwd));
    return { root: hosts.root, data: hosts.list() };
  },

  async "workspace/hosts/remove"({ cwd, host }, { services }) {
    const hosts = new ProjectHosts(services.codexHome, checkFolder(cwd));
    const name = host.trim().toLowerCase();
    if (!hosts.list().some((each) => each.host === name))
      throw new UserError(`No answer about ${host} is saved for ${hosts.root}. ${adviceOn("hosts")}`);
    await hosts.set(name, null);
  },

  async "thread/decisions/list"({ threadId }, call) {
    await storedSummary(threadId, call);
    return { data: await call.services.store.decisions(threadId) };
  },
} satisfies Partial<Handlers>;
