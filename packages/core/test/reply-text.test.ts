import fc from "fast-check";
import { expect, test } from "vitest";
import { answerIn, ThoughtSplitter } from "../src/turn/thoughts.ts";
import { hasWrittenCall } from "../src/turn/written-call.ts";

const SEEDED = { seed: 25, numRuns: 500 };
const isTool = (name) => name === "read_file";

function split(deltas) {
  const splitter = new ThoughtSplitter();
  const parts = [...deltas.map((delta) => splitter.push(delta)), splitter.end()];
  return ["thought", "answer"].map((key) => parts.map((part) => part[key]).join(""));
}

test("where the deltas are cut makes no difference to the thoughts", () => {
  const piece = fc.constantFrom("<think>", "</think>", "<thinking>", "</thinking>", "<th", "ink>", "<", " ", "\n", "a");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect([split(pieces), split(text.split(""))]).toEqual([split([text]), split([text])]);
      const plain = text.replaceAll("think", "");
      expect(answerIn(plain)).toBe(plain);
    }),
    SEEDED,
  );
});

test.for([
  ["mulling\n</think>\n\nDone.", "Done."],
  ["One.\n<think>\nmulling\n</think>\nTwo.", "One.\nTwo."],
  ["<thinking>a</thinking><think>b</think> Done.", "Done."],
  ["It ends at `</think>`."],
  ["Like so:\n```\n<think>\nx\n</think>\n```"],
  ["I strip <think>this</think>"],
])("the answer in %j", ([text, answer = text]) => {
  expect(answerIn(text)).toBe(answer);
});

const CALLS = [
  "<tool_call>\n<function=read_file>\n</function>\n</tool_call>",
  '<function_calls><invoke name="read_file">',
  '[TOOL_CALLS]read_file{"path":"a"}',
  "<｜tool▁calls▁begin｜>",
  "<read_file>\n<path>a</path>\n</read_file>",
  '{"name": "read_file",\n "arguments": {"path": "a"}}',
  'read_file(path="a")',
  "*** Begin Patch\n*** Add File: a\n+x\n*** End Patch",
];

test("a call counts after any prose, but not as an example with words after it", () => {
  const prose = fc.stringMatching(/^[A-Z][a-z ,.]{0,40}$/);
  fc.assert(
    fc.property(prose, fc.constantFrom(...CALLS), (words, call) => {
      expect(hasWrittenCall(`${words}\n${call}`, isTool)).toBe(true);
      expect(hasWrittenCall(`\`\`\`\n${call}\n\`\`\``, isTool)).toBe(true);
      expect(hasWrittenCall(`${words}\n\`\`\`\n${call}\n\`\`\`\n${words}`, isTool)).toBe(false);
    }),
    SEEDED,
  );
});

test.for(["The parser reads `<tool_call>` tags.", '{"name": "cart", "arguments": 2}', "I used read_file (twice)."])(
  "%j is an answer",
  (text) => expect(hasWrittenCall(text, isTool)).toBe(false),
);

test("a call between tags that no format has is known, also with words after it", () => {
  const written = (name) =>
    `Fixing it.\n\n<tools>\n{"name":"${name}","arguments":{"cmd":"ls"}}\n</tools>\n\nIt is done.`;
  expect(
    ["exec_command", "Ada"].map((name) => hasWrittenCall(written(name), (each) => each === "exec_command")),
  ).toEqual([true, false]);
});
