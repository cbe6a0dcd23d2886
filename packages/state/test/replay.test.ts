import { textMessage, textOf } from "@codex/protocol";
import { expect, test } from "vitest";
import { Replay } from "../src/rollout/replay.ts";

const item = (payload) => ({ type: "response_item", payload });
const event = (type, more = {}) => ({ type: "event_msg", payload: { type, ...more } });
const compacted = (payload) => ({ type: "compacted", payload });
const user = (text) => textMessage("user", text);
const oldTurn = (n) => [
  item(user(`ask ${n}`)),
  event("user_message", { message: `ask ${n}` }),
  item(textMessage("assistant", `reply ${n}`)),
];
const turn = (n) => [event("task_started", { turn_id: `${n}` }), ...oldTurn(n)];
const rollBack = (count) => event("thread_rolled_back", { num_turns: count });

function historyOf(...records) {
  const replay = new Replay({ turns: false });
  for (const record of records.flat()) replay.read(record);
  return replay.history;
}
const said = (...records) =>
  historyOf(...records)
    .map((each) => (each.type === "message" ? textOf(each.content) : each.type))
    .join();

test("a compaction that stored only its summary keeps the user's messages", () => {
  const records = [oldTurn(1), compacted({ message: "first" }), oldTurn(2), compacted({ message: "second" })];
  expect(said(...records)).toBe("ask 1,ask 2,second");
  expect(said(item(user("x".repeat(80_000))), ...records)).toBe("ask 1,ask 2,second");
});

test.each([oldTurn, turn])("turns that were rolled back are gone, also across a compaction (%#)", (each) => {
  expect(said(each(1), each(2), rollBack(1), each(3))).toBe("ask 1,reply 1,ask 3,reply 3");
  const summary = compacted({ replacement_history: [user("summary")] });
  expect(said(each(1), each(2), summary, each(3), rollBack(1))).toBe("summary");
  expect(said(each(1), each(2), summary, each(3), rollBack(2))).toBe("ask 1,reply 1");
});

test("what only Codex CLI can send takes nothing else with it", () => {
  const text = { type: "input_text", text: "kept" };
  const history = historyOf(
    compacted({ replacement_history: [{ type: "compaction_summary", encrypted_content: "E" }] }),
    item({ type: "message", role: "user", content: [text, { type: "input_image", file_id: "f" }] }),
    item({ type: "local_shell_call", call_id: "c", action: { type: "exec", command: ["ls"] } }),
    item({ type: "function_call_output", call_id: "c", output: [text, { type: "encrypted_content" }] }),
    item({ type: "agent_message", author: "/root/a", content: [text] }),
    item({ type: "ghost_snapshot" }),
  );
  const note = { text: expect.stringContaining("not available") };
  expect(history).toMatchObject([
    { type: "compaction", encrypted_content: "E" },
    { content: [text, note] },
    { type: "function_call", call_id: "c", arguments: expect.stringContaining('["ls"]') },
    { output: [text, note] },
    { role: "user", content: [{ text: '<event from="/root/a">' }, text, { text: "</event>" }] },
  ]);
});
