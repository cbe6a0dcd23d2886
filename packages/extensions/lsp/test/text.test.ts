import fc from "fast-check";
import { expect, test } from "vitest";
import { introduced } from "../src/new-diagnostics.ts";
import { columnOf, toPosition } from "../src/text.ts";

test("a column survives the way to UTF-16 and back", () => {
  const property = fc.property(fc.string({ unit: "binary" }), fc.nat(), (text, pick) => {
    const column = 1 + (pick % (Array.from(text).length + 1));
    expect(columnOf([text], toPosition([text], 1, column))).toBe(column);
  });
  fc.assert(property, { seed: 1 });
});

test("of two equal messages, the one on the new line is the new one", () => {
  const at = (line) => ({ message: "undefined", range: { start: { line, character: 0 } } });
  const before = { lines: ["f(x)"], errors: [at(0)] };
  expect(introduced(before, { lines: ["g(x)", "f(x)"], errors: [at(0), at(1)] })).toEqual([at(0)]);
  expect(introduced(before, { lines: ["g(x)"], errors: [at(0)] })).toEqual([]);
});
