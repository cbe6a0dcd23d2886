import { basename } from "node:path";
import { mayAskToLeaveSandbox } from "@codex/policy";
import { type Confinement, firstFew } from "@codex/protocol";
import { allowingEntries, usesRuntime } from "@codex/sandboxing";
import { takesHostAnswers } from "../policy/allowed-domains.ts";
import { ProjectHosts } from "../policy/project-hosts.ts";
import { PUBLIC_REGISTRIES } from "../policy/registries.ts";
import type { Services } from "../services.ts";
import type { ThreadSetup } from "../thread-setup.ts";

export const ENVIRONMENT_TAG = "<environment_context>";
const MAX_HOSTS = 12;
const NO_NETWORK = "Network: off.";
const MAY_ESCALATE = "Use require_escalated only for what the sandbox blocks.";
const UNATTENDED =
  "This run is unattended, and nobody will answer a question. Decide for yourself, finish, and say what you assumed.";

/** What the offer of tools depends on. */
export interface Abilities {
  canEscalate: boolean;
  canReachHosts: boolean;
}

/** Read from the text that the model is given, so that the offer agrees with it. */
export function abilitiesIn(environment: string): Abilities {
  const canEscalate = environment.includes(MAY_ESCALATE);
  return { canEscalate, canReachHosts: canEscalate || !environment.includes(NO_NETWORK) };
}

function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The hosts that need no question, in a few words. Empty if there are none. */
export function describeHosts({ allowedDomains }: Confinement, granted: Iterable<string>): string {
  const listed = allowingEntries(allowedDomains);
  if (listed.includes("*")) return "all public hosts but some";
  const hasPreset = PUBLIC_REGISTRIES.every((host) => listed.includes(host));
  const named = hasPreset
    ? ["package registries", ...listed.filter((host) => !PUBLIC_REGISTRIES.includes(host))]
    : listed;
  const hosts = [...new Set([...named, ...granted])];
  return hosts.length > 0 ? firstFew(hosts, MAX_HOSTS) : "";
}

function describeFiles(confinement: Confinement): string {
  const { writable, git } = confinement;
  if (writable.length === 0) return "read-only.";
  const opensGit = writable.some((path) => basename(path) === ".git");
  const commits =
    !opensGit && git?.folders.length
      ? " Git can commit, stash, branch, merge and rebase; its config and hooks cannot change."
      : "";
  return `you can write in ${writable.join(", ")} and in tools' caches.${commits}`;
}

function describeNetwork(setup: ThreadSetup, confinement: Confinement, codexHome: string): string {
  if (confinement.network) return "Network: on.";
  const { settings, loaded, grants } = setup;
  const takesAnswers = takesHostAnswers({ ...settings, loaded });
  if (takesAnswers && mayAskToLeaveSandbox(settings.approvalPolicy))
    return "Network: the user is asked as a command reaches a host, so just run installs and fetches.";
  const granted = takesAnswers ? [...grants.hosts, ...new ProjectHosts(codexHome, settings.cwd).allowed()] : [];
  const hosts = describeHosts(confinement, granted);
  return hosts ? `Network: only ${hosts}, through $https_proxy.` : NO_NETWORK;
}

function describeSandbox(setup: ThreadSetup, confinement: Confinement | null, codexHome: string): string[] {
  if (!confinement || (confinement.writable.includes("/") && confinement.network)) return ["Sandbox: none."];
  const hidden = confinement.hidden.includes("/") ? "Only some folders can be read." : "Home credentials are hidden.";
  const wayOut = mayAskToLeaveSandbox(setup.settings.approvalPolicy)
    ? MAY_ESCALATE
    : "Nobody can approve leaving the sandbox.";
  const jobs = usesRuntime()
    ? "Background jobs end with their command, and other commands may not reach a server."
    : "Servers and background jobs last, and later commands reach them.";
  return [
    `Sandbox: ${describeFiles(confinement)} ${hidden} ${jobs}`,
    `${describeNetwork(setup, confinement, codexHome)} ${wayOut}`,
  ];
}

/** Where the model is and what it may do there. */
export function environmentText(
  setup: ThreadSetup,
  confinement: Confinement | null,
  { shell, codexHome }: Services,
): string {
  return [
    ENVIRONMENT_TAG,
    `Working folder: ${setup.settings.cwd}`,
    `Shell: ${basename(shell.shell)}`,
    `System: ${process.platform}`,
    `Date: ${localDate()}`,
    ...describeSandbox(setup, confinement, codexHome),
    ...(setup.settings.attendedPolicy ? [UNATTENDED] : []),
    "</environment_context>",
  ].join("\n");
}
