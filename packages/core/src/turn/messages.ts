// Gives the user's messages to the model.
import type { Verdict } from "@codex/extension";
import { BYTES_PER_TOKEN } from "../context/tokens.ts";
import type { Participants } from "../participants.ts";
import type { UserMessage } from "../prompt/user-message.ts";
import { turnPort } from "./turn-port.ts";
import { addVerdictContext, firstRefusal } from "../verdicts.ts";
import type { RequestContext } from "./context.ts";

type Recipient = Pick<RequestContext, "turn" | "history">;

export function recordMessage({ item, message }: UserMessage, { turn, history }: Recipient): void {
  turn.requests.add(history.add(message));
  turn.addItem(item);
}

/** Warns the user if an extension refused the message. */
function isRefused(verdicts: Verdict[], { turn }: Recipient): boolean {
  const refusal = firstRefusal(verdicts);
  if (refusal !== undefined) turn.channel.warn(`The message was not sent. ${refusal}`);
  return refusal !== undefined;
}

/** Records the messages that an ended turn never gave to the model, except those that an extension refuses unseen. */
export function recordUnsentMessages(recipient: Recipient, participants: Participants): void {
  recipient.history.settle();
  for (const message of recipient.turn.queued.splice(0)) {
    const verdicts = participants.collect((each) => each.onUnseenMessage?.());
    if (!isRefused(verdicts, recipient)) recordMessage(message, recipient);
  }
}

/** False if there were messages and an extension refused them all. */
export async function takeMessages(context: RequestContext): Promise<boolean> {
  const { turn, history, participants, budget } = context;
  const messages = turn.queued.splice(0);
  let taken = 0;
  for (const message of messages) {
    const verdicts = await participants.each((each) =>
      each.onMessage?.(message.item.content, turnPort(context), budget.tokens * BYTES_PER_TOKEN),
    );
    if (isRefused(verdicts, context)) continue;
    // The request comes last, where models look for it.
    addVerdictContext(verdicts, history);
    history.settle();
    recordMessage(message, context);
    taken++;
  }
  turn.hasPendingEvent = false;
  history.settle();
  return taken > 0 || messages.length === 0;
}
