// A provider that replays a script, for users' own tests. It is never chosen unless it is named.
import { readOptionalText } from "@codex/config";
import {
  describeIssues,
  type HistoryItem,
  type Infer,
  lazy,
  newId,
  parseJson,
  textMessage,
  tokenUsage,
} from "@codex/protocol";
import * as z from "zod";
import { localId, catchFailures } from "./decoding.ts";
import { ModelError } from "./model-error.ts";
import type { ModelConnection, ModelEvent } from "./model.ts";

const ScriptLine = lazy(() =>
  z.strictObject({
    version: z.literal(1).optional(),
    text: z.string().optional(),
    calls: z
      .array(z.strictObject({ name: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }))
      .default([]),
    error: z.string().optional(),
  }),
);
type ScriptLine = Infer<typeof ScriptLine>;

function readScript(path: string): ScriptLine[] {
  const text = readOptionalText(path);
  if (text === null) throw new ModelError(`There is no script at ${path}. Name one with -m fake/FILE.`);
  return text.split(/[\r\n]/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const json = parseJson(line.trim());
    const parsed = ScriptLine().safeParse(json);
    if (parsed.success) return [parsed.data];
    throw new ModelError(
      `${path}, line ${index + 1}: ${json === undefined ? "this is not JSON" : describeIssues(parsed.error)}.`,
    );
  });
}

function replyEvents({ text, calls, error }: ScriptLine): ModelEvent[] {
  const items: HistoryItem[] = [
    ...(text === undefined ? [] : [{ ...textMessage("assistant", text), id: localId(newId()) }]),
    ...calls.map((call) => ({
      type: "function_call" as const,
      call_id: newId(),
      name: call.name,
      arguments: JSON.stringify(call.arguments),
    })),
  ];
  const end: ModelEvent =
    error === undefined ? { type: "completed", usage: tokenUsage() } : { type: "failed", error: new ModelError(error) };
  return [...items.map((item): ModelEvent => ({ type: "item", item })), end];
}

/** The model's name is the script's path. Each request of a thread takes the next line. */
export function connectFake(): ModelConnection {
  const positions = new Map<string, number>();

  function nextReply(path: string): ModelEvent[] {
    const position = positions.get(path) ?? 0;
    const line = readScript(path)[position];
    if (!line) throw new ModelError(`The script ${path} has ${position} replies, and another was asked for.`);
    positions.set(path, position + 1);
    return replyEvents(line);
  }

  return { stream: ({ model }, signal) => catchFailures(() => nextReply(model), signal), close: () => {} };
}
