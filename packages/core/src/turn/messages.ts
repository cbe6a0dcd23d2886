// Gives the user's messages to the model.
import type { Verdict } from "@codex/extension";
import { inputText } from "@codex/protocol";
import { BYTES_PER_TOKEN } from "../context/tokens.ts";
import type { Participants } from "../participants.ts";
import { readAttachments } from "../prompt/attachments.ts";
import type { UserMessage } from "../prompt/user-message.ts";
import { turnPort } from "./turn-port.ts";
import { addVerdictContext, firstRefusal } from "../verdicts.ts";
import type { RequestContext, StepContext } from "./context.ts";

const ATTACHED_SHARE_OF_BUDGET = 0.25;

type Recipient = Pick<RequestContext, "turn" | "history">;

export function recordMessage({ item, message }: UserMessage, { turn, history }: Recipient): void {
  turn.requests.add(history.add(message));
  turn.addItem(item);
}

/** The files are items of their own, so that compaction need not keep them with the user's words. */
function recordWithFiles(message: UserMessage, context: StepContext): void {
  const { turn, history, secrets, settings, guard, budget } = context;
  const room = budget.tokens * BYTES_PER_TOKEN * ATTACHED_SHARE_OF_BUDGET;
  const source = { cwd: settings.cwd, isHidden: guard.isHidden, room };
  const { attached, problems } = readAttachments(inputText(message.item.content), source);
  for (const each of attached) {
    secrets.noteCommand(each.realPath);
    history.add(each.message);
  }
  recordMessage(message, context);
  if (attached.length > 0) turn.notify("turn/files/attached", { ...turn.ref, files: attached.map(({ file }) => file) });
  for (const problem of problems) turn.channel.warn(problem);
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
export async function takeMessages(context: StepContext): Promise<boolean> {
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
    if (message.attachesFiles) recordWithFiles(message, context);
    else recordMessage(message, context);
    taken++;
  }
  turn.hasPendingEvent = false;
  history.settle();
  return taken > 0 || messages.length === 0;
}
