import { type Turn, UserError } from "@codex/protocol";
import type { AppServerClient } from "./client.ts";

/** Starts a turn with `start` and waits for its end. `stop` interrupts it. */
export async function runTurn(
  client: AppServerClient,
  threadId: string,
  start: () => Promise<{ turn: Turn }>,
  stop: AbortSignal,
): Promise<Turn> {
  // An earlier turn may end first, and over a socket this one may end before `start` has resolved.
  const ended = new Map<string, Turn>();
  let onEnd = (): void => {};
  const stopListening = client.onNotification(({ method, params }) => {
    if (method !== "turn/completed" || params.threadId !== threadId) return;
    ended.set(params.turn.id, params.turn);
    onEnd();
  });
  let interrupt = (): void => {};
  try {
    const { id: turnId } = (await start()).turn;
    // It fails only if the turn has just ended by itself.
    interrupt = () => void client.request("turn/interrupt", { threadId, turnId }).catch(() => {});
    if (stop.aborted) interrupt();
    stop.addEventListener("abort", interrupt);
    return await new Promise<Turn>((resolve, reject) => {
      onEnd = () => {
        const turn = ended.get(turnId);
        if (turn) resolve(turn);
      };
      onEnd();
      void client.lost.then((reason) => reject(new UserError(reason)));
    });
  } finally {
    stopListening();
    stop.removeEventListener("abort", interrupt);
  }
}
