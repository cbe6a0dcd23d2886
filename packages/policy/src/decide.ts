import type { AskForApproval, Confinement } from "@codex/protocol";
import { canRead, canWrite } from "@codex/sandboxing";

/** What a call wants to do. Paths are absolute, with symbolic links resolved. */
export type Wish =
  | { kind: "none" }
  | { kind: "read" | "write"; paths: string[] }
  | { kind: "command"; escalate: boolean; justification: string | null };

export interface Bounds {
  approvalPolicy: AskForApproval;
  /** Null where the user chose to have no sandbox. */
  confinement: Confinement | null;
}

export type Decision =
  | { verdict: "allow" }
  /** Once approved, the call runs in the sandbox, or outside it if `escalated`. */
  | { verdict: "ask"; escalated: boolean; reason: string | null }
  /** `reason` is for the model. */
  | { verdict: "refuse"; reason: string };

const ALLOW: Decision = { verdict: "allow" };

export function mayAskToLeaveSandbox(policy: AskForApproval): boolean {
  return typeof policy === "string" ? policy !== "never" : policy.granular.sandbox_approval;
}

function withinBounds({ approvalPolicy }: Bounds): Decision {
  return approvalPolicy === "untrusted" ? { verdict: "ask", escalated: false, reason: null } : ALLOW;
}

function decideWrite(paths: string[], bounds: Bounds): Decision {
  // An edit reads its file, and whether it matched would give the content away.
  const reading = decideRead(paths, bounds);
  if (reading.verdict === "refuse") return reading;
  const { confinement } = bounds;
  const outside = confinement ? paths.filter((path) => !canWrite(confinement, path)) : [];
  if (!confinement || outside.length === 0) return withinBounds(bounds);
  const reason = `The sandbox does not allow writing ${outside.join(", ")}.`;
  if (mayAskToLeaveSandbox(bounds.approvalPolicy)) return { verdict: "ask", escalated: true, reason };
  const advice =
    confinement.writable.length > 0 ? `Stay within ${confinement.writable.join(", ")}, or` : "It is read-only, so";
  return { verdict: "refuse", reason: `${reason} Nothing was changed. ${advice} tell the user what you would change.` };
}

function decideRead(paths: string[], { confinement }: Bounds): Decision {
  const hidden = confinement ? paths.filter((path) => !canRead(confinement, path)) : [];
  if (hidden.length === 0) return ALLOW;
  return { verdict: "refuse", reason: `The sandbox does not allow reading ${hidden.join(", ")}. Go on without it.` };
}

/** Whether a call may run as it is, needs the user's approval, or may not run. */
export function decide(wish: Wish, bounds: Bounds): Decision {
  switch (wish.kind) {
    case "none":
      return ALLOW;
    case "read":
      return decideRead(wish.paths, bounds);
    case "write":
      return decideWrite(wish.paths, bounds);
    case "command":
      if (!wish.escalate || !bounds.confinement) return withinBounds(bounds);
      if (mayAskToLeaveSandbox(bounds.approvalPolicy))
        return { verdict: "ask", escalated: true, reason: wish.justification };
      return {
        verdict: "refuse",
        reason:
          "The approval policy lets no command leave the sandbox. Run it without sandbox_permissions, or tell the user what you need.",
      };
  }
}

/** Whether an allowed call can change nothing, so that it may run beside others like it. */
export function onlyReads(wish: Wish, { confinement }: Bounds): boolean {
  if (wish.kind !== "command") return wish.kind === "read";
  return !wish.escalate && confinement?.writable.length === 0 && !confinement.network;
}
