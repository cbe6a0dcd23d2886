import { ModelError, type ModelEvent, type ModelRequest, modelTraits } from "@codex/models";
import type { TurnContext } from "./context.ts";
import type { Reply } from "./reply.ts";

export type StreamEnd = Extract<ModelEvent, { type: "completed" | "failed" | "aborted" }>;

function modelRequest({
  turn,
  config,
  settings,
  instructions,
  history,
  tools,
  outputSchema,
}: TurnContext): ModelRequest {
  const effort = settings.effort ?? undefined;
  const summary = settings.summary === "none" ? undefined : (settings.summary ?? undefined);
  return {
    model: settings.model,
    instructions,
    input: [...history.items],
    tools: tools.offered,
    webSearch: tools.webSearch,
    cacheKey: turn.ref.threadId,
    reasoning: effort || summary ? { effort, summary } : undefined,
    verbosity: config.model_verbosity,
    serviceTier: settings.serviceTier ?? undefined,
    outputSchema,
  };
}

/** Sends the history once and feeds the response to `reply`. */
export async function sample(context: TurnContext, reply: Reply): Promise<StreamEnd> {
  const { turn, connection } = context;
  for await (const event of connection.stream(modelRequest(context), turn.signal)) {
    switch (event.type) {
      case "textDelta":
        reply.addText(event);
        break;
      case "reasoningDelta":
        reply.addReasoning(event);
        break;
      case "item":
        reply.addItem(event.item);
        break;
      case "notice":
        turn.channel.warnOnce(event.message);
        break;
      case "progress": {
        const { label, done, total, unit } = event;
        turn.notify("turn/progress", { ...turn.ref, label, done, total, unit });
        break;
      }
      default:
        return event;
    }
  }
  return { type: "failed", error: new ModelError("The model's reply ended without a result.") };
}

export function countUsage({ turn, usage, config, settings }: TurnContext, end: StreamEnd): void {
  if (end.type !== "completed") return;
  const window = config.model_context_window ?? modelTraits(settings.model).contextWindow;
  turn.notify("thread/tokenUsage/updated", { ...turn.ref, tokenUsage: usage.add(end.usage, window) });
}
