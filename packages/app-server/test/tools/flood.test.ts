import { createHash } from "node:crypto";
import { makeCalls, runCommand, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const GAPS = /\n\[… (\d+) bytes omitted …\]\n/g;

async function open() {
  const app = await startApp({ capabilities: { experimentalApi: true } });
  const defaults = { cwd: app.project.cwd, sandboxPolicy: { type: "dangerFullAccess" }, outputBytesCap: 20_000_000 };
  return (script) => app.request("command/exec", { command: ["sh", "-c", script], ...defaults });
}

test("a flood arrives whole and in order", async () => {
  const sh = await open();
  const { stdout } = await sh("seq 1000000 >lines; cat lines lines");
  const lines = Array.from({ length: 1_000_000 }, (_, n) => `${n + 1}\n`).join("");
  const digest = (text) => createHash("sha256").update(text).digest("hex");
  expect(digest(stdout)).toBe(digest(lines + lines));
});

test("the item and the live feed get a flood's ends and a true count of the rest, and the model a short form", async () => {
  const cmd = "echo first; yes 日本語 | head -c 100000000; echo last";
  const { app, told } = await makeCalls([runCommand(cmd, { yield_time_ms: 30_000 })]);
  const item = app.seen("item/completed").find(({ item }) => item.type === "commandExecution").item;
  const live = app.seen("item/commandExecution/outputDelta").map(({ delta }) => delta);
  for (const text of [item.aggregatedOutput, live.join("")]) {
    const gaps = [...text.matchAll(GAPS)].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
    const kept = text.replaceAll(GAPS, "");
    expect(Buffer.byteLength(kept) + gaps).toBe(100_000_011);
    expect(kept.startsWith("first\n日本語\n")).toBe(true);
    expect(kept.includes("\uFFFD")).toBe(false);
  }
  expect(told[0]).toMatch(/Output:\nfirst\n日本語\n\[… repeated \d+ more[^]*994757\d\d bytes omitted[^]*\nlast\n$/);
  expect(item.aggregatedOutput.endsWith(`${"日本語\n".repeat(13_000)}last\n`)).toBe(true);
});
