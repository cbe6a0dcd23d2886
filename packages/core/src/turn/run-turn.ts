// Runs a turn of any kind, from its task to its `endTurn` hooks.
import type { TurnError } from "@codex/protocol";
import type { ThreadSettings } from "../settings.ts";
import { turnPort } from "./turn-port.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { ThreadResources } from "./build-context.ts";
import type { TurnContext } from "./context.ts";
import { runTurnLoop } from "./turn-loop.ts";
import { turnError } from "./turn-error.ts";

/** Delays loading the login profile. A quick reply needs no shell, and a slow reply hides the profile's cost. */
const SHELL_WARM_DELAY_MS = 100;

/** The work that a turn begins with. What it throws fails the turn. */
export type Task = (turn: ActiveTurn) => Promise<void>;

export interface TurnRun {
  turn: ActiveTurn;
  task: Task;
  settings: ThreadSettings;
  allowsLoginShell: boolean;
  /** For answering messages that are still waiting when the task is done. */
  context(): Promise<TurnContext>;
  /** Nothing is awaited between the last look at the queue and this call, so no message can go unanswered. */
  end(error: TurnError | null): void;
}

export async function runTurn(
  run: TurnRun,
  { participants, services, connections, sandbox }: ThreadResources,
): Promise<void> {
  const { turn } = run;
  const port = turnPort(run);
  const hasMore = (): boolean => turn.backgroundWork !== null || (turn.hasPendingInput && !turn.signal.aborted);
  const shellTimer = setTimeout(() => run.allowsLoginShell && services.shell.warm(), SHELL_WARM_DELAY_MS);
  let error: TurnError | null = null;
  try {
    await participants.each((each) => each.beginTurn?.(port));
    await run.task(turn);
    do {
      while (hasMore()) await (turn.backgroundWork ?? runTurnLoop(await run.context()));
      // The sandbox takes back what it must before the turn's changes are recorded.
      await sandbox.release(turn.signal);
      if (turn.failure) throw turn.failure;
      await participants.each((each) => each.endTurn?.(port, turn.ended(null)));
    } while (hasMore());
  } catch (thrown) {
    error = turnError(thrown, turn.channel);
    await sandbox.release(turn.signal);
    connections.forgetProbes();
    turn.notify("error", { ...turn.ref, error, willRetry: false });
    await participants.each((each) => each.endTurn?.(port, turn.ended(error)));
    while (turn.backgroundWork) await turn.backgroundWork;
  }
  clearTimeout(shellTimer);
  run.end(error);
}
