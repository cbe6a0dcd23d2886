// The turn loop.
import { textMessage } from "@codex/protocol";
import { AutoCompactor } from "../context/auto-compact.ts";
import { projectCommands } from "../project/commands.ts";
import { newContext } from "../prompt/context.ts";
import { turnPort } from "./turn-port.ts";
import type { TurnContext } from "./context.ts";
import { takeMessages } from "./messages.ts";
import { Recovery } from "./recovery.ts";
import { sendBack, Supervisor } from "./supervisor.ts";

const INTERRUPTED_NOTE = `<turn_aborted>
The user stopped the last turn. Commands that were running may have done part of their work, so check before you repeat one.
</turn_aborted>`;

/** Reminds the model, once in a turn, of tests that it has not run since it edited code. */
function remindOfTests({ turn, history, settings, profile, tools, guard }: TurnContext): boolean {
  const { untestedEdits } = turn;
  if (turn.signal.aborted || untestedEdits.wasReminded || profile.traits.followsScript) return false;
  if (!untestedEdits.hasAny || !tools.registry.get("exec_command")) return false;
  const { folder, commands } = projectCommands(settings.cwd, guard.isHidden);
  const test = commands.find(({ purpose }) => purpose === "test");
  if (!test || !untestedEdits.hasAnyIn(folder)) return false;
  untestedEdits.wasReminded = true;
  sendBack(
    history,
    `You edited code and ran nothing afterwards. Run the tests that cover it (${test.command}), unless the user said not to or they cannot tell anything. Then give your whole answer again.`,
  );
  return true;
}

async function isToldToContinue(context: TurnContext): Promise<boolean> {
  const { turn, history, participants } = context;
  if (turn.signal.aborted) return false;
  const [reason] = await participants.each(
    (each) => each.beforeStop?.(turn.lastReply, turnPort(context)),
    () => true,
  );
  if (reason !== undefined) sendBack(history, reason);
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
  let supervisor = new Supervisor();
  let context = first;
  for (const message of newContext(context.sections, history.items)) history.add(message);
  let unfinished = await takeMessages(context);
  while (unfinished) {
    try {
      context = await followPermissions(context);
      await compactor.compactIfNeeded(context);
      const hasMore = await supervisor.step(context);
      compactor.noteProgress();
      if (!turn.signal.aborted) recovery.noteAccepted(context);
      unfinished = hasMore || turn.hasPendingInput || remindOfTests(context) || (await isToldToContinue(context));
    } catch (error) {
      context = await recovery.recover(error, context);
    }
    unfinished &&= !turn.signal.aborted;
    if (turn.queued.length > 0) supervisor = new Supervisor();
    if (unfinished) await takeMessages(context);
  }
  if (turn.signal.aborted) history.add(textMessage("user", INTERRUPTED_NOTE));
}
