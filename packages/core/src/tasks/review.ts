import { isRecord, newId, parseEmbeddedJson, ReviewOutput, reviewText, textMessage, UserError } from "@codex/protocol";
import { History } from "../history.ts";
import { SNAPSHOT_TAG } from "../project/snapshot.ts";
import { newContext } from "../prompt/context.ts";
import type { StepContext } from "../turn/context.ts";
import { Supervisor } from "../turn/supervisor.ts";
import reviewPrompt from "./review-prompt.md";
import type { ReviewRequest } from "./review-request.ts";

/** A model may answer in prose alone. Nothing that it said is dropped. */
function parseReview(text: string): ReviewOutput {
  // Silence must not read as a clean review.
  if (text.trim() === "") throw new UserError("The model ended the review without a verdict. Run it again.");
  const json = parseEmbeddedJson(text);
  const parsed = isRecord(json) ? ReviewOutput().safeParse(json).data : undefined;
  return parsed ?? ReviewOutput().parse({ findings: [], overall_explanation: text });
}

/** The reviewer starts afresh: one that had watched the change being made would share its author's blind spots. */
async function runReviewer(context: StepContext, prompt: string): Promise<ReviewOutput | null> {
  // The picture of the project may be older than the change.
  const sections = context.sections.filter(({ marker }) => !marker.startsWith(SNAPSHOT_TAG));
  const history = new History(newContext(sections, []), null, context.secrets);
  history.add(textMessage("user", prompt));
  const reviewer = { ...context, history, instructions: reviewPrompt.trim(), messageView: null };
  const supervisor = new Supervisor();
  let start: number;
  do start = history.items.length;
  while (await supervisor.step(reviewer));
  return context.turn.signal.aborted ? null : parseReview(history.lastReply(start));
}

export async function review(context: StepContext, { target, hint, prompt }: ReviewRequest): Promise<void> {
  const { turn, history } = context;
  let output: ReviewOutput | null = null;
  turn.addItem({ type: "enteredReviewMode", id: newId(), review: hint, target });
  try {
    output = await runReviewer(context, prompt);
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
