// The turn loop.
import { textMessage, textOf } from "@codex/protocol";
import { AutoCompactor } from "../context/auto-compact.ts";
import { newContext } from "../prompt/context.ts";
import { turnPort } from "./turn-port.ts";
import type { TurnContext } from "./context.ts";
import { takeMessages } from "./messages.ts";
import { Recovery } from "./recovery.ts";
import { step } from "./step.ts";

const INTERRUPTED_NOTE = `<turn_aborted>
The user stopped the last turn. Commands that were running may have done part of their work, so check before you repeat one.
</turn_aborted>`;

const EMPTY_REPLY_NOTE = `<not_done_yet>
Your reply arrived empty. Call one of your tools by its exact name, or answer in words.
</not_done_yet>`;

/** Local servers drop a call that they cannot parse, which leaves an empty reply. A small model gets one more try. */
function remindOfEmptyReply({ turn, history, budget }: TurnContext, lengthBefore: number): boolean {
  const last = history.items.at(-1);
  const wasReminded = last?.type === "message" && textOf(last.content) === EMPTY_REPLY_NOTE;
  if (!budget.isSmall || turn.signal.aborted || wasReminded || history.items.length > lengthBefore) return false;
  history.add(textMessage("user", EMPTY_REPLY_NOTE));
  return true;
}

async function isToldToContinue(context: TurnContext): Promise<boolean> {
  const { turn, history, participants } = context;
  if (turn.signal.aborted) return false;
  const reason = await participants.first((each) => each.beforeStop?.(turn.lastReply, turnPort(context)));
  if (reason !== undefined) history.add(textMessage("user", `<not_done_yet>\n${reason}\n</not_done_yet>`));
  return reason !== undefined;
}

/** The user may change the sandbox or the approval policy in mid-turn, and the model is then told. */
async function followPermissions(context: TurnContext): Promise<TurnContext> {
  const present = await context.withPresentPermissions();
  if (!present) return context;
  for (const message of newContext(present.sections, present.history.items)) present.history.add(message);
  return present;
}

/** Lets the model work on the queued messages until it stops calling tools and nothing more is queued. */
export async function runTurnLoop(first: TurnContext): Promise<void> {
  const { turn, history } = first;
  const compactor = new AutoCompactor();
  const recovery = new Recovery(compactor, first);
  let context = first;
  for (const message of newContext(context.sections, history.items)) history.add(message);
  let unfinished = await takeMessages(context);
  while (unfinished) {
    try {
      context = await followPermissions(context);
      await compactor.compactIfNeeded(context);
      const lengthBefore = history.items.length;
      const hasMore = await step(context);
      compactor.noteProgress();
      if (!turn.signal.aborted) recovery.noteAccepted(context);
      unfinished =
        hasMore ||
        turn.hasPendingInput ||
        remindOfEmptyReply(context, lengthBefore) ||
        (await isToldToContinue(context));
    } catch (error) {
      context = await recovery.recover(error, context);
    }
    unfinished &&= !turn.signal.aborted;
    if (unfinished) await takeMessages(context);
  }
  if (turn.signal.aborted) history.add(textMessage("user", INTERRUPTED_NOTE));
}
