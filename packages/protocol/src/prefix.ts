// What a thread's requests begin with, and how the tools that a model can call follow from that and the history.
import * as z from "zod";
import { type HistoryItem, ToolSpec } from "./history.ts";
import { type Infer, lazy } from "./lazy.ts";

export const RequestPrefix = lazy(() =>
  z.object({
    /** Names the model, and each setting that needs a prefix of its own. */
    key: z.string(),
    /** The id of the thread that first sent it. A fork keeps that id, and so reaches the same cache. */
    cacheKey: z.string(),
    instructions: z.string(),
    tools: z.array(ToolSpec()),
  }),
);
/** What comes before the history in a request. */
export type RequestPrefix = Infer<typeof RequestPrefix>;

/** `listed` after the definitions and withdrawals in `history`. A request that lists no tool allows no call. */
export function callableTools(listed: readonly ToolSpec[], history: readonly HistoryItem[]): ToolSpec[] {
  const tools = new Map(listed.map((spec) => [spec.name, spec]));
  for (const item of listed.length > 0 ? history : []) {
    if (item.type !== "message") continue;
    for (const spec of item.tools ?? []) tools.set(spec.name, spec);
    for (const name of item.withdrawn_tools ?? []) tools.delete(name);
  }
  return [...tools.values()];
}
