import type { Notification, ThreadItem, Turn } from "@codex/protocol";
import { expect, test } from "vitest";
import { missedBy, withoutNotices } from "../../src/catch-up.ts";

const ref = { threadId: "t", turnId: "u" };
const item = (id: string): ThreadItem => ({ type: "agentMessage", id, text: id, phase: null });

function turn(status: Turn["status"], ...ids: string[]): Turn {
  const times = { startedAt: null, completedAt: null, durationMs: null };
  return { id: "u", status, items: ids.map(item), itemsView: "full", error: null, ...times };
}

function lifeOf(id: string): Notification[] {
  return [
    { method: "item/started", params: { ...ref, item: item(id), startedAtMs: 0 } },
    { method: "item/agentMessage/delta", params: { ...ref, itemId: id, delta: id } },
    { method: "item/completed", params: { ...ref, item: item(id), completedAtMs: 0 } },
  ];
}

const start: Notification = { method: "turn/started", params: { threadId: "t", turn: turn("inProgress") } };
const end: Notification = { method: "turn/completed", params: { threadId: "t", turn: turn("completed") } };
const said = [start, ...lifeOf("a"), ...lifeOf("b"), end];

test("a joining client is told what its view of the thread lacks, and no text twice", () => {
  expect(missedBy([], said)).toEqual(said);
  expect(missedBy([turn("inProgress", "a")], said)).toEqual([lifeOf("a")[2], ...lifeOf("b"), end]);
  expect(missedBy([turn("completed", "a", "b")], said)).toEqual([]);
});

test("a notice that is in its place in the view is not told again, nor is the start of its hook", () => {
  const hook = (method, id) => ({
    method,
    params: { ...ref, run: { id, eventName: "stop", entries: [{ kind: "error", text: "No." }] } },
  });
  const warning = { method: "warning", params: { threadId: "t", message: "Mind." } };
  const sent = [warning, hook("hook/started", "1"), hook("hook/completed", "1"), hook("hook/started", "2"), end];
  expect(withoutNotices(sent as Notification[])).toEqual(sent.slice(3));
});
