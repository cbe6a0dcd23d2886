import { canEdit } from "@codex/sandboxing";
import { decideCommand } from "./decide-command.ts";
import { decideExternal } from "./decide-external.ts";
import { allow, type Bounds, type Decision, mayAskToLeaveSandbox, type Wish, withinBounds } from "./decision.ts";
import { parseScript } from "./shell/parse.ts";
import { isReadingScript } from "./shell/safe-reads.ts";

function decideWrite(paths: string[], bounds: Bounds): Decision {
  // An edit reads its file, and whether it matched would give the content away.
  const reading = decideRead(paths, bounds);
  if (reading.verdict === "refuse") return reading;
  const { confinement } = bounds;
  const outside = confinement ? paths.filter((path) => !canEdit(confinement, path)) : [];
  if (!confinement || outside.length === 0) return withinBounds(bounds);
  const reason = `The sandbox does not allow writing ${outside.join(", ")}.`;
  if (mayAskToLeaveSandbox(bounds.approvalPolicy)) return { verdict: "ask", escalated: true, reason };
  const advice =
    confinement.writable.length > 0 ? `Stay within ${confinement.writable.join(", ")}, or` : "It is read-only, so";
  const wider = confinement.writable.length > 0 ? "--add-dir FOLDER" : "--sandbox workspace-write";
  const flag = bounds.isLocked ? "" : ` They can allow it with ${wider}.`;
  return {
    verdict: "refuse",
    reason: `${reason} Nothing was changed. ${advice} tell the user what you would change.${flag}`,
  };
}

function decideRead(paths: string[], { isHidden }: Bounds): Decision {
  const hidden = paths.filter(isHidden);
  if (hidden.length === 0) return allow("It only reads.");
  return {
    verdict: "refuse",
    reason: `The user's settings do not allow reading ${hidden.join(", ")}. Go on without it.`,
  };
}

/** Whether a call may run as it is, needs the user's approval, or may not run. */
export function decide(wish: Wish, bounds: Bounds): Decision {
  switch (wish.kind) {
    case "none":
      return allow("It needs no access.");
    case "opaque":
      return allow("It acts through a command that was allowed, or through the client.");
    case "read":
      return decideRead(wish.paths, bounds);
    case "write":
      return decideWrite(wish.paths, bounds);
    case "external":
      return decideExternal(wish, bounds);
    case "command":
      return decideCommand(wish, bounds);
  }
}

/** Whether a call can change no file. `confinement` is what it will run in. */
export function onlyReads(wish: Wish, confinement: Bounds["confinement"]): boolean {
  if (wish.kind === "external") return wish.onlyReads;
  if (wish.kind !== "command") return wish.kind === "read" || wish.kind === "none";
  if (confinement?.writable.length === 0 && !confinement.network) return true;
  return isReadingScript(parseScript(wish.script), confinement !== null);
}

/** The decision about a call that would destroy something for good. `caution` says what. */
export function withCaution(
  decision: Decision,
  caution: string,
  wish: Wish,
  { approvalPolicy, confinement }: Pick<Bounds, "approvalPolicy" | "confinement">,
): Decision {
  if (decision.verdict === "ask") return { ...decision, reason: [decision.reason, caution].filter(Boolean).join(" ") };
  // A command that is let out of the sandbox unasked has a rule of the user's behind it.
  if (decision.verdict === "refuse" || decision.escalated || onlyReads(wish, confinement)) return decision;
  if (approvalPolicy !== "never") return { verdict: "ask", escalated: false, reason: caution };
  // Whoever has switched off both the sandbox and the questions has said that anything may run.
  if (confinement === null) return decision;
  return { verdict: "refuse", reason: `${caution} Nobody can approve that. Leave it in place, and tell the user.` };
}
