import type { ToolUse } from "@codex/extension";
import type { Decision } from "@codex/policy";
import type { Confinement } from "@codex/protocol";
import type { Action } from "@codex/tools";
import { turnPort } from "../turn/turn-port.ts";
import type { Answer } from "./approvals.ts";
import type { CallScope } from "./call-scope.ts";
import { subjectOf } from "./refusals.ts";

export const ABORTED = "aborted: the user interrupted the turn before this call ran.";
const DECLINED = "The user declined this, so it did not run. Do not try it another way; go on without it or ask them.";

/** A call that has been prepared, with the policy's decision about it. */
export interface JudgedCall {
  use: ToolUse;
  action: Action;
  decision: Decision;
  /** What the call may read. An approval can widen it after the call has been prepared. */
  visibility: { isHidden: (path: string) => boolean };
}

interface Outcome {
  answer: Answer | "acceptedByHook" | "declinedByHook" | null;
  refusal: string | null;
}

export function confinementFor(decision: Decision, { guard }: CallScope): Confinement | null {
  return decision.verdict !== "refuse" && decision.escalated ? guard.outside : guard.confinement;
}

async function settle({ use, action, decision }: JudgedCall, context: CallScope): Promise<Outcome> {
  if (decision.verdict !== "ask")
    return { answer: null, refusal: decision.verdict === "refuse" ? decision.reason : null };
  const hookAnswers = await context.participants.each((each) => each.beforeApproval?.(use, turnPort(context)));
  const hookAnswer = hookAnswers.find(({ refusal }) => refusal !== null) ?? hookAnswers[0];
  if (hookAnswer)
    return { answer: hookAnswer.refusal === null ? "acceptedByHook" : "declinedByHook", refusal: hookAnswer.refusal };
  const answer = await context.approvals.ask(action, decision, context);
  return { answer, refusal: answer.startsWith("accept") ? null : DECLINED };
}

function approvedConfinement(
  { decision, visibility }: JudgedCall,
  answer: Outcome["answer"],
  context: CallScope,
): Confinement | null {
  if (answer === "acceptInSandbox") return context.guard.confinement;
  const keepsSandbox = answer === "accept" || answer === "acceptForSession" || answer === "acceptedByHook";
  if (decision.verdict !== "ask" || !decision.grant || !keepsSandbox) return confinementFor(decision, context);
  const widened = context.guardWith(decision.grant);
  visibility.isHidden = widened.isHidden;
  return widened.confinement;
}

/**
 * Asks for approval if needed, and records the outcome. Returns the confinement to run in, or a refusal for the model.
 */
export async function authorize(
  call: JudgedCall,
  context: CallScope,
): Promise<{ confinement: Confinement | null } | { refusal: string }> {
  const { turn, settings, guard } = context;
  const { use, decision } = call;
  const { answer, refusal } = await settle(call, context);
  const confinement = approvedConfinement(call, answer, context);
  const record = {
    callId: use.callId,
    tool: use.name,
    subject: subjectOf(use.access),
    verdict: decision.verdict,
    reason: decision.reason ?? `The approval policy is ${JSON.stringify(settings.approvalPolicy)}.`,
    answer,
    outsideSandbox: refusal === null && (confinement === null || confinement === guard.outside),
  };
  turn.recordDecision(record);
  // A question that an interrupt withdrew counts as declined, but nobody answered it.
  if (answer !== "decline" || !context.signal.aborted)
    turn.channel.announceAnswer({ ...record, subject: record.subject.replaceAll(`${settings.cwd}/`, "") });
  if (context.signal.aborted && decision.verdict !== "refuse") return { refusal: ABORTED };
  return refusal === null ? { confinement } : { refusal };
}
