import fc from "fast-check";
import { expect, test } from "vitest";
import { TagSplitter } from "../src/turn/tag-splitter.ts";

function split(deltas: string[]) {
  const splitter = new TagSplitter("p");
  const pieces = [...deltas.flatMap((delta) => splitter.push(delta)), ...splitter.end()];
  return pieces.map((piece) => ("text" in piece ? piece.text : { open: "[", close: "]" }[piece.kind])).join("");
}

test("however the text is cut, tags are found and nothing else is lost", () => {
  const deltas = fc.array(fc.constantFrom("<", "/", "p", ">", "<p>", "</p", "x", "<<p"), { maxLength: 20 });
  const property = fc.property(deltas, (parts) => {
    expect(split(parts)).toBe(parts.join("").replaceAll(/<p>(.*?)(<\/p>|$)/g, "[$1]"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
