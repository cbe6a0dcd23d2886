import { json } from "node:stream/consumers";
import { connect, resolveProvider } from "@codex/models";
import { type HistoryItem, textMessage } from "@codex/protocol";
import { asker, rawServer, tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withPairedCalls } from "../src/history.ts";

const image = { type: "input_image", image_url: "data:image/png;base64,AAAA" } as const;
const call_id = fc.constantFrom("a", "b", "odd:id", "");
const text = fc.constantFrom("text", "", " ");

/** Any order of any items, as crashes, other wires and other programs can leave them. */
const history = fc.array(
  fc.oneof<fc.Arbitrary<HistoryItem>[]>(
    fc.tuple(fc.constantFrom("user", "assistant", "developer"), text).map(([role, words]) => textMessage(role, words)),
    fc.constant({ type: "message", role: "user", content: [image] }),
    fc.record({
      type: fc.constant("function_call"),
      call_id,
      name: fc.constant("tool"),
      arguments: fc.constantFrom("{}", "{", "[1]"),
    }),
    fc.record({ type: fc.constant("custom_tool_call"), call_id, name: fc.constant("patch"), input: text }),
    fc.record({
      type: fc.constantFrom("function_call_output", "custom_tool_call_output"),
      call_id,
      output: fc.oneof(text, fc.constant([image])),
    }),
    fc.constantFrom(
      { type: "reasoning", summary: [], encrypted_content: "OPENAI" },
      { type: "reasoning", id: "local_1", summary: [{ type: "summary_text", text: "hm" }], signature: "ANTHROPIC" },
      { type: "reasoning", id: "local_2", summary: [], content: [{ type: "reasoning_text", text: "hm" }] },
      { type: "web_search_call" },
    ),
  ),
  { maxLength: 14 },
);

/** Returns a function that gives the body in which `wire_api` sends a history. */
async function bodySender(wire_api: string) {
  let body;
  const base_url = await rawServer(async (request, response) => {
    body = await json(request);
    response.writeHead(400).end();
  });
  const provider = resolveProvider("test", { model_providers: { test: { base_url, wire_api } } }, {});
  const ask = asker(await connect(provider, { codexHome: tempFolder(), env: {} }));
  return (input: HistoryItem[]) => ask({ input }).then(() => body);
}

const sorted = (names: unknown[]) => names.map(String).sort().join();
const count = (list: unknown[] = []) => list.length;

/** Each wire's request as a flat list, and what is wrong with it. */
const WIRES = {
  responses({ input: entries }) {
    const open = new Map();
    const faults = entries.filter((item) => {
      if (item.type.endsWith("_output"))
        return open.get(item.call_id) !== item.type.replace("_output", "") || !open.delete(item.call_id);
      return item.call_id !== undefined && open.size === open.set(item.call_id, item.type).size;
    });
    return { entries, faults: [...faults, ...open.keys()], foreign: "ANTHROPIC" };
  },
  chat({ messages: entries }) {
    let waiting = [];
    const faults = entries.filter((message, index) => {
      if (message.role === "tool")
        return count(waiting) === count((waiting = waiting.filter((id) => id !== message.tool_call_id)));
      const isUnanswered = waiting.length > 0;
      waiting = (message.tool_calls ?? []).map(({ id }) => id);
      return (
        isUnanswered || (message.role === "system" && entries.slice(0, index).some(({ role }) => role !== "system"))
      );
    });
    return { entries, faults: [...faults, ...waiting], foreign: "OPENAI|ANTHROPIC" };
  },
  ollama({ messages: entries }) {
    const names = entries.flatMap((message) => message.tool_calls?.map((call) => call.function.name) ?? []);
    const answered = entries.filter(({ role }) => role === "tool").map((message) => message.tool_name);
    const isPaired = sorted(names) === sorted(answered);
    return { entries, faults: isPaired ? [] : [names], foreign: "OPENAI|ANTHROPIC" };
  },
  anthropic({ messages, system }) {
    const idsIn = (message, type) =>
      (message?.content ?? []).filter((block) => block.type === type).map((block) => block.id ?? block.tool_use_id);
    const faults = messages.filter((message, index) => {
      const [calls, results] = [idsIn(messages[index - 1], "tool_use"), idsIn(message, "tool_result")];
      const leading = idsIn({ content: message.content.slice(0, results.length) }, "tool_result");
      const isSound =
        message.role === (index % 2 ? "assistant" : "user") &&
        message.content.every((block) => block.text?.trim() !== "");
      return !isSound || sorted(calls) !== sorted(leading) || results.length !== calls.length;
    });
    const ids = messages.flatMap((message) => idsIn(message, "tool_use"));
    const badIds = ids.filter((id, index) => !/^[\w-]+$/.test(id) || ids.indexOf(id) !== index);
    const blocks = [
      ...(system as object[]),
      ...messages.flatMap(({ role, content }) => content.map((block) => ({ role, ...block }))),
    ];
    return {
      entries: blocks.map((block) => ({ ...block, cache_control: undefined })),
      faults: [...faults, ...badIds],
      foreign: "OPENAI",
    };
  },
};

test.for(Object.keys(WIRES))("any history makes a valid %s request, which the next one extends", async (wire) => {
  const send = await bodySender(wire);
  const property = fc.asyncProperty(history, history, async (earlier, later) => {
    const first = withPairedCalls([...earlier, textMessage("user", "first")]);
    const second = withPairedCalls([...first, ...later, textMessage("user", "second")]);
    const [before, after] = [WIRES[wire](await send(first)), WIRES[wire](await send(second))];
    expect(after.faults).toEqual([]);
    expect(JSON.stringify(after.entries)).not.toMatch(new RegExp(after.foreign));
    expect(JSON.stringify(after.entries.slice(0, before.entries.length))).toBe(JSON.stringify(before.entries));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
