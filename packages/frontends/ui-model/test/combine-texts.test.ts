import { expect, test } from "vitest";
import { combineTexts } from "../src/index.ts";

test.each([
  ["apart from each other", "a\nb\nc\nd\n", "b\nc\nd\n", "a\r\nb\r\nc\r\nd\r\ne", "b\nc\nd\ne\n"],
  ["of the same line", "a\nb\nc\n", "a\nmine\nc\n", "a\ntheirs\nc\n", "a\ntheirs\nmine\nc\n"],
  ["of a file that did not exist", "", "mine", "theirs", "mine\ntheirs\n"],
  ["of a text that is not known", undefined, "a\nmine\n", "theirs\na\n", "theirs\na\nmine\n"],
])("two edits %s are both kept", (_, base, mine, theirs, combined) => {
  expect(combineTexts(base, mine, theirs)).toBe(combined);
});
