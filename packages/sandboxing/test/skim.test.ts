import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { run } from "./helpers.ts";

const COPIES = 12;

async function follow(writer) {
  const cwd = tempFolder();
  const pieces = [];
  let position = 0;
  const onOutput = (chunk) => {
    pieces.push({ position, bytes: Buffer.from(chunk) });
    position += chunk.length;
  };
  const gaps = [];
  const onGap = (bytes) => gaps.push({ start: position, end: (position += bytes) });
  const script = `head -c 4000000 /dev/urandom >part; for n in {1..${COPIES}}; do ${writer}; done`;
  await run(script, { cwd, confinement: null, onOutput, onGap });
  const whole = Buffer.concat(Array(COPIES).fill(readFileSync(join(cwd, "part"))));
  return { whole, pieces, gaps, position };
}

test("floods at the same time keep their own bytes in place, with 128 KB after each gap", async () => {
  const floods = await Promise.all(["cat part", "head -c 4000000 part", "dd if=part bs=1000 status=none"].map(follow));
  for (const { whole, pieces, gaps, position } of floods) {
    expect(position).toBe(whole.length);
    const misplaced = pieces.filter(({ position: at, bytes }) => !bytes.equals(whole.subarray(at, at + bytes.length)));
    expect(misplaced.length).toBe(0);
    const unbroken = gaps.map(({ end }, index) => (gaps[index + 1]?.start ?? position) - end);
    expect(Math.min(...unbroken)).toBeGreaterThanOrEqual(128 * 1024);
  }
  expect(floods.some(({ gaps }) => gaps.length > 0)).toBe(process.platform === "linux");
});

test("a line that follows a flood after a lull arrives while the command runs", async () => {
  const cwd = tempFolder();
  const onOutput = (chunk) => chunk.includes("late") && writeFileSync(join(cwd, "heard"), "");
  const script = "head -c 50000000 /dev/zero; sleep 0.1; echo late; until [ -e heard ]; do sleep 0.02; done";
  expect((await run(script, { cwd, confinement: null, onOutput, onGap: () => {} })).exitCode).toBe(0);
});
