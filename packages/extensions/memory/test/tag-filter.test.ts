import fc from "fast-check";
import { expect, test } from "vitest";
import { type Tag, TagFilter } from "../src/tag-filter.ts";

function filtered(...deltas: string[]) {
  const tags: Tag[] = [];
  const filter = new TagFilter((tag) => tags.push(tag));
  return { shown: deltas.map((delta) => filter.push(delta)).join("") + filter.end(), tags };
}

test("tags are taken out, and code that looks like one stays", () => {
  expect(filtered(`a <Memory KEY='k'  scope="user"> x < y </MEMORY>b`)).toEqual({
    shown: "a b",
    tags: [{ attributes: { key: "k", scope: "user" }, text: "x < y" }],
  });
  expect(filtered("<memory scope=user key=a-b>x</memory>")).toEqual({
    shown: "",
    tags: [{ attributes: { key: "a-b", scope: "user" }, text: "x" }],
  });
  expect(filtered('a <memory key="k">broken off')).toEqual({ shown: "a ", tags: [] });
  for (const text of [
    "#include <memory>\nint a; // </memory>",
    "the `<memory>x</memory>` tag",
    "<memory> alone",
    "<memory_limit>1</memory_limit>",
    `<memory key="k">${"x".repeat(9000)}`,
  ])
    expect(filtered(text)).toEqual({ shown: text, tags: [] });
});

test("where the deltas are cut makes no difference", () => {
  const pieces = fc.array(
    fc.constantFrom("<", "<memory", "<memory>", '<memory key="k">', "</memory>", "</", ">", " ", "x", "`", "include "),
    { maxLength: 12 },
  );
  const property = fc.property(pieces, fc.integer({ min: 1, max: 9 }), (parts, size) => {
    const text = parts.join("");
    expect(filtered(...(text.match(new RegExp(`.{1,${size}}`, "g")) ?? []))).toEqual(filtered(text));
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});
