import { planRetry } from "@codex/models";
import { isToolCall, toolOutput } from "@codex/protocol";
import { keepPrefix } from "../prompt/prefix.ts";
import { runCalls } from "../tools/orchestrator.ts";
import type { StepContext } from "./context.ts";
import { countUsage } from "./count-usage.ts";
import { Reply } from "./reply.ts";
import { waitToRetry } from "./retry-wait.ts";
import { sample } from "./sample.ts";

const CUT_CALL = "Not run: this call was cut off at the output limit. Do it in several smaller calls.";

/** Gets one whole reply, retrying as needed, and runs its calls. True if the model has more to do. */
export async function step(context: StepContext): Promise<boolean> {
  const { turn, config, settings, usage, profile, history } = context;
  turn.limits.beforeRequest(usage, settings.model, profile.price);
  for (let retries = 0; !turn.signal.aborted; retries++) {
    keepPrefix(context);
    history.explainLateMasks();
    const sentItems = history.items.length;
    const reply = new Reply(context);
    const end = await sample(context, reply);
    const error = end.type === "failed" ? end.error : null;
    const retry = error && planRetry(error, retries, settings.provider, Boolean(config.fallback_models?.length));
    if (error?.details.isEndless) reply.abandon("the reply was too long");
    else if (error?.details.isRefusal) reply.abandon("the provider withheld the reply");
    // Discard a partial reply even when the retries are spent, since a fallback model may be asked next.
    else if (error?.details.retry) reply.discard();
    else reply.keep();
    if (end.type !== "aborted" && end.usage) countUsage(context, { usage: end.usage, costUsd: end.costUsd }, sentItems);
    const last = history.items.at(-1);
    const cutCall = error?.details.isCut && last && isToolCall(last) ? reply.calls.pop() : undefined;
    // Calls that arrived whole run even if the stream then broke: they are in the history, and need their results.
    await runCalls(reply.calls, context);
    if (cutCall) history.add(toolOutput(cutCall, CUT_CALL));
    if (!error) return reply.calls.length > 0 || (end.type === "completed" && end.hasMore === true);
    if (!retry) throw error;
    await waitToRetry(turn, error, `Trying again (${retry.number} of ${retry.limit}).`, retry.delayMs);
  }
  return false;
}
