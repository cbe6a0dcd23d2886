import type { AppServerClient } from "@codex/app-server-client";
import { type Turn, UserError } from "@codex/protocol";

/** Starts a turn with `start` and waits for its end. `stop` interrupts it. */
export async function runTurn(
  client: AppServerClient,
  threadId: string,
  start: () => Promise<{ turn: Turn }>,
  stop: AbortSignal,
): Promise<Turn> {
  const ended = new Promise<Turn>((resolve) => {
    client.onNotification(({ method, params }) => {
      if (method === "turn/completed" && params.threadId === threadId) resolve(params.turn);
    });
  });
  const { turn } = await start();
  // It fails only if the turn has just ended by itself.
  const interrupt = (): void => void client.request("turn/interrupt", { threadId, turnId: turn.id }).catch(() => {});
  if (stop.aborted) interrupt();
  stop.addEventListener("abort", interrupt);
  const outcome = await Promise.race([ended, client.lost]);
  if (typeof outcome === "string") throw new UserError(outcome);
  return outcome;
}
