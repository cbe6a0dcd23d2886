import {
  allow,
  type PolicyContext,
  type CommandRequest,
  type Decision,
  mayAskToLeaveSandbox,
  decideByApprovalPolicy,
} from "./decision.ts";
import { isAllowed, isAllowedWhole, type Objection, objectionTo, prefixToOffer } from "./rules/judge.ts";
import { destructivePart } from "./shell/destructive.ts";
import { parseScript, type Script, type Words } from "./shell/parse.ts";
import { isReadingScript, safeReadTest } from "./shell/safe-reads.ts";

const CANNOT_LEAVE =
  "The approval policy lets no command leave the sandbox. Run it without sandbox_permissions, or tell the user what you need.";

function heed({ rule, isCertain }: Objection, escalated: boolean, { approvalPolicy: policy }: PolicyContext): Decision {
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
  policyContext: PolicyContext,
): Decision | null {
  const isSpelledOut = isAllowedWhole(whole, policyContext.rules);
  const open = isSpelledOut ? [] : commands.filter(({ words }) => !isAllowed(words, policyContext.rules));
  const applies = isSpelledOut || (isPlain && open.length < commands.length);
  if (!applies || policyContext.approvalPolicy === "always") return null;
  const reason = "A rule allows it.";
  if (open.length === 0 && policyContext.rulesLiftSandbox) return { verdict: "allow", reason, escalated: true };
  const isSafeRead = safeReadTest(policyContext.confinement !== null);
  return !escalate && open.every(({ words }) => isSafeRead(words)) ? allow(reason) : null;
}

function byApprovalPolicy(
  request: CommandRequest,
  script: Script,
  escalate: boolean,
  policyContext: PolicyContext,
): Decision {
  if (escalate) return { verdict: "ask", escalated: true, reason: request.justification };
  if (isReadingScript(script, policyContext.confinement !== null)) return allow("It only reads.");
  const destructive = policyContext.approvalPolicy === "never" ? undefined : destructivePart(script);
  if (destructive === undefined) return decideByApprovalPolicy(policyContext);
  return { verdict: "ask", escalated: false, reason: `This may destroy work: ${destructive.slice(0, 200)}` };
}

export function decideCommand(request: CommandRequest, policyContext: PolicyContext): Decision {
  const script = parseScript(request.script);
  const escalate = request.escalate && policyContext.confinement !== null;
  const whole = request.shell ? [...request.shell, request.script] : [];
  const objection = objectionTo(script, whole, policyContext.rules);
  const ruled = objection
    ? heed(objection, escalate, policyContext)
    : byAllowingRules(script, whole, escalate, policyContext);
  const decision = ruled ?? byApprovalPolicy(request, script, escalate, policyContext);
  if (decision.verdict !== "ask") return decision;
  if (escalate && !mayAskToLeaveSandbox(policyContext.approvalPolicy))
    return { verdict: "refuse", reason: CANNOT_LEAVE };
  const ruleWouldHelp =
    !objection && policyContext.approvalPolicy !== "always" && (policyContext.rulesLiftSandbox || !escalate);
  return { ...decision, prefix: ruleWouldHelp ? prefixToOffer(script, policyContext.rules, request.prefixRule) : null };
}
