import { expect, test } from "vitest";
import { fileMentionsIn, mentionOf } from "../src/index.ts";

const PIECES = ["a", "é", "/", ".", " ", '"', "\\", ":", "1", "-", "#L", ")", "(", "@", "'s", ",", "`"];

test("any name that is mentioned, with or without a range, is read back as it is", () => {
  let seed = 7;
  const next = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  for (let round = 0; round < 3000; round++) {
    const path = Array.from({ length: 1 + next(7) }, () => PIECES[next(PIECES.length)]).join("");
    const lines = next(2) ? { first: 3, last: 9 } : null;
    const text = `see ${mentionOf(path)}${lines ? ":3-9" : ""} please`;
    expect({ text, found: fileMentionsIn(text) }).toMatchObject({ text, found: [{ path, lines }] });
  }
});

test.each([
  ["@a.ts:10:5", 10, 10],
  ["@a.ts#L10-L20.", 10, 20],
  ["@a.ts:0-2", 1, 2],
])("%s names lines %i to %i", (text, first, last) => {
  expect(fileMentionsIn(text)).toMatchObject([{ path: "a.ts", lines: { first, last } }]);
});
