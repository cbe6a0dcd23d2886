import { allow, type Bounds, type CommandWish, type Decision, mayAskToLeaveSandbox, withinBounds } from "./decision.ts";
import { isAllowed, isAllowedWhole, type Objection, objectionTo, prefixToOffer } from "./rules/judge.ts";
import { destructivePart } from "./shell/destructive.ts";
import { parseScript, type Script, type Words } from "./shell/parse.ts";
import { isReadingScript, safeReadTest } from "./shell/safe-reads.ts";

const CANNOT_LEAVE =
  "The approval policy lets no command leave the sandbox. Run it without sandbox_permissions, or tell the user what you need.";

function heed({ rule, isCertain }: Objection, escalated: boolean, { approvalPolicy: policy }: Bounds): Decision {
  const words = rule.pattern.map((spellings) => spellings.join("|")).join(" ");
  const why = rule.justification ? `: ${rule.justification}` : ".";
  if (isCertain && rule.decision === "forbidden")
    return { verdict: "refuse", reason: `A rule forbids "${words}"${why}` };
  const reason = isCertain
    ? `A rule asks before "${words}"${why}`
    : `It might run "${words}", which a rule restricts${why}`;
  const mayAsk = typeof policy === "string" ? policy !== "never" : policy.granular.rules;
  return mayAsk
    ? { verdict: "ask", escalated, reason }
    : { verdict: "refuse", reason: `${reason} Nobody can approve it.` };
}

/** A safe read beside an allowed command needs no question, but is no reason to leave the sandbox. */
function byAllowingRules(
  { commands, isPlain }: Script,
  whole: Words,
  escalate: boolean,
  bounds: Bounds,
): Decision | null {
  const isSpelledOut = isAllowedWhole(whole, bounds.rules);
  const open = isSpelledOut ? [] : commands.filter(({ words }) => !isAllowed(words, bounds.rules));
  const applies = isSpelledOut || (isPlain && open.length < commands.length);
  if (!applies || bounds.approvalPolicy === "always") return null;
  const reason = "A rule allows it.";
  if (open.length === 0 && bounds.rulesLiftSandbox) return { verdict: "allow", reason, escalated: true };
  const isSafeRead = safeReadTest(bounds.confinement !== null);
  return !escalate && open.every(({ words }) => isSafeRead(words)) ? allow(reason) : null;
}

function byApprovalPolicy(wish: CommandWish, script: Script, escalate: boolean, bounds: Bounds): Decision {
  if (escalate) return { verdict: "ask", escalated: true, reason: wish.justification };
  if (isReadingScript(script, bounds.confinement !== null)) return allow("It only reads.");
  const destructive = bounds.approvalPolicy === "never" ? undefined : destructivePart(script);
  if (destructive === undefined) return withinBounds(bounds);
  return { verdict: "ask", escalated: false, reason: `This may destroy work: ${destructive.slice(0, 200)}` };
}

export function decideCommand(wish: CommandWish, bounds: Bounds): Decision {
  const script = parseScript(wish.script);
  const escalate = wish.escalate && bounds.confinement !== null;
  const whole = wish.shell ? [...wish.shell, wish.script] : [];
  const objection = objectionTo(script, whole, bounds.rules);
  const ruled = objection ? heed(objection, escalate, bounds) : byAllowingRules(script, whole, escalate, bounds);
  const decision = ruled ?? byApprovalPolicy(wish, script, escalate, bounds);
  if (decision.verdict !== "ask") return decision;
  if (escalate && !mayAskToLeaveSandbox(bounds.approvalPolicy)) return { verdict: "refuse", reason: CANNOT_LEAVE };
  const ruleWouldHelp = !objection && bounds.approvalPolicy !== "always" && (bounds.rulesLiftSandbox || !escalate);
  return { ...decision, prefix: ruleWouldHelp ? prefixToOffer(script, bounds.rules, wish.prefixRule) : null };
}
