import { structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines, paired } from "../src/diff-lines.ts";

const file = fc.array(fc.constantFrom("a", "b", "", "+x", "--- y", "@@ -1 +1 @@", "\\ z"), { maxLength: 30 });

test("each line of a diff has its number in its file, and side by side loses none", () => {
  const property = fc.property(file, file, (before, after) => {
    const [from = "", to = ""] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(""));
    const { hunks } = structuredPatch("", "", from, to, "", "", { context: 1 });
    const diff = hunks
      .map(
        (hunk) =>
          `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join("\n")}\n`,
      )
      .join("");
    const lines = diffLines({ kind: { type: "update", move_path: null }, diff });
    expect(lines).toHaveLength(hunks.flatMap((hunk) => ["head", ...hunk.lines]).length);
    for (const [side, text] of [
      ["oldNumber", before],
      ["newNumber", after],
    ] as const) {
      const numbered = lines.filter((line) => line[side] !== null);
      expect(numbered.map((line) => text[line[side]! - 1])).toEqual(numbered.map((line) => line.text));
    }
    const pairs = paired(lines);
    expect(pairs.flatMap(([left]) => left ?? [])).toEqual(lines.filter(({ kind }) => kind !== "add"));
    expect(pairs.flatMap(([, right]) => right ?? [])).toEqual(lines.filter(({ kind }) => kind !== "remove"));
  });
  fc.assert(property, { seed: 1 });
});
