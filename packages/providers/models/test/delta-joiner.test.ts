import { parseJson } from "@codex/protocol";
import { createParser } from "eventsource-parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinDeltas } from "../src/responses/delta-joiner.ts";

const TYPE = "response.output_text.delta";

function dataOf(pieces: string[]): string[] {
  const found: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => found.push(data) });
  for (const piece of pieces) parser.feed(piece);
  return found;
}

/** Each item's text, and every other event as it was written, in their order. */
function meaningOf(pieces: string[]) {
  const meaning: { id?: string; text: string }[] = [];
  for (const data of dataOf(pieces)) {
    const { type, item_id: id, delta } = Object(parseJson(data));
    const last = meaning.at(-1);
    if (type !== TYPE || typeof id !== "string" || typeof delta !== "string") meaning.push({ text: data });
    else if (last?.id === id) last.text += delta;
    else meaning.push({ id, text: delta });
  }
  return meaning;
}

test("an item's deltas become one event, whatever the order of their fields", () => {
  const rest = { logprobs: [], obfuscation: "x1", output_index: 0, sequence_number: 40 };
  const events = [
    { type: "response.created" },
    { type: TYPE, item_id: "msg_1", content_index: 0, delta: 'é "$1"\n', ...rest },
    { type: TYPE, content_index: 0, delta: "\ud83d", item_id: "msg_1", ...rest },
    { type: TYPE, item_id: "msg_1", delta: "\ude00" },
    { type: TYPE, item_id: "msg_2", delta: "other" },
  ];
  const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  expect(dataOf([joinDeltas(stream)]).map(parseJson)).toEqual([
    events[0],
    { type: TYPE, item_id: "msg_1", delta: 'é "$1"\n😀' },
    events[4],
  ]);
});

test("any stream, cut anywhere, means what it means without joining", () => {
  const mostly = <Value>(usual: fc.Arbitrary<Value>, odd: fc.Arbitrary<Value>) =>
    fc.oneof({ weight: 15, arbitrary: usual }, { weight: 1, arbitrary: odd });
  const oneOf = (usual: string, ...odd: string[]) => mostly(fc.constant(usual), fc.constantFrom(...odd));
  const unit = fc.constantFrom("a", "é", "}", ",", '"', "\\", "\n", "\u2028", "$&", ',"delta":"', "\\u00");
  const text = fc.string({ unit, maxLength: 4 });
  const delta = mostly(
    text.map((each) => JSON.stringify(each)),
    text.map((each) => `"${each}"`),
  ).map((json) => `"delta":${json}`);
  const id = oneOf('"item_id":"a"', '"item_id":"b"', '"item_id":"a,"', '"item_id":7', String.raw`"item_id":"\u0061"`);
  const other = oneOf('"n":12', '"n":01', '"delta":"twice"', '"item_id":"b"', '"type":"x"', '"n":{"a":1,"delta":"in"}');
  const fields = fc.tuple(delta, id, other).chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
  const start = oneOf(`event: ${TYPE}\ndata: `, "data: ", "data:", "data: x\ndata: ", ": data: ");
  const end = oneOf("}\n\n", "}\n", "}\r\n\r\n", "\n\n", "}}\n\n", "}\n\n\n");
  const event = fc
    .tuple(start, oneOf(TYPE, "response.refusal.delta"), fields, end)
    .map(([before, type, list, after]) => `${before}{"type":"${type}",${list.join(",")}${after}`);

  let shortened = 0;
  const property = fc.property(fc.array(event), fc.nat(1200), (events, cut) => {
    const pieces = [events.join("").slice(0, cut), events.join("").slice(cut)];
    const joined = pieces.map(joinDeltas);
    if (dataOf(joined).length < dataOf(pieces).length) shortened++;
    expect(meaningOf(joined)).toEqual(meaningOf(pieces));
  });
  fc.assert(property, { seed: 20_240_608, numRuns: 1000 });
  expect(shortened).toBeGreaterThan(200);
});
