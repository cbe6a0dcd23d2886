import { planRetry } from "@codex/models";
import { requestTokens } from "../context/usage.ts";
import { runCalls } from "../tools/orchestrator.ts";
import type { StepContext } from "./context.ts";
import { Reply } from "./reply.ts";
import { waitToRetry } from "./retry-wait.ts";
import { sample, type StreamEnd } from "./sample.ts";

function countUsage(context: StepContext, end: StreamEnd): void {
  if (end.type !== "completed") return;
  const { turn, usage, profile, history } = context;
  const tokenUsage = usage.add({ usage: end.usage, price: profile.price, window: profile.contextWindow });
  // A review or a summary has a history of its own, whose size says nothing about the thread's.
  if (history === context.threadHistory) usage.calibrate(end.usage.totalTokens, requestTokens(context, history.items));
  turn.notify("thread/tokenUsage/updated", { ...turn.ref, tokenUsage });
}

/** Gets one whole reply, retrying as needed, and runs its calls. True if the model has more to do. */
export async function step(context: StepContext): Promise<boolean> {
  const { turn, settings, usage, profile } = context;
  turn.limits.beforeRequest(usage, settings.model, profile.price);
  for (let retries = 0; !turn.signal.aborted; retries++) {
    const reply = new Reply(context);
    const end = await sample(context, reply);
    if (end.type === "failed" && end.error.details.isEndless) {
      reply.abandon();
      throw end.error;
    }
    const retry = end.type === "failed" ? planRetry(end.error, retries, settings.provider) : null;
    // Discard a partial reply even when the retries are spent, since a fallback model may be asked next.
    if (retry || (end.type === "failed" && end.error.details.retry)) reply.discard();
    else reply.keep();
    countUsage(context, end);
    // Calls that arrived whole run even if the stream then broke: they are in the history, and need their results.
    await runCalls(reply.calls, context);
    if (end.type === "completed" && end.hasMore) return true;
    if (end.type !== "failed") return reply.calls.length > 0;
    if (!retry) throw end.error;
    await waitToRetry(turn, end.error, `Trying again (${retry.number} of ${retry.limit}).`, retry.delayMs);
  }
  return false;
}
