import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePatch, PatchError, patchInScript } from "../src/index.ts";
import { envelope } from "./helpers.ts";

const PATCH = envelope("*** Update File: a", "*** Move to: b", "@@ top", " kept", "-old", "+new", "*** End of File");

describe("parsePatch", () => {
  test.each([
    ["CRLF", PATCH.replaceAll("\n", "\r\n")],
    ["a BOM and blank lines", `\uFEFF\n\n${PATCH}\n\n`],
    ["a heredoc around it", `apply_patch <<'END'\n${PATCH}\nEND\n`],
    ["a code fence around it", `\`\`\`diff\n${PATCH}\n\`\`\`\n`],
    ["a unified diff's ranges", PATCH.replace("@@ top", "@@ top\n@@ -1,2 +1,2 @@")],
    ["a closing @@", PATCH.replace("@@ top", "@@ top @@")],
    ["a blank line before the move", PATCH.replace("*** Move", "\n*** Move")],
  ])("a patch with %s reads like a clean one", (_, text) => {
    expect(parsePatch(text)).toEqual(parsePatch(PATCH));
  });

  test("End of File may close a new file", () => {
    expect(parsePatch(envelope("*** Add File: a", "+x", "*** End of File"))).toEqual([
      { type: "add", path: "a", lines: ["x"] },
    ]);
  });

  test.each([
    ["", /must start with/],
    ["*** Begin Patch\n*** Add File: a\n+cut sho", /must end with/],
    [envelope(), /names no file/],
    [envelope("--- a/x"), /Line 2 .*expected '\*\*\* Add File:'/],
    [envelope("*** Add File: a", "+x", "bare"), /Line 4 .*start with '\+'/],
    [envelope("*** Add File: "), /path of a file/],
    [envelope("*** Add File: a\0b"), /path of a file/],
    [envelope("*** Add File: folder/"), /path of a file/],
    [envelope("*** Delete File: a", "-x"), /Line 3 .*nothing may follow/],
    [envelope("*** Update File: a"), /needs a hunk/],
    [envelope("*** Update File: a", "@@", "bare"), /Line 4 .*a space, '-' or '\+'/],
  ])("refuses %j", (text, message) => {
    expect(() => parsePatch(text)).toThrow(message);
  });

  const text = fc.oneof(
    fc.string({ unit: "grapheme" }).filter((line) => !/[\r\n]/.test(line)),
    fc.constantFrom("*** End Patch", "*** Add File: x", "*** End of File", "@@", "```"),
  );

  test("any sections come back as they were written", () => {
    const marks = { context: " ", remove: "-", add: "+" };
    const path = fc.stringMatching(/^[a-zé][a-z ./]{0,8}[a-z]$/);
    const hunk = fc.record({
      anchors: fc.array(fc.stringMatching(/^ {0,2}[a-z(]{1,8}$/), { maxLength: 2 }),
      lines: fc.array(fc.record({ kind: fc.constantFrom("context", "remove", "add"), text }), { minLength: 1 }),
      atEndOfFile: fc.boolean(),
    });
    const section = fc.oneof(
      fc.record({ type: fc.constant("add"), path, lines: fc.array(text) }),
      fc.record({ type: fc.constant("delete"), path }),
      fc.record({
        type: fc.constant("update"),
        path,
        moveTo: fc.option(path),
        hunks: fc.array(hunk, { minLength: 1 }),
      }),
    );
    const printHunk = ({ anchors, lines, atEndOfFile }) => [
      "@@",
      ...anchors.map((anchor) => `@@ ${anchor}`),
      ...lines.map((line) => marks[line.kind] + line.text),
      ...(atEndOfFile ? ["*** End of File"] : []),
    ];
    const print = (part) => {
      if (part.type === "add") return [`*** Add File: ${part.path}`, ...part.lines.map((line) => `+${line}`)];
      if (part.type === "delete") return [`*** Delete File: ${part.path}`];
      const move = part.moveTo ? [`*** Move to: ${part.moveTo}`] : [];
      return [`*** Update File: ${part.path}`, ...move, ...part.hunks.flatMap(printHunk)];
    };
    fc.assert(
      fc.property(fc.array(section, { minLength: 1, maxLength: 4 }), (sections) => {
        expect(parsePatch(envelope(...sections.flatMap(print)))).toEqual(sections);
      }),
      { seed: 1 },
    );
  });

  test("any jumble of lines gives sections or a PatchError", () => {
    const outcome = (lines) => {
      try {
        return parsePatch(envelope(...lines)).length > 0;
      } catch (error) {
        return error instanceof PatchError;
      }
    };
    const line = fc.oneof(text, fc.constantFrom(...PATCH.split("\n")));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        expect(outcome(lines)).toBe(true);
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});

describe("patchInScript", () => {
  test.each([
    [`apply_patch <<'EOF'\n${PATCH}\nEOF\n`, null],
    [`applypatch<<X\n${PATCH}\nX`, null],
    [`cd src/lib && apply_patch <<"EOF"\n${PATCH}\nEOF`, "src/lib"],
    [`cd 'my folder' &&\n apply_patch <<EOF\n${PATCH}\nEOF`, "my folder"],
  ])("finds the patch in form %#", (script, folder) => {
    expect(patchInScript(script)).toEqual({ folder, patch: PATCH });
  });

  test.each([
    `apply_patch <<EOF\n${PATCH}\nEOF\nls`,
    `ls; apply_patch <<EOF\n${PATCH}\nEOF`,
    `apply_patch <<EOF && ls\n${PATCH}\nEOF`,
    `cd "$HOME" && apply_patch <<EOF\n${PATCH}\nEOF`,
    `cd ~ && apply_patch <<EOF\n${PATCH}\nEOF`,
    "grep apply_patch notes",
  ])("leaves script %# to the shell", (script) => {
    expect(patchInScript(script)).toBeNull();
  });
});
