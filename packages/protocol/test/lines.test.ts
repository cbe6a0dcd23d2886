import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../src/index.ts";

const LIMIT = 24;
const TOO_LONG = Symbol("too long");

function split(chunks: Buffer[]) {
  const seen: (string | symbol)[] = [];
  const splitter = new LineSplitter({ line: (text) => seen.push(text), tooLong: () => seen.push(TOO_LONG) }, LIMIT);
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return seen;
}

test("the lines are the same wherever the bytes are cut", () => {
  const line = fc.string({ unit: fc.constantFrom("a", " ", "\r", "\u2028", "é", "😀"), maxLength: 20 });
  const property = fc.property(fc.array(line), fc.array(fc.nat()), (lines, numbers) => {
    const bytes = Buffer.from(lines.join("\n"));
    const cuts = [0, ...numbers.map((number) => number % (bytes.length + 1)).toSorted((a, b) => a - b)];
    const expected = lines.map((each) => (Buffer.byteLength(each) > LIMIT ? TOO_LONG : each.trim())).filter(Boolean);
    expect(split(cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])))).toEqual(expected);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test("a byte order mark and CRLF read like a clean line", () => {
  expect(split([Buffer.from('\ufeff{"a":1}\r\n\r\n{}')])).toEqual(['{"a":1}', "{}"]);
});
