import { isRecord, newId, parseEmbeddedJson, ReviewOutput, reviewText, textMessage, UserError } from "@codex/protocol";
import { History } from "../history.ts";
import { SNAPSHOT_TAG } from "../project/snapshot.ts";
import { newContext } from "../prompt/context.ts";
import type { StepContext } from "../turn/context.ts";
import { Supervisor } from "../turn/supervisor.ts";
import reviewPrompt from "./review-prompt.md";
import type { ReviewRequest } from "./review-request.ts";

const ASK_AGAIN = "Give that review again as the JSON object that your instructions describe, and nothing else.";

/** Models also write "P1" or "1", or put the priority only in the title. A build may be gated on it. */
function withPriority(finding: unknown): unknown {
  if (!isRecord(finding)) return finding;
  const { priority, title } = finding;
  const digit = /^"?P?(\d)/i.exec(JSON.stringify(priority ?? null)) ?? /^\[P(\d)\]/.exec(String(title));
  return { ...finding, priority: digit ? Math.min(Number(digit[1]), 3) : undefined };
}

/** Undefined for an answer in prose. */
function parseReview(text: string): ReviewOutput | undefined {
  // Silence must not read as a clean review.
  if (text.trim() === "") throw new UserError("The model ended the review without a verdict. Run it again.");
  const json = parseEmbeddedJson(text);
  if (!isRecord(json) || !Array.isArray(json.findings)) return undefined;
  return ReviewOutput().safeParse({ ...json, findings: json.findings.map(withPriority) }).data;
}

/** The reviewer starts afresh: one that had watched the change being made would share its author's blind spots. */
async function runReviewer(context: StepContext, prompt: string, needsFindings: boolean): Promise<ReviewOutput | null> {
  // The picture of the project may be older than the change.
  const sections = context.sections.filter(
    ({ marker, extendsBasePrompt }) => !extendsBasePrompt && !marker.startsWith(SNAPSHOT_TAG),
  );
  const history = new History({ history: newContext(sections, []) }, null, context.secrets);
  const reviewer = { ...context, history, instructions: reviewPrompt.trim(), messageView: null };
  const supervisor = new Supervisor();
  for (const message of [prompt, ASK_AGAIN]) {
    history.add(textMessage("user", message));
    let start: number;
    do start = history.items.length;
    while (await supervisor.step(reviewer));
    if (context.turn.signal.aborted) return null;
    const reply = history.lastReply(start);
    const output = parseReview(reply);
    if (output) return output;
    // A person can read prose, so nothing of it is dropped. To a program it would look like a clean review.
    if (!needsFindings) return ReviewOutput().parse({ findings: [], overall_explanation: reply });
  }
  throw new UserError("The model did not give its findings as data. Run it again, or set another review_model.");
}

export async function review(
  context: StepContext,
  { target, hint, prompt }: ReviewRequest,
  needsFindings: boolean,
): Promise<void> {
  const { turn, history } = context;
  let output: ReviewOutput | null = null;
  turn.addItem({ type: "enteredReviewMode", id: newId(), review: hint, target });
  try {
    output = await runReviewer(context, prompt, needsFindings);
  } finally {
    turn.addItem({ type: "exitedReviewMode", id: newId(), review: reviewText(output), output });
  }
  if (!output) return;
  // The thread's own model gets the findings, so that "fix the second one" works.
  const text = reviewText(output);
  for (const message of newContext(context.sections, history.items)) history.add(message);
  history.add(textMessage("user", `<user_action>\nThe user asked for a review of: ${hint}\n</user_action>`));
  history.add(textMessage("assistant", text));
  turn.addItem({ type: "agentMessage", id: newId(), text, phase: "final_answer" });
}
