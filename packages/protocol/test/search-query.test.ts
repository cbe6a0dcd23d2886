import fc from "fast-check";
import { expect, test } from "vitest";
import { SearchQuery } from "../src/search-query.ts";

test.each([
  ["red fox", "A Red\nfox", 2],
  ["red fox", "a fox is red", 1],
  ['"red fox"', "a fox is red", 0],
  ["“red fox” runs", "it runs, the red fox", 1],
  ['"red fo', "red fox", 2],
  ['f("a.b")', 'call f("a.b")', 2],
  ["a.b", "axb", 0],
  ['""', "anything", 0],
])("%j in %j has rank %i", (query, text, rank) => expect(new SearchQuery(query).rank(text)).toBe(rank));

test("any query marks ordered, separate parts of a text that it matches", () => {
  const text = fc.string({ unit: fc.constantFrom(...'aAb "“.*\\(-\n'.split(""), "😀", "İ"), maxLength: 12 });
  fc.assert(
    fc.property(text, text, (typed, more) => {
      const [query, message] = [new SearchQuery(typed), `${more} ${typed} ${more}`];
      const cuts = query.ranges(message).flat();
      expect(query.rank(message) > 0).toBe(query.words.length > 0);
      expect(cuts.length > 0).toBe(query.words.length > 0);
      expect(cuts).toEqual([...new Set(cuts)].toSorted((a, b) => a - b));
    }),
    { seed: 1, numRuns: 500 },
  );
});
