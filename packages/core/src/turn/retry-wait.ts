import { setTimeout as sleep } from "node:timers/promises";
import type { ModelError } from "@codex/models";
import type { ActiveTurn } from "./active-turn.ts";

/** Announces a retry and waits for it, counting a long wait down. An interrupt ends the wait. */
export async function waitToRetry(turn: ActiveTurn, cause: ModelError, plan: string, delayMs: number): Promise<void> {
  const message = `${plan} ${cause.message}`;
  const error = { message, codexErrorInfo: cause.details.info, additionalDetails: null };
  turn.channel.log("warn", message);
  turn.notify("error", { ...turn.ref, error, willRetry: true });

  const total = Math.floor(delayMs / 1000);
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal: turn.signal }).catch(() => {});
  const report = (done: number): void =>
    turn.notify("turn/progress", { ...turn.ref, label: "Waiting to try again", done, total, unit: "seconds" });
  for (let done = 0; done < total && !turn.signal.aborted; done++) {
    report(done);
    await pause(1000);
  }
  if (total > 0) report(total);
  await pause(delayMs % 1000);
}
