import { expect, test } from "vitest";
import { nearestName, threadTitle, titleFrom } from "../src/index.ts";

test.each([
  ["Hi! Can you please fix the failing test? It began yesterday.", "Fix the failing test"],
  ["explain @src/core/turn-loop.ts:10-20", "Explain turn-loop.ts:10-20"],
  ["## Add `--json` to **export**\n\nDetails follow.", "Add --json to export"],
  [
    "the parser drops the last row of a file when it has no final newline",
    "The parser drops the last row of a file when it…",
  ],
  ["useEffect runs twice", "useEffect runs twice"],
  ["read https://me:pw@example.com/a?token=1 now", "Read example.com now"],
  ["use the key sk-live-4eC39HqLyjWDarjtT1zdp7dc here", "Use the key … here"],
  ["hello", "Hello"],
  ["ログイン画面のバグを直してください。詳細は後で。", "ログイン画面のバグを直してください"],
])("the title of %j", (message, title) => expect(titleFrom(message)).toBe(title));

test("a name wins", () => expect(threadTitle({ name: "mine", preview: "fix it" })).toBe("mine"));

test.each([
  ["modle", "model"],
  ["hlep", "help"],
  ["compcat", "compact"],
  ["permission", "permissions"],
  ["worktrees", "worktree"],
  ["banana", undefined],
])("/%s is near /%s", (typed, meant) => {
  expect(nearestName(typed, ["model", "help", "compact", "context", "permissions", "worktree", "plan"])).toBe(meant);
});
