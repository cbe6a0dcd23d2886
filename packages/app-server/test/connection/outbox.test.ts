import type { RpcMessage } from "@codex/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Outbox, type OutboxLimits } from "../../src/transports/outbox.ts";

type Read = { id?: number; method?: string; params: { itemId: string; delta: string; diff: string } };

/** An outbox whose client reads only when told to. */
function slowClient(limits: OutboxLimits) {
  const unread: (() => void)[] = [];
  const state = { messages: [] as Read[], abandoned: false };
  const write = (text: string, written: () => void) => {
    state.messages.push(JSON.parse(text) as Read);
    unread.push(written);
  };
  const outbox = new Outbox({ write, abandon: () => (state.abandoned = true) }, limits);
  const read = (count = Infinity) => {
    for (let done = 0; done < count && unread.length > 0; done++) unread.shift()?.();
  };
  return { outbox, read, state };
}

function delta(itemId: string, text: string): RpcMessage {
  return { method: "item/agentMessage/delta", params: { threadId: "t", turnId: "u", itemId, delta: text } };
}

test("at any pace, responses arrive in order and each item's text has no gap and overtakes nothing", () => {
  const steps = fc.array(fc.constantFrom("a", "b", "response", "read"), { maxLength: 200, size: "max" });
  const property = fc.property(steps, fc.constantFrom(300, Infinity), (script, deltas) => {
    const { outbox, read, state } = slowClient({ window: 1, deltas, total: Infinity });
    const sent = { a: "", b: "" };
    const sentBefore: (typeof sent)[] = [];
    for (const [index, step] of script.entries()) {
      if (step === "read") read(1);
      else if (step === "response") outbox.send({ id: sentBefore.push({ ...sent }) - 1, result: {} });
      else {
        sent[step] += `${index},`;
        outbox.send(delta(step, `${index},`));
      }
    }
    outbox.send({ id: sentBefore.push(sent) - 1, result: {} });
    read();

    const got = { a: "", b: "" };
    let responses = 0;
    for (const { id, params } of state.messages) {
      if (id === undefined) {
        got[params.itemId as "a" | "b"] += params.delta;
        continue;
      }
      expect(id).toBe(responses++);
      const { a, b } = sentBefore[id] ?? sent;
      const arrived = deltas === Infinity ? { a, b } : { a: a.slice(0, got.a.length), b: b.slice(0, got.b.length) };
      expect(got).toEqual(arrived);
    }
    expect(responses).toBe(sentBefore.length);
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test("waiting deltas become one, and only the newest waiting diff is sent", () => {
  const { outbox, read, state } = slowClient({ window: 1, deltas: Infinity, total: Infinity });
  for (const text of ["1", "2", "3"]) outbox.send(delta("a", text));
  for (const diff of ["old", "new"]) outbox.send({ method: "turn/diff/updated", params: { turnId: "u", diff } });
  read();
  expect(state.messages.map(({ params }) => params.delta ?? params.diff)).toEqual(["1", "23", "new"]);
});

test("a client is abandoned for a backlog, but not for one large message", () => {
  const { outbox, state } = slowClient({ window: 1, deltas: 10, total: 100 });
  for (const result of ["", "x".repeat(1000), ""]) outbox.send({ id: 1, result });
  expect(state.abandoned).toBe(false);
  outbox.send({ id: 1, result: "x".repeat(100) });
  expect(state.abandoned).toBe(true);
});
