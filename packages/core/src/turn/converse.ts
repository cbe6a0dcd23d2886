// The turn loop.
import { planRetry } from "@codex/models";
import { textMessage } from "@codex/protocol";
import { newContext } from "../prompt/context.ts";
import { runCalls } from "../tools/orchestrator.ts";
import type { TurnContext } from "./context.ts";
import { Reply } from "./reply.ts";
import { waitToRetry } from "./retry-wait.ts";
import { countUsage, sample } from "./sample.ts";

const INTERRUPTED_NOTE = `<turn_aborted>
The user stopped the last turn. Commands that were running may have done part of their work, so check before you repeat one.
</turn_aborted>`;

export function recordQueuedInput({ turn, history }: Pick<TurnContext, "turn" | "history">): void {
  history.settle();
  for (const { item, message } of turn.queued.splice(0)) {
    history.add(message);
    turn.addItem(item);
  }
}

/** Gets one whole reply, retrying as needed, and runs its calls. True if the model has more to do. */
export async function step(context: TurnContext): Promise<boolean> {
  const { turn, settings } = context;
  for (let retries = 0; !turn.signal.aborted; retries++) {
    const reply = new Reply(context);
    const end = await sample(context, reply);
    const retry = end.type === "failed" ? planRetry(end.error, retries, settings.provider) : null;
    if (retry) reply.discard();
    else reply.keep();
    countUsage(context, end);
    // Calls that arrived whole run even if the stream then broke: they are in the history, and need their results.
    await runCalls(reply.calls, context);
    if (end.type !== "failed") return reply.calls.length > 0;
    if (!retry) throw end.error;
    await waitToRetry(turn, end.error, retry);
  }
  return false;
}

/** Lets the model work on the queued messages until it stops calling tools and nothing more is queued. */
export async function converse(context: TurnContext): Promise<void> {
  const { turn, history, sections } = context;
  for (const message of newContext(sections, history.items)) history.add(message);
  let unfinished = true;
  while (unfinished) {
    recordQueuedInput(context);
    const calledTools = await step(context);
    unfinished = !turn.signal.aborted && (calledTools || turn.queued.length > 0);
  }
  if (turn.signal.aborted) history.add(textMessage("user", INTERRUPTED_NOTE));
}
