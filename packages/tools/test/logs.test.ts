import { expect, test } from "vitest";
import { IdleDetector } from "../src/commands/idle-detector.ts";
import { condense } from "../src/logs/condense.ts";
import { LogBuffer } from "../src/logs/log-buffer.ts";
import { purposeOf } from "../src/logs/output-purpose.ts";
import { plainText } from "../src/logs/plain-text.ts";

function seeded(seed) {
  let state = seed;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

const FORMATS = {
  pytest: [
    (n) => `test_a.py::test_error[${n}] PASSED   [ 46%]`,
    "E       assert 237 == 710\nE        + where 237 = f()",
  ],
  jest: [(n) => `  ✓ handles error ${n} (1 ms)`, "  ● adds up\n\n    Expected: 710\n    Received: 237"],
  vitest: [(n) => `stdout | a.test.js > case ${n}`, " FAIL  a.test.js > sum\nAssertionError: expected 237 to be 710"],
  go: [
    (n) => `=== RUN   TestA/${n}\n--- PASS: TestA/${n} (0.00s)`,
    "    a_test.go:3: 237, not 710\n--- FAIL: TestB (0s)",
  ],
  cargo: [(n) => `test handles_error_${n} ... ok`, "thread 'a' panicked at src/lib.rs:3:2:\n  left: 237\n right: 710"],
  tsc: [(n) => `a.ts(${n},1): error TS2322: Wrong type.`, "b.ts(1,1): error TS2304: Cannot find name 'total'."],
  gcc: [
    (n) => `a.c:${n}:1: warning: unused 'v${n}'\n  ${n} | int v${n};`,
    "a.c:9:4: error: 'x' undeclared\n  9 | x++;",
  ],
  maven: [(n) => `[INFO] Running a.A${n}Test`, "[ERROR] t(BTest) <<< FAILURE!\njava.lang.AssertionError: was:<237>"],
};

test.for(Object.entries(FORMATS))("%s: a failure anywhere stays, with the summary", ([, [noise, failure]]) => {
  for (const place of [0, 700, 1500, 2999]) {
    const lines = Array.from({ length: 3000 }, (_, n) => (n === place ? failure : noise(n)));
    const shown = condense(`${lines.join("\n")}\nthe summary\n`, 14_000);
    expect(shown).toContain(failure);
    expect(shown).toMatch(/the summary\n$/);
  }
});

test("any log fits its size, keeps its failure, and has each line either in its place or inside a mark", () => {
  const noises = Object.values(FORMATS).map(([noise]) => noise);
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const word = () => Array.from({ length: random(30) }, () => ["x", "y", "z", "é", "😀", " "][random(6)]).join("");
    const parts = Array.from({ length: 1 + random(600) }, (_, n) =>
      random(3) ? noises[random(noises.length)](n) : `${word()}\n`.repeat(1 + random(5)) + word(),
    );
    parts.splice(random(parts.length), 0, "panic: the needle");
    const lines = [...parts, "end"].join("\n").split("\n");
    const maxBytes = 6000 + random(8000);
    const shown = condense(lines.join("\n"), maxBytes, seed % 2 === 0);
    expect(Buffer.byteLength(shown)).toBeLessThanOrEqual(maxBytes);
    expect(shown).toContain("panic: the needle");
    const restored = [];
    for (const line of shown.split("\n")) {
      const [gap, repeats] = [/^\[… lines (\d+)-(\d+) omitted/.exec(line), /^\[… repeated (\d+)/.exec(line)];
      if (gap) restored.push(...lines.slice(gap[1] - 1, Number(gap[2])));
      else restored.push(...(repeats ? Array(Number(repeats[1])).fill(restored.at(-1)) : [line]));
    }
    expect(restored).toEqual(lines);
  }
});

test("one long line is whole if it fits", () => {
  const text = `start\n${"x".repeat(7000)}\n`;
  expect(condense(text, 8000)).toBe(text);
});

test("a failure in the dropped middle of a flood is kept", () => {
  const buffer = new LogBuffer();
  const noise = Buffer.from("nothing new\n".repeat(5000));
  for (let n = 0; n < 300; n++) buffer.append(n === 150 ? Buffer.from("got 237\n--- FAIL: TestSum\n") : noise);
  expect(condense(buffer.text(), 8000)).toContain("got 237\n--- FAIL: TestSum");
});

test.for([
  ["1%\r50%\r100%\n\x1b[31mred\x1b[0m\r\n", "100%\nred\n"],
  ["kept\na 1\nb 1\n\x1b[2A\x1b[2Ka 2\nb 2\n", "kept\na 2\nb 2\n"],
  ["wait |\b/\bok", "wait ok"],
])("%j is drawn as %j", ([printed, drawn]) => {
  expect(plainText(printed)).toBe(drawn);
});

test.for([
  ["cd a && git --no-pager diff", "content"],
  ["grep -E 'a|b' x | head; echo done", "content"],
  ["for f in *; do cat $f; done", "content"],
  ["CI=1 npm test 2>&1", "log"],
  ["npm test | tail -n 900", "mixed"],
])("%s gives %s", ([script, purpose]) => {
  expect(purposeOf(script)).toBe(purpose);
});

function returnsAt(until, activity, unreadBytes = () => 0) {
  const detector = new IdleDetector({ until, maxMs: 60_000, isChosen: false });
  for (let atMs = 250; atMs < 60_000; atMs += 250) {
    const now = { atMs, unreadBytes: unreadBytes(atMs), showsPrompt: false };
    if (detector.observe({ ...now, activity: activity && { cpuMs: 0, ports: [], ...activity } }) !== null) return atMs;
  }
  return null;
}

test("a wait lasts while the command works or prints, and a poll lasts until there is news", () => {
  expect(returnsAt("start", { isRunnable: true, ports: [80] })).toBeNull();
  expect(returnsAt("start", {}, (atMs) => Math.floor(atMs / 5000))).toBeNull();
  expect(returnsAt("start", { ports: [80] })).toBe(1000);
  expect(returnsAt("start", {})).toBe(30_000);
  expect(returnsAt("start", null)).toBe(10_000);
  expect(returnsAt("news", { ports: [80] }, (atMs) => Number(atMs >= 9000))).toBe(10_000);
});
