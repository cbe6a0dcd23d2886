import type { Participant, RequestVerdict } from "@codex/extension";
import { ModelError, type ModelEvent } from "@codex/models";
import { UserError } from "@codex/protocol";
import { turnPort } from "./turn-port.ts";
import type { RequestContext } from "./context.ts";
import { modelRequest } from "./model-request.ts";
import type { Reply } from "./reply.ts";

export type StreamEnd = Extract<ModelEvent, { type: "completed" | "failed" | "aborted" }>;

async function stream(context: RequestContext, reply: Reply): Promise<StreamEnd> {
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

/** Sends the history once and feeds the response to `reply`. */
export async function sample(context: RequestContext, reply: Reply): Promise<StreamEnd> {
  const { participants } = context;
  const answers = new Map<Participant, RequestVerdict | undefined>();
  await participants.each(async (each) => answers.set(each, await each.beforeRequest?.(turnPort(context))));
  const refusal = [...answers.values()].find((answer) => answer?.refusal !== undefined)?.refusal;
  if (refusal !== undefined) throw new UserError(refusal);
  const end = await stream(context, reply);
  const error = end.type === "failed" ? end.error.message : null;
  const usage = end.type === "completed" ? end.usage : null;
  await participants.each((each) => answers.get(each)?.onEnd?.({ status: end.type, error, usage }));
  return end;
}
