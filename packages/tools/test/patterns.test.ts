import { spawnSync } from "node:child_process";
import { PassThrough } from "node:stream";
import { TestProject } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boundedFrames, IgnoreRules } from "../src/index.ts";

const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));

test("ignore rules agree with Git", async () => {
  const project = await TestProject.create();
  const atom = fc.constantFrom("a", "B", ".", "a*", "*b", "?", "[ab]", "[!a]", "[a-c]", "[[:digit:]]", "\\*", "\\ ");
  const segment = fc.oneof(
    fc.constantFrom("*", "**", "a", "b"),
    joined(atom, "", 2).filter((text) => !text.includes("**")),
  );
  const line = fc.tuple(
    fc.constantFrom("", "", "!", "/", "#"),
    joined(segment, "/", 3),
    fc.constantFrom("", "", "/", "  "),
  );
  const path = joined(fc.constantFrom("a", "b", "A", "ab", "a.", ".b", "c", "1", "*", "a "), "/", 4);
  const lines = joined(
    line.map((parts) => parts.join("")),
    "\r\n",
    4,
  );
  const property = fc.property(lines, fc.uniqueArray(path, { minLength: 60, maxLength: 60 }), (text, paths) => {
    project.write({ ".gitignore": `${text}\n` });
    const args = ["-c", "core.ignoreCase=true", "check-ignore", "--no-index", "--stdin", "-z"];
    const options = { cwd: project.cwd, env: project.env, input: paths.join("\0"), encoding: "utf8" } as const;
    const ignored = spawnSync("git", args, options).stdout.split("\0").slice(0, -1);
    const rules = new IgnoreRules(text);
    expect(paths.filter((each) => rules.ignores(each, false))).toEqual(ignored);
  });
  fc.assert(property, { seed: 22, numRuns: 200 });
});

test.each([
  [`${"*a".repeat(30)}*b`, "a".repeat(200), "b"],
  [`${"**/a/".repeat(30)}b`, "a/".repeat(100), "b"],
])("%s does not backtrack", (pattern, start, end) => {
  const rules = new IgnoreRules(pattern);
  expect([rules.ignores(`${start}c`, false), rules.ignores(start + end, false)]).toEqual([false, true]);
});

function framed(chunks) {
  const [incoming, excesses] = [new PassThrough(), []];
  const passed = boundedFrames(incoming, (what) => excesses.push(what));
  for (const chunk of chunks) incoming.emit("data", Buffer.from(chunk));
  return { excesses, text: String(passed.read() ?? "") };
}

test("framed messages pass however they are cut, until one is too large", () => {
  const body = fc.constantFrom("", "{}", "\r\n\r\n", "Content-Length: 999999999\r\n\r\n");
  const property = fc.property(fc.array(body), fc.integer({ min: 1, max: 40 }), (bodies, size) => {
    const text = bodies.map((each) => `Content-Length: ${each.length}\r\n\r\n${each}`).join("");
    const cut = (whole) => whole.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
    expect(framed(cut(text))).toEqual({ excesses: [], text });
    expect(framed(cut(`${text}Content-Length: 999999999\r\n\r\nx`)).excesses).toEqual([
      "sent a message of more than 64 MB.",
    ]);
  });
  fc.assert(property, { seed: 22 });
  expect(framed(["y\n".repeat(40_000), "y\n"]).excesses).toEqual(["sent text that is not a message."]);
});
