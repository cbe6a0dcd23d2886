import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needsSandbox, until } from "@codex/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { outputOf, sessionIn, toolbox } from "./helpers.ts";

describe.each([
  ["with no sandbox", false],
  ["in the sandbox", true],
])("exec_command %s", (_, confined) => {
  beforeEach((context) => {
    if (confined) needsSandbox(context);
  });

  function tools(files = {}) {
    const box = toolbox(files);
    if (confined) box.confine();
    return box;
  }

  test("tells the model, the item and the front end the same", async () => {
    const { call, cwd, report } = tools({ "sub/a": "" });
    const { text, item } = await call("exec_command", { cmd: "cat; ls; echo bad >&2; exit 12", workdir: "sub" });
    expect(text).toMatch(/^Wall time: [\d.]+ seconds\nProcess exited with code 12\nOutput:\na\nbad\n$/);
    expect(item).toMatchObject({ status: "failed", exitCode: 12, aggregatedOutput: "a\nbad\n", cwd: join(cwd, "sub") });
    expect(report.output.mock.calls.join("")).toBe("a\nbad\n");
  });

  test("returns when the shell ends, and leaves a job in the background behind", async () => {
    expect(await tools().text("exec_command", { cmd: "sleep 600 & echo hi" })).toMatch(/code 0\nOutput:\nhi\n$/);
  });

  test("keeps the output so far at a timeout", async () => {
    const text = await tools().text("exec_command", { cmd: "echo early; sleep 600 | cat", timeout_ms: 700 });
    expect(text).toMatch(/code 124\nThe command timed out after 700 ms.\nOutput:\nearly\n/);
  });

  test("keeps the output so far when the turn is interrupted", async () => {
    const { call, turn, report } = tools();
    report.output.mockImplementation(() => turn.abort());
    const { text, item } = await call("exec_command", { cmd: "echo early; sleep 600 | cat" });
    expect(text).toMatch(/aborted by the user.\nOutput:\nearly\n/);
    expect(item).toMatchObject({ status: "failed" });
  });

  test("goes on as a session that write_stdin types into", async () => {
    const { call, text, report } = tools();
    const started = await call("exec_command", { cmd: "read a; echo $((a * 2))", tty: true, yield_time_ms: 0 });
    const session_id = sessionIn(started.text);
    expect(await text("write_stdin", { session_id, chars: "21\n", yield_time_ms: 10_000 })).toMatch(/code 0\n[^]*42/);
    expect(report.terminalInput).toHaveBeenCalledWith("call", String(session_id), "21\n");
    expect(await started.item).toMatchObject({ status: "completed", aggregatedOutput: "21\r\n42\r\n" });
    await expect(text("write_stdin", { session_id })).rejects.toThrow(/no session \d+.*None is open/);
  });

  test("with no terminal takes Ctrl-C but no other input", async () => {
    const { text, report } = tools();
    const session_id = sessionIn(await text("exec_command", { cmd: "echo ready; exec sleep 600", yield_time_ms: 0 }));
    await until(() => report.output.mock.calls.length, "the command to start");
    await expect(text("write_stdin", { session_id, chars: "y\n" })).rejects.toThrow(/tty: true/);
    expect(await text("write_stdin", { session_id, chars: "\x03", yield_time_ms: 10_000 })).toMatch(/code 130/);
  });

  test("tells test suites whether the network is cut off", async () => {
    const text = await tools().text("exec_command", { cmd: "printf %s $CODEX_SANDBOX_NETWORK_DISABLED" });
    expect(outputOf(text)).toBe(confined ? "1" : "");
  });
});

test("of 1 GB that ends in an error, the ends and the exit code are kept, in bounded memory", async () => {
  const { call, report } = toolbox();
  const peakBefore = process.resourceUsage().maxRSS;
  const cmd = "echo first; head -c 1000000000 /dev/zero; echo it broke >&2; exit 3";
  const { text, item } = await call("exec_command", { cmd, yield_time_ms: 30_000 });
  expect(text).toMatch(/code 3\n.*first and last 256 kB.*\nOutput:\nfirst\n[^]*9994\d{5} bytes omitted[^]*it broke\n$/);
  expect(text.length).toBeLessThan(41_000);
  expect(await item).toMatchObject({ aggregatedOutput: expect.stringMatching(/^first[^]{1,262144}broke\n$/) });
  expect(report.output.mock.calls.join("").length).toBeLessThan(4_000_000);
  expect((process.resourceUsage().maxRSS - peakBefore) / 1024).toBeLessThan(100);
});

test.each([
  [50, 200],
  [-1, 100],
  [1e9, 100_000],
])("max_output_tokens %i allows %i bytes", async (max_output_tokens, bytes) => {
  const output = outputOf(await toolbox().text("exec_command", { cmd: "seq 100000", max_output_tokens }));
  expect(Buffer.byteLength(output)).toBeLessThanOrEqual(bytes);
  expect(Buffer.byteLength(output)).toBeGreaterThan(bytes * 0.9 - 1);
});

test("bytes that are not text do not spoil the rest", async () => {
  expect(outputOf(await toolbox().text("exec_command", { cmd: String.raw`printf 'x\376y\346'` }))).toBe(
    "x\uFFFDy\uFFFD",
  );
});

test("a poll gives only what is new", async () => {
  const { text, cwd, report } = toolbox();
  const first = await text("exec_command", {
    cmd: "echo 1; until [ -e go ]; do sleep 0.02; done; echo 2",
    yield_time_ms: 0,
  });
  await text("write_file", { path: join(cwd, "go"), content: "" });
  const second = await text("write_stdin", { session_id: String(sessionIn(first)) });
  expect(outputOf(first) + outputOf(second)).toBe("1\n2\n");
  expect(report.output.mock.calls.join("")).toBe("1\n2\n");
});

test("stopAll ends sessions and background jobs, and later commands still run", async () => {
  const { call, text, sessions } = toolbox();
  const job = outputOf(await text("exec_command", { cmd: "sleep 600 & printf $!" }));
  const { item } = await call("exec_command", { cmd: "sleep 600", yield_time_ms: 0 });
  await sessions.stopAll();
  expect(await item).toMatchObject({ status: "failed", exitCode: 143 });
  expect(await text("exec_command", { cmd: `grep -s ') [^Z]' /proc/${job}/stat || echo gone` })).toMatch(/gone\n$/);
});

test("the 65th running command is refused", async () => {
  const { text } = toolbox();
  const sleeper = () => text("exec_command", { cmd: "exec sleep 600", yield_time_ms: 0 });
  await Promise.all(Array.from({ length: 64 }, sleeper));
  await expect(sleeper()).rejects.toThrow(/64 commands are running/);
});

test("nothing starts once the turn is interrupted", async () => {
  const { call, turn, cwd } = toolbox();
  turn.abort();
  await expect(call("exec_command", { cmd: "touch ran" })).rejects.toThrow(/aborted before/);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("the access names what would really run", async () => {
  const { prepare } = toolbox();
  const access = async (input) => (await prepare("exec_command", { cmd: "ls", ...input })).access;
  expect(await access({ shell: "sh" })).toMatchObject({ kind: "command", script: "ls", escalate: false });
  expect(await access({ shell: "./bash" })).toMatchObject({ script: "./bash -c ls" });
  expect(await access({ sandbox_permissions: "require_escalated" })).toMatchObject({ escalate: true });
});

test("a patch in a heredoc is an edit, and its text is taken literally", async () => {
  const { prepare, cwd } = toolbox({ "lib/a": "" });
  const cmd = "cd lib && apply_patch <<END\n*** Begin Patch\n*** Add File: b\n+`id` $USER\n*** End Patch\nEND";
  const action = await prepare("exec_command", { cmd });
  expect(action.access).toEqual({ kind: "write", paths: [join(cwd, "lib/b")] });
  await action.run(null);
  expect(readFileSync(join(cwd, "lib/b"), "utf8")).toBe("`id` $USER\n");
});
