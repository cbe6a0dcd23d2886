// The parsers and state machines behind the screen.
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Editor } from "../../src/composer/editor.ts";
import { rowsAround } from "../../src/composer/rows.ts";
import { Vim } from "../../src/composer/vim.ts";
import { type Action, DEFAULT_KEYS } from "../../src/keymap.ts";
import { KeyDecoder } from "../../src/terminal/keys.ts";
import { breakLine, graphemes, unstyled } from "../../src/text/styled.ts";
import { MarkdownStream } from "../../src/text/markdown-stream.ts";
import { markdownLines } from "../../src/text/markdown.ts";
import { NO_COLOR_THEME } from "../../src/text/theme.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const renderContext = { theme: NO_COLOR_THEME, width: 30, cwd: "/", plain: false };

function cut(text: string, sizes: number[]) {
  const characters = Array.from(text);
  return [...sizes.map((size) => characters.splice(0, size).join("")), characters.join("")].filter(Boolean);
}
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 40, maxLength: 80 });

test("keys and pastes decode the same wherever the reads are cut", () => {
  const input = fc.constantFrom(
    "a",
    "語",
    "😀",
    "\u0001",
    "\u007f",
    "\u001b[A",
    "\u001bOP",
    "\u001b[1;5D",
    "\u001b[13;2u",
    "\u001bb",
    "\u001b[I",
    "\u001b]11;rgb:ffff/ff/f\u001b\\",
    "\u001b]11;rgb:0000/0000/0000\u0007",
    "\u001b[12;3R",
    "\u001b[200~one\rtwo\u001b[Ax\u001b[201~",
  );
  const decode = (chunks: string[]) => {
    const decoder = new KeyDecoder();
    return chunks.flatMap((chunk) => decoder.push(chunk));
  };
  fc.assert(
    fc.property(fc.array(input), sizes, (parts, cuts) => {
      expect(decode(cut(parts.join(""), cuts))).toEqual(decode(parts));
    }),
    SEEDED,
  );
  expect(decode(["\u001b[1;5D\u001b[99;5u\u001b\r"])).toMatchObject([
    { name: "ctrl+left" },
    { name: "ctrl+c" },
    { name: "alt+enter" },
  ]);
  expect(decode(["one\rtwo"])).toEqual([{ type: "paste", text: "one\rtwo" }]);
});

test("streamed Markdown gives the lines of the whole text", () => {
  const block = fc.constantFrom(
    "# Title",
    "Some **bold** text that is long enough to wrap.\nMore.",
    "- a\n- b\n  - c\n- a",
    "1. one\n\n   more\n2. two",
    "```js\nlet a;\n\n\n  b();\n```",
    `~~~\n${"x\n".repeat(230)}~~~`,
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "> quote\n> - item",
    "Underlined\n---",
  );
  const property = fc.property(fc.array(block, { maxLength: 6 }), sizes, (blocks, cuts) => {
    const source = blocks.join("\n\n");
    const stream = new MarkdownStream();
    const parts = cut(source, [...cuts, 420, 2, 2]).flatMap((delta) => stream.push(delta));
    expect([...parts, ...stream.end()].flatMap((part) => part(renderContext))).toEqual(
      markdownLines(source, renderContext),
    );
  });
  fc.assert(property, SEEDED);
});

test("no edit leaves the cursor inside a grapheme, rows fit, and undo goes back to the start", () => {
  const actions = (Object.keys(DEFAULT_KEYS) as Action[]).filter((action) => /^(move|delete|kill|yank)/.test(action));
  const step = fc.oneof(
    fc.constantFrom(...actions).map((action) => ({ action })),
    fc.constantFrom("word", " ", "\n", "語", "👩‍👩‍👧", "e\u0301").map((text) => ({ text })),
  );
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const editor = new Editor();
    for (const each of steps) {
      if ("text" in each) editor.insert(each.text);
      else editor.perform(each.action);
    }
    const { text, cursor } = editor;
    expect([...graphemes(text.slice(0, cursor)), ...graphemes(text.slice(cursor))]).toEqual(graphemes(text));
    const rows = rowsAround(text, cursor, 7).rows.map(({ start, end }) => text.slice(start, end));
    expect([rows.join(""), rows.filter((row) => stringWidth(row) > 7)]).toEqual([text.replaceAll("\n", ""), []]);
    for (const _ of steps) editor.perform("undo");
    expect(editor.text).toBe("");
  });
  fc.assert(property, SEEDED);
});

test.for([
  ["dw", "|two.x three\nfour"],
  ["2wx", "one two|x three\nfour"],
  ["wcw", "one |.x three\nfour"],
  ["$daw", "one two.x| \nfour"],
  ["ddp", "four\n|one two.x three"],
  ["Gdd", "|one two.x three"],
  ["dtx", "|x three\nfour"],
  ["yeP", "on|eone two.x three\nfour"],
  ["jrFo", "one two.x three\nFour\n|"],
  ["Du", "|one two.x three\nfour"],
  ["fhbD", "one two.x| \nfour"],
] as const)("Vim's %s", ([keys, expected]) => {
  const editor = new Editor();
  editor.set("one two.x three\nfour");
  editor.cursor = 0;
  const vim = new Vim(editor);
  vim.escape();
  for (const key of keys) vim.press(key);
  expect(`${editor.text.slice(0, editor.cursor)}|${editor.text.slice(editor.cursor)}`).toBe(expected);
});

test("a styled line breaks into rows that fit, lose no text, and each keep their colours", () => {
  const red = (text) => `\u001b[38;2;255;0;0m${text}\u001b[39m`;
  const piece = fc.constantFrom("ab", "longer-word", " ", "   ", "語", "👩‍💻", red("RR RRRRRR"), red("R"));
  const property = fc.property(fc.array(piece, { maxLength: 30 }), fc.integer({ min: 4, max: 20 }), (pieces, width) => {
    const line = pieces.join("");
    const rows = breakLine(line, width, "words");
    expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
    expect(unstyled(rows.join("")).replaceAll(" ", "")).toBe(unstyled(line).replaceAll(" ", ""));
    expect(unstyled(breakLine(line, width, "cells").join(""))).toBe(unstyled(line));
    for (const row of rows) {
      const outsideRed = row.split("\u001b[39m").map((part) => part.split("\u001b[38")[0]);
      expect(outsideRed.join("")).not.toContain("R");
    }
  });
  fc.assert(property, SEEDED);
});
