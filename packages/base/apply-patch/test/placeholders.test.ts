import fc from "fast-check";
import { expect, test } from "vitest";
import { refusePlaceholder } from "../src/placeholders.ts";

const PLACEHOLDERS = [
  "// ... rest of the file unchanged ...",
  "# ... existing code ...",
  "/* rest of the code remains the same */",
  "{/* ...other components... */}",
  "<!-- The rest is unchanged -->",
  "// (remaining methods omitted for brevity)",
  "// rest unchanged",
  "... rest of the file ...",
  "-- same as before",
];
const ORDINARY = [
  "...rest,",
  "// The rest of the line is a comment.",
  "# Existing users keep their plan.",
  "// Returns the same",
  'log("... rest unchanged")',
];
const code = fc.uniqueArray(fc.nat(), { minLength: 4 }).map((numbers) => numbers.map((number) => `f(${number});`));
const write = (before, after) => () =>
  refusePlaceholder("a.js", after.join("\n"), () => [before.join("\n"), after.join("\n")]);

test.for(PLACEHOLDERS)("%s is refused only where it is new and lines are lost", (comment) => {
  fc.assert(
    fc.property(code, (lines) => {
      expect(write(lines, [lines[0], `  ${comment}`])).toThrow(/is a placeholder/);
      expect(write(lines, [...lines, comment])).not.toThrow();
      expect(write([comment, ...lines], [comment])).not.toThrow();
    }),
    { seed: 25, numRuns: 20 },
  );
});

test.for(ORDINARY)("%s may replace code", (line) => {
  expect(write(["a", "b", "c", "d"], [line])).not.toThrow();
});
