import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inputText, newId } from "@codex/protocol";
import { tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ThreadStore } from "../src/index.ts";
import { readRecords } from "../src/rollout/lines.ts";
import { RolloutWriter } from "../src/rollout/writer.ts";

const id = newId();
const meta = {
  type: "session_meta",
  payload: { id, timestamp: "2025-01-02T03:04:05Z", cwd: "/work", cli_version: "0.30.0" },
};
const said = (role: string, text: string) => ({
  type: "response_item",
  payload: { type: "message", role, content: [{ type: "input_text", text }] },
});

function storeWith(records: object[], lineEnd = "\n", start = "") {
  const text = start + records.map((record) => JSON.stringify(record) + lineEnd).join("");
  const store = new ThreadStore(tempFolder({ [`sessions/2025/01/02/rollout-2025-01-02T03-04-05-${id}.jsonl`]: text }));
  onTestFinished(() => store.close());
  return store;
}

test("a rollout with only messages, a BOM, CRLF and lines of unknown types reads as turns", async () => {
  const records = [
    meta,
    said("user", "<environment_context>x"),
    said("user", "hello"),
    { type: "future", payload: {} },
    said("assistant", "hi"),
  ];
  const store = storeWith(records, "\r\n\r\n", "\ufeff");
  const { turns, history, damagedLines } = await store.read(id, { turns: true });
  const texts = turns[0]?.items.map((item) => (item.type === "userMessage" ? inputText(item.content) : item.type));
  expect([texts, history.length, damagedLines]).toEqual([["hello", "agentMessage"], 3, 0]);
  expect(await store.list(false)).toMatchObject([{ preview: "hello" }]);
});

test("appending goes on with the file's numbering", async () => {
  const store = storeWith([
    { ...meta, ordinal: 0 },
    { ...said("user", "hello"), ordinal: 1 },
  ]);
  const { recorder } = await store.resume(id, { turns: false }, () => {});
  recorder.append(said("assistant", "hi"));
  recorder.close();
  expect(
    readFileSync(recorder.path, "utf8")
      .match(/"ordinal":\d/g)
      ?.at(-1),
  ).toBe('"ordinal":2');
});

test("records that cannot be written are reported, then written once when they can", () => {
  const folder = tempFolder({ blocked: "a file where the folder should be" });
  const warnings: string[] = [];
  const writer = new RolloutWriter(join(folder, "blocked/rollout.jsonl"), 0, (message) => warnings.push(message));
  for (const text of ["one", "two"]) writer.append(said("user", text));
  rmSync(join(folder, "blocked"));
  writer.append(said("user", "three"));
  writer.close();
  expect(warnings).toHaveLength(1);
  expect(readFileSync(writer.path, "utf8").match(/one|two|three/g)).toEqual(["one", "two", "three"]);
});

test("a file that is cut at any byte gives back every whole record", async () => {
  const path = join(tempFolder(), "cut.jsonl");
  const text = fc
    .tuple(fc.string({ unit: "binary" }), fc.constantFrom(1, 1, 9000))
    .map(([part, times]) => part.repeat(times));
  const property = fc.asyncProperty(fc.array(text, { maxLength: 6 }), fc.nat(), async (texts, cut) => {
    const bytes = Buffer.from(texts.map((each) => `${JSON.stringify({ type: "t", payload: { each } })}\n`).join(""));
    const kept = bytes.subarray(0, cut % (bytes.length + 1));
    writeFileSync(path, kept);
    const read: unknown[] = [];
    for await (const batch of readRecords(path))
      read.push(...batch.map((record) => record !== "damaged" && record.payload.each));
    const whole = kept.toString("latin1").split("\n").length - 1;
    expect(read.slice(0, whole)).toEqual(texts.slice(0, whole));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
