import fc from "fast-check";
import { expect, test } from "vitest";
import { visibleText } from "../src/index.ts";
import { plainText } from "../src/terminal-index.ts";

test("no control character but tab and line feed gets through", () => {
  const piece = fc.oneof(
    fc.constantFrom("\u001b", "[", "]", "2J", "\u0007", "\u009b", "\r", "\u202e", "\n"),
    fc.string({ unit: "binary" }),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const shown = plainText(pieces.join("")) + visibleText(pieces.join(""));
    expect(shown.replaceAll(/[\t\n]/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
  fc.assert(property, { seed: 1 });
});

test("text for approval hides nothing", () => {
  expect(visibleText("rm x\r\u001b[Kls")).toBe(String.raw`rm x\u{d}\u{1b}[Kls`);
});
