import type { DecisionRecord } from "@codex/protocol";

export function decisionText({ verdict, answer, reason, outsideSandbox }: DecisionRecord): string {
  const asked = answer?.startsWith("accept") ? "Approved" : "Declined";
  const outcome = { allow: "Allowed", ask: asked, refuse: "Refused" }[verdict];
  const byWhom = answer?.endsWith("ByHook") ? " by a hook" : "";
  const where = outsideSandbox ? ", with no sandbox" : "";
  return `${outcome}${byWhom}${where}. ${reason}`;
}
