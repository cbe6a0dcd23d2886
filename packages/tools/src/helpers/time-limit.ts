import { Timeout } from "@codex/protocol";
import { ToolError } from "../tool.ts";

export class TimedOut extends ToolError {}

export interface TimeLimit {
  ms: number;
  signal?: AbortSignal | undefined;
  /** Who is waited for, as the start of a sentence. */
  who: string;
}

/**
 * Gives `work` a limited time. Rejects with `TimedOut`, or with another `ToolError` if the turn is interrupted. The
 * signal that `work` gets aborts as soon as nobody waits for it any more.
 */
export async function withTimeLimit<T>(
  { ms, signal, who }: TimeLimit,
  work: (over: AbortSignal) => Promise<T>,
): Promise<T> {
  const over = new AbortController();
  const interrupt = (): void => over.abort(new ToolError("The call was aborted by the user."));
  const timer = new Timeout(() => over.abort(new TimedOut(`${who} did not answer within ${ms / 1000} s.`)), ms);
  const givenUp = new Promise<never>((_, reject) => {
    over.signal.addEventListener("abort", () => reject(over.signal.reason));
  });
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();
  try {
    return await Promise.race([givenUp, work(over.signal)]);
  } finally {
    timer.clear();
    signal?.removeEventListener("abort", interrupt);
    over.abort();
  }
}
