import { type HistoryItem, isToolCall, isToolOutput, textMessage } from "@codex/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withPairedCalls } from "../src/history.ts";

const callId = fc.constantFrom("a", "b", "c");
const history = fc.array(
  fc.oneof<fc.Arbitrary<HistoryItem>[]>(
    fc.constantFrom("user", "assistant").map((role) => textMessage(role, "text")),
    callId.map((call_id) => ({ type: "function_call", call_id, name: "tool", arguments: "{}" })),
    callId.map((call_id) => ({ type: "function_call_output", call_id, output: "result" })),
  ),
  { maxLength: 30 },
);

test("after repair each call has one result before the user speaks, and nothing else has changed", () => {
  const property = fc.property(history, (items) => {
    const repaired = withPairedCalls(items);
    const open = new Set<string>();
    const faults = repaired.filter((item) => {
      if (isToolCall(item)) return open.size === open.add(item.call_id).size;
      if (isToolOutput(item)) return !open.delete(item.call_id);
      return item.type === "message" && item.role === "user" && open.size > 0;
    });
    expect([faults, [...open]]).toEqual([[], []]);
    expect(repaired.filter((item) => !isToolOutput(item))).toEqual(items.filter((item) => !isToolOutput(item)));
    expect(withPairedCalls(repaired)).toEqual(repaired);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
