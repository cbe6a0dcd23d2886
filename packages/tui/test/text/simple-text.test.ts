import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { segmenter, simpleWidth } from "../../src/text/simple-text.ts";

const simple = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code)).filter(
  (character) => simpleWidth(character) !== null,
);
const pieces = (segments) => Array.from(segments, ({ segment, index }) => [segment, index]);

test("each simple character is one cell wide", () => {
  expect(simple).toEqual(expect.arrayContaining(["a", "é", "›", "─"]));
  expect(simple.filter((character) => stringWidth(character) !== 1)).toEqual([]);
});

test("the short cuts agree with the libraries", () => {
  const other = fc.constantFrom("\u001b[1;31m", "\u001b", "\n", "\r", "\u0301", "\ufe0f", "界", "👩‍💻");
  const texts = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...simple), weight: 6 }, other));
  const agree = (parts) => {
    const text = parts.join("");
    expect(simpleWidth(text) ?? stringWidth(text)).toBe(stringWidth(text));
    expect(pieces(segmenter.segment(text))).toEqual(pieces(new Intl.Segmenter().segment(text)));
  };
  fc.assert(fc.property(texts, agree), { seed: 7, numRuns: 500 });
});
