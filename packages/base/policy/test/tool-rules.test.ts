import { expect, test } from "vitest";
import { matchesWildcards } from "../src/index.ts";

function* texts(letters, length) {
  yield "";
  if (length > 0) for (const rest of texts(letters, length - 1)) for (const letter of letters) yield letter + rest;
}

test("wildcards match what the same regular expression does, for all short patterns and texts", () => {
  const wrong = [...texts("ab*", 5)].flatMap((pattern) => {
    const expression = new RegExp(`^${pattern.replaceAll("*", ".*")}$`);
    const differing = [...texts("ab", 5)].filter((text) => matchesWildcards(pattern, text) !== expression.test(text));
    return differing.map((text) => [pattern, text]);
  });
  expect(wrong).toEqual([]);
});
