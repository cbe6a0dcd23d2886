import { basename } from "node:path";
import { mayAskToLeaveSandbox } from "@codex/policy";
import type { Confinement } from "@codex/protocol";
import type { ThreadSettings } from "../settings.ts";

export const ENVIRONMENT_TAG = "<environment_context>";

function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function describeSandbox({ approvalPolicy }: ThreadSettings, confinement: Confinement | null): string[] {
  if (!confinement || confinement.writable.includes("/")) return ["Sandbox: none."];
  const { writable, network, allowedDomains } = confinement;
  const limited = allowedDomains ? `only to ${allowedDomains.join(", ")}, through $https_proxy` : "off";
  const files = writable.length > 0 ? `you can write only in ${writable.join(", ")} (not .git or .codex)` : "read-only";
  const wayOut = mayAskToLeaveSandbox(approvalPolicy)
    ? "If a needed command is blocked, run it again with sandbox_permissions set to require_escalated."
    : "Nobody can approve leaving it.";
  return [`Sandbox: ${files}; network ${network ? "on" : limited}. ${wayOut}`];
}

/** Where the model is and what it may do there. */
export function environmentText(settings: ThreadSettings, confinement: Confinement | null, shell: string): string {
  return [
    ENVIRONMENT_TAG,
    `Working folder: ${settings.cwd}`,
    `Shell: ${basename(shell)}`,
    `System: ${process.platform}`,
    `Date: ${localDate()}`,
    ...describeSandbox(settings, confinement),
    "</environment_context>",
  ].join("\n");
}
