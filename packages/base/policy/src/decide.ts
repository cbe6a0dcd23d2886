import { canEdit } from "@codex/sandboxing";
import { decideCommand } from "./decide-command.ts";
import { decideExternal } from "./decide-external.ts";
import {
  allow,
  type PolicyContext,
  type Decision,
  mayAskToLeaveSandbox,
  type AccessRequest,
  decideByApprovalPolicy,
} from "./decision.ts";
import { parseScript } from "./shell/parse.ts";
import { isReadingScript } from "./shell/safe-reads.ts";

function decideWrite(paths: string[], policyContext: PolicyContext): Decision {
  // An edit reads its file, and whether it matched would give the content away.
  const reading = decideRead(paths, policyContext);
  if (reading.verdict === "refuse") return reading;
  const { confinement } = policyContext;
  const outside = confinement ? paths.filter((path) => !canEdit(confinement, path)) : [];
  if (!confinement || outside.length === 0) return decideByApprovalPolicy(policyContext);
  const reason = `The sandbox does not allow writing ${outside.join(", ")}.`;
  if (mayAskToLeaveSandbox(policyContext.approvalPolicy)) return { verdict: "ask", escalated: true, reason };
  const advice =
    confinement.writable.length > 0 ? `Stay within ${confinement.writable.join(", ")}, or` : "It is read-only, so";
  const wider = confinement.writable.length > 0 ? "--add-dir FOLDER" : "--sandbox workspace-write";
  const flag = policyContext.isLocked ? "" : ` They can allow it with ${wider}.`;
  return {
    verdict: "refuse",
    reason: `${reason} Nothing was changed. ${advice} tell the user what you would change.${flag}`,
  };
}

function decideRead(paths: string[], { isHidden }: PolicyContext): Decision {
  const hidden = paths.filter(isHidden);
  if (hidden.length === 0) return allow("It only reads.");
  return {
    verdict: "refuse",
    reason: `The user's settings do not allow reading ${hidden.join(", ")}. Go on without it.`,
  };
}

/** Whether a call may run as it is, needs the user's approval, or may not run. */
export function decide(request: AccessRequest, policyContext: PolicyContext): Decision {
  switch (request.kind) {
    case "none":
      return allow("It needs no access.");
    case "opaque":
      return allow("It acts through a command that was allowed, or through the client.");
    case "read":
      return decideRead(request.paths, policyContext);
    case "write":
      return decideWrite(request.paths, policyContext);
    case "external":
      return decideExternal(request, policyContext);
    case "command":
      return decideCommand(request, policyContext);
  }
}

/** Whether a call can change no file. `confinement` is what it will run in. */
export function onlyReads(request: AccessRequest, confinement: PolicyContext["confinement"]): boolean {
  if (request.kind === "external") return request.onlyReads;
  if (request.kind !== "command") return request.kind === "read" || request.kind === "none";
  if (confinement?.writable.length === 0 && !confinement.network) return true;
  return isReadingScript(parseScript(request.script), confinement !== null);
}

/** The decision about a call that would destroy something for good. `caution` says what. */
export function withCaution(
  decision: Decision,
  caution: string,
  request: AccessRequest,
  { approvalPolicy, confinement }: Pick<PolicyContext, "approvalPolicy" | "confinement">,
): Decision {
  if (decision.verdict === "ask")
    return { ...decision, caution, reason: [decision.reason, caution].filter(Boolean).join(" ") };
  // A command that is let out of the sandbox unasked has a rule of the user's behind it.
  if (decision.verdict === "refuse" || decision.escalated || onlyReads(request, confinement)) return decision;
  if (approvalPolicy !== "never") return { verdict: "ask", escalated: false, caution, reason: caution };
  // Whoever has switched off both the sandbox and the questions has said that anything may run.
  if (confinement === null) return decision;
  return { verdict: "refuse", reason: `${caution} Nobody can approve that. Leave it in place, and tell the user.` };
}
