import { adviceOn } from "@codex/protocol";
import { allow, type PolicyContext, type Decision, type ExternalRequest, mayAskToLeaveSandbox } from "./decision.ts";

export function decideExternal({ onlyReads, needs }: ExternalRequest, policyContext: PolicyContext): Decision {
  const { approvalPolicy: policy, confinement, isLocked } = policyContext;
  if (isLocked && !onlyReads)
    return { verdict: "refuse", reason: "This may change things, and now you can only read." };
  if (needs === "fullAccess" && confinement) {
    const reason = "It acts outside the sandbox.";
    if (mayAskToLeaveSandbox(policy)) return { verdict: "ask", escalated: true, reason };
    return {
      verdict: "refuse",
      reason: `${reason} That needs an approval, ${adviceOn("approval")}`,
    };
  }
  if (needs === "approval") {
    if (policy !== "never") return { verdict: "ask", escalated: false, reason: null };
    return { verdict: "refuse", reason: "This tool needs the user's approval, and nobody can give it." };
  }
  const asks = !onlyReads && (policy === "always" || (policy === "untrusted" && needs !== "nothing"));
  return asks
    ? { verdict: "ask", escalated: false, reason: null }
    : allow(onlyReads ? "It only reads." : "The user set this tool up.");
}
