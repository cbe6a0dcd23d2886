// The turn loop.
import { textMessage } from "@codex/protocol";
import { RoomKeeper } from "../context/make-room.ts";
import { newContext } from "../prompt/context.ts";
import type { TurnContext } from "./context.ts";
import { Recovery } from "./recovery.ts";
import { step } from "./step.ts";

const INTERRUPTED_NOTE = `<turn_aborted>
The user stopped the last turn. Commands that were running may have done part of their work, so check before you repeat one.
</turn_aborted>`;

export function recordQueuedInput({ turn, history }: Pick<TurnContext, "turn" | "history">): void {
  history.settle();
  for (const { item, message } of turn.queued.splice(0)) {
    history.add(message);
    turn.requests.add(message);
    turn.addItem(item);
  }
}

/** Lets the model work on the queued messages until it stops calling tools and nothing more is queued. */
export async function converse(first: TurnContext): Promise<void> {
  const { turn, history } = first;
  const room = new RoomKeeper();
  const recovery = new Recovery(room, first);
  let context = first;
  let unfinished = true;
  for (const message of newContext(context.sections, history.items)) history.add(message);
  while (unfinished) {
    recordQueuedInput(context);
    try {
      await room.makeRoom(context);
      const calledTools = await step(context);
      room.noteProgress();
      unfinished = calledTools || turn.queued.length > 0;
    } catch (error) {
      context = await recovery.recover(error, context);
    }
    unfinished &&= !turn.signal.aborted;
  }
  if (turn.signal.aborted) history.add(textMessage("user", INTERRUPTED_NOTE));
}
