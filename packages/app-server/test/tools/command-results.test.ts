import { randomBytes } from "node:crypto";
import { existsSync, lstatSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { callTool, makeCalls, runCommand, sandboxBackends, useBackend } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const SUITE = `for (let n = 0; n < 3000; n++)
  console.log(n === 1500 ? "got 237\\n--- FAIL: TestSum" : "\\x1b[32m--- PASS: Test" + n + (n === 900 ? " made-up-secret-1" : ""));
console.log("1 of 3000 failed");`;
const node = (script, rest = {}) => runCommand(`${process.execPath} ${script}`, rest);
const savedIn = (text) => /is in (\S+)/.exec(text)[1];
const typeInto = (chars) => (request) =>
  callTool("write_stdin", { session_id: Number(/session ID (\d+)/.exec(request.toolResults[0])[1]), chars });

test("a saved log is the user's alone, and saving one removes those that a crash left a day ago", async () => {
  const left = [25, 23].map((hours) => {
    const path = `/tmp/codex-output-${randomBytes(6).toString("hex")}.log`;
    const time = new Date(Date.now() - hours * 3_600_000);
    writeFileSync(path, "left");
    utimesSync(path, time, time);
    onTestFinished(() => rmSync(path, { force: true }));
    return path;
  });
  const { told } = await makeCalls([node("suite.cjs")], { files: { "suite.cjs": SUITE } });
  expect(lstatSync(savedIn(told[0])).mode & 0o777).toBe(0o400);
  expect(left.map((path) => existsSync(path))).toEqual([false, true]);
});

describe.for(sandboxBackends())("under %s", (backend) => {
  useBackend(backend);
  const thread = { sandbox: "workspace-write" };

  test.for(["read-only", "workspace-write"])(
    "a log is short, and saved with masks until the end: %s",
    async (sandbox) => {
      const calls = [
        node("suite.cjs"),
        ({ toolResults }) => runCommand(`grep -c made-up ${savedIn(toolResults[0])}`),
        ({ toolResults }) => callTool("read_file", { path: savedIn(toolResults[0]), offset: 901, limit: 1 }),
      ];
      const files = { "suite.cjs": SUITE, ".env": "PAY_KEY=made-up-secret-1\n" };
      const { app, told } = await makeCalls(calls, { files, thread: { sandbox } });
      expect(told[0]).toMatch(/lines 3-1500 omitted …\]\ngot 237\n--- FAIL: TestSum\n[^]*1 of 3000 failed\n$/);
      expect(told[0].length).toBeLessThan(600);
      expect(told[1]).toMatch(/Output:\n0\n$/);
      expect(told[2]).toContain("901\t--- PASS: Test900 [masked:PAY_KEY]");
      const { item } = app.seen("item/completed").find((each) => each.item.type === "commandExecution");
      expect(item.aggregatedOutput).toContain("\x1b[32m--- PASS: Test900 made-up-secret-1");
      await app.client.close();
      expect(existsSync(savedIn(told[0]))).toBe(false);
    },
  );

  test("a server hands control back, and a poll waits for its news", async () => {
    const server = `require("http").createServer().listen(0, "127.0.0.1"); setTimeout(() => console.log("news"), 4000)`;
    const { told } = await makeCalls([node("s.cjs"), typeInto("")], { files: { "s.cjs": server }, thread });
    expect(told[0]).toMatch(/session ID \d+\nIt listens on port \d+/);
    expect(told[1]).toContain("Output:\nnews\n");
  });

  test("a command that reads its terminal hands control back, and typed work is waited for", async () => {
    const calls = [runCommand("read a; sleep 1; echo $((a * 2))", { tty: true }), typeInto("21\n")];
    const { told } = await makeCalls(calls, { thread });
    expect(told[0]).toContain("It waits for input.");
    expect(told[1]).toMatch(/code 0[^]*42/);
  });
});

test("a script that starts a server and sleeps is waited for", async () => {
  const files = { "s.cjs": `require("http").createServer().listen(0, "127.0.0.1")` };
  const { told } = await makeCalls([node("s.cjs & sleep 2; kill $!")], { files });
  expect(told[0]).toContain("exited with code 0");
});

test("a file that is asked for by name is not treated as a log", async () => {
  const text = "--- PASS: Test\n".repeat(1000);
  const { told } = await makeCalls([runCommand("cat a.log")], { files: { "a.log": text } });
  expect(told[0].split("Output:\n")[1]).toBe(text);
});
