import type { Rules } from "@codex/policy";
import type { GuardSources } from "./guard.ts";

/** Undefined where no host is singled out. The proxy knows only allowed hosts, so denying one turns it on too. */
export function allowedDomains({ sandbox, profile, loaded }: GuardSources, rules: Rules): string[] | undefined {
  const configured = profile ? undefined : loaded.config.sandbox_workspace_write?.allowed_domains;
  const profileHosts = Object.entries(profile?.network ? profile.hosts : {});
  const own = profileHosts.map(([host, access]) => ({ host, isAllowed: access === "allow" }));
  const hasNetwork = "networkAccess" in sandbox && sandbox.networkAccess === true;
  const rulesDenySome = hasNetwork && rules.hosts.some(({ isAllowed }) => !isAllowed);
  const usesProxy = configured !== undefined || own.length > 0 || rulesDenySome;
  const hosts = usesProxy ? [...own, ...rules.hosts] : [];
  if (hosts.length === 0) return configured;
  const isOpen = !configured && own.every(({ isAllowed }) => !isAllowed);
  return [
    ...(isOpen ? ["*"] : (configured ?? [])),
    ...hosts.map(({ host, isAllowed }) => (isAllowed ? host : `!${host}`)),
  ];
}
