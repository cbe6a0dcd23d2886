import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CumulativeDiff, EditPlan, PatchError } from "../src/index.ts";
import { apply, contents, WRITING } from "./helpers.ts";

/** Any bytes but NUL and line breaks, held as Latin-1 text. */
const rawText = fc.uint8Array({ min: 1, maxLength: 8 }).map((bytes) =>
  Buffer.from(bytes)
    .toString("latin1")
    .replace(/[\r\n]/g, " "),
);
const utf8Text = fc.constantFrom("", " ", "é", "日本", "😀\t").map((text) => Buffer.from(text).toString("latin1"));
const ending = fc.constantFrom("\n", "\r\n");
const lineParts = (text) =>
  fc.array(
    fc.record({ text, ending, replacement: fc.option(fc.array(fc.stringMatching(/^[ -~]{0,5}$/)), { freq: 2 }) }),
  );

test("whatever a file holds, a patch changes only the lines that it names", () => {
  const folder = tempFolder();
  const parts = fc.oneof(lineParts(rawText), lineParts(utf8Text));
  fc.assert(
    fc.property(parts, fc.constantFrom("", "\xef\xbb\xbf"), fc.constantFrom("", "\n"), (lines, bom, finalNewline) => {
      let [before, after] = [bom, bom];
      const hunks = ["@@", " last"];
      for (const [n, { text, ending, replacement }] of lines.entries()) {
        const line = replacement ? `target ${n}${ending}` : `.${String(text)}${ending}`;
        before += line;
        after += replacement ? replacement.map((added) => added + ending).join("") : line;
        if (replacement) hunks.splice(-2, 0, "@@", `-target ${n}`, ...replacement.map((added) => `+${added}`));
      }
      writeFileSync(join(folder, "file"), `${before}last${finalNewline}`, "latin1");
      apply(folder, "*** Update File: file", ...hunks);
      expect(readFileSync(join(folder, "file"), "latin1")).toBe(`${after}last${finalNewline}`);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("replacing text agrees with replaceAll", () => {
  const folder = tempFolder();
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), maxLength: 5 });
  fc.assert(
    fc.property(text, text, text, text, ending, (start, oldText, end, newText, lineEnd) => {
      fc.pre(oldText !== "" && oldText !== newText);
      const before = `${start}${oldText}${end}\n`;
      writeFileSync(join(folder, "file"), before.replaceAll("\n", lineEnd));
      const plan = new EditPlan(folder);
      plan.addReplacement("file", { oldText, newText, all: true });
      plan.commit(WRITING);
      const after = before.replaceAll(oldText, newText).replaceAll("\n", lineEnd);
      expect(readFileSync(join(folder, "file"), "utf8")).toBe(after);
    }),
    { seed: 4, numRuns: 200 },
  );
});

const FILES = { a: "1\n2\n", "b c": "2\r\n3", 'd/"é"': "1\n" };
const path = fc.constantFrom(...Object.keys(FILES), "new", "new/deep", "a/under");
const section = fc.oneof(
  path.map((name) => `*** Add File: ${name}\n+1`),
  path.map((name) => `*** Delete File: ${name}`),
  path.map((name) => `*** Update File: ${name}\n-2\n+4`),
  fc.tuple(path, path).map(([from, to]) => `*** Update File: ${from}\n*** Move to: ${to}\n+5`),
);
const sections = fc.array(section, { minLength: 1, maxLength: 4 });
const filesIn = (folder) => Object.entries(contents(folder)).filter(([, content]) => content !== "folder");

function attempt(folder, lines) {
  try {
    return apply(folder, ...lines).edits;
  } catch (error) {
    if (error instanceof PatchError) return null;
    throw error;
  }
}

test("a patch does all that its sections would do one by one, or nothing", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(sections, (lines) => {
      const [folder, twin] = [tempFolder(FILES), tempFolder(FILES)];
      const applied = attempt(folder, lines) !== null;
      outcomes.add(applied);
      // Some patches pass through a state that the disk cannot hold, such as a file inside a file.
      if (applied) fc.pre(lines.every((line) => attempt(twin, [line])));
      const view = applied ? filesIn : (root) => Object.entries(contents(root));
      expect(new Map(view(folder))).toEqual(new Map(view(twin)));
    }),
    { seed: 5, numRuns: 150 },
  );
  expect(outcomes).toEqual(new Set([true, false]));
});

test("Git turns the old files into the new ones with the diff of several patches", (context) => {
  needsProgram(context, "git");
  fc.assert(
    fc.property(sections, (lines) => {
      const [folder, twin] = [tempFolder(FILES), tempFolder(FILES)];
      const diff = new CumulativeDiff(folder);
      for (const line of lines) diff.add(attempt(folder, [line]) ?? []);
      const input = diff.text();
      fc.pre(input !== "");
      expect(spawnSync("git", ["apply"], { cwd: twin, input }).status).toBe(0);
      expect(new Map(filesIn(twin))).toEqual(new Map(filesIn(folder)));
    }),
    { seed: 6, numRuns: 40 },
  );
});
