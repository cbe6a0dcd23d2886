import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlainDelta } from "../src/responses/plain-delta.ts";

const TYPE = "response.output_text.delta";

test("a delta is read whatever the order of its fields", () => {
  const rest = { logprobs: [], obfuscation: "x1", output_index: 0, sequence_number: 40 };
  for (const event of [
    { type: TYPE, item_id: "msg_1", content_index: 0, delta: "héllo ", ...rest },
    { type: TYPE, content_index: 0, delta: "héllo ", item_id: "msg_1", ...rest },
  ]) {
    expect(readPlainDelta(JSON.stringify(event))).toEqual({ id: "msg_1", delta: "héllo " });
  }
});

test("what it reads is what JSON.parse reads", () => {
  const key = fc.constantFrom("type", "item_id", "delta", "deltas", "output_index", String.raw`d\u0065lta`, "");
  const text = fc.string({ unit: fc.constantFrom("a", "é", " ", "}", ",", '"', "\\", "\n", "\u2028"), maxLength: 4 });
  const value = fc.oneof(
    text.map((each) => JSON.stringify(each)),
    text.map((each) => `"${each}"`),
    fc.constantFrom("0", "12", "01", "-1", "[]", "null", '{"delta":"inner"}', '[{"item_id":"inner"}]', ""),
  );
  const field = (name: fc.Arbitrary<string>) => fc.tuple(name, value).map(([each, json]) => `"${each}":${json}`);
  const fields = fc
    .tuple(field(fc.constant("item_id")), field(fc.constant("delta")), fc.array(field(key), { maxLength: 2 }))
    .chain((all) => fc.shuffledSubarray(all.flat(), { minLength: all.flat().length }));
  let readDirectly = 0;
  const property = fc.property(fields, fc.constantFrom("}", "}", "}", "", "}}", ",}"), (list, end) => {
    const data = `{"type":"${TYPE}",${list.join(",")}${end}`;
    const plain = readPlainDelta(data);
    if (!plain) return;
    readDirectly++;
    expect(JSON.parse(data)).toMatchObject({ type: TYPE, item_id: plain.id, delta: plain.delta });
  });
  fc.assert(property, { seed: 20_240_608, numRuns: 5000 });
  expect(readDirectly).toBeGreaterThan(100);
});
