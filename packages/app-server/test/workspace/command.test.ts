import { isRunning, needsSandbox, startApp, until } from "@codex/testkit";
import { expect, test } from "vitest";

const base64 = (text) => Buffer.from(text).toString("base64");
const joined = (deltas) => deltas.map(({ deltaBase64 }) => Buffer.from(deltaBase64, "base64").toString()).join("");

async function open() {
  const app = await startApp({ capabilities: { experimentalApi: true } });
  const defaults = { cwd: app.project.cwd, sandboxPolicy: { type: "dangerFullAccess" } };
  const sh = (script, params) => app.request("command/exec", { command: ["sh", "-c", script], ...defaults, ...params });
  const streamed = () => joined(app.seen("command/exec/outputDelta"));
  return { app, sh, streamed };
}

test("a command gives its output and exit code, and gets no model key", async () => {
  const { app, sh } = await open();
  const result = await sh('pwd; echo "$WORD,$LANG,$TEST_MODEL_KEY" >&2; exit 2', { env: { WORD: "w", LANG: null } });
  expect(result).toEqual({ exitCode: 2, stdout: `${app.project.cwd}\n`, stderr: "w,,\n" });
});

test("time and output are limited", async () => {
  const { app, sh } = await open();
  expect((await sh("sleep 30", { timeoutMs: 50 })).exitCode).toBe(124);
  expect((await sh("sleep 0.05", { timeoutMs: 2 ** 40 })).exitCode).toBe(0);
  expect((await sh("head -c 3000000 /dev/zero")).stdout).toHaveLength(1024 * 1024);
  await expect(sh("yes", { disableOutputCap: true })).rejects.toThrow(/streamStdoutStderr/);
  expect((await sh("echo abcdef", { outputBytesCap: 3, processId: "p", streamStdoutStderr: true })).stdout).toBe("");
  expect(app.seen("command/exec/outputDelta")).toMatchObject([{ deltaBase64: base64("abc"), capReached: true }]);
});

test("input that is sent before the command has started arrives in order", async () => {
  const { app, sh } = await open();
  const result = sh("cat", { processId: "p", streamStdin: true });
  await Promise.all([
    app.request("command/exec/write", { processId: "p", deltaBase64: base64("one ") }),
    app.request("command/exec/write", { processId: "p", deltaBase64: base64("two"), closeStdin: true }),
  ]);
  expect((await result).stdout).toBe("one two");
  expect((await sh("true", { processId: "p" })).exitCode).toBe(0);
});

test("a terminal can be resized, typed into and killed", async () => {
  const { app, sh, streamed } = await open();
  const terminal = { processId: "p", tty: true, size: { rows: 5, cols: 50 } };
  const result = sh("stty size; read line; stty size; sleep 30", terminal);
  await until(() => streamed().includes("5 50"), "the first size");
  await app.request("command/exec/resize", { processId: "p", size: { rows: 7, cols: 70 } });
  await app.request("command/exec/write", { processId: "p", deltaBase64: base64("\n") });
  await until(() => streamed().includes("7 70"), "the second size");
  await app.request("command/exec/terminate", { processId: "p" });
  expect((await result).exitCode).toBe(137);
});

test("commands, and what they left running, end with the connection", async () => {
  const { app, sh, streamed } = await open();
  const left = (await sh("sleep 30 & echo $!")).stdout;
  sh("echo $$; exec sleep 30", { processId: "p", streamStdoutStderr: true, disableTimeout: true }).catch(() => {});
  const pids = [left, await until(streamed, "the pid")];
  expect(pids.map(isRunning)).toEqual([true, true]);
  await app.client.close();
  await until(() => !pids.some(isRunning), "the commands to end");
});

test("the sandbox holds, and a working folder is not thereby writable", async (context) => {
  needsSandbox(context);
  const { app, sh } = await open();
  await sh("touch a", { sandboxPolicy: { type: "readOnly" } });
  await sh("touch b", { sandboxPolicy: { type: "workspaceWrite", excludeSlashTmp: true } });
  await sh("touch c", { sandboxPolicy: null, permissionProfile: ":read-only" });
  await sh("touch d", { sandboxPolicy: null, permissionProfile: ":workspace" });
  expect(["a", "b", "c", "d"].map((name) => app.project.read(name))).toEqual([null, null, null, ""]);
});

test("wrong requests are refused by name", async () => {
  const { app, sh } = await open();
  const wrong = [
    [{ command: [] }, /empty/],
    [{ command: ["no-such-program"] }, /Cannot start no-such-program/],
    [{ cwd: app.project.path("none") }, /no such file/],
    [{ tty: true }, /processId/],
    [{ size: { rows: 1, cols: 1 } }, /tty/],
    [{ timeoutMs: 1, disableTimeout: true }, /not both/],
    [{ sandboxPolicy: null, permissionProfile: "ghost" }, /ghost/],
  ];
  for (const [params, message] of wrong) await expect(sh("true", params)).rejects.toThrow(message);
  const running = sh("sleep 30", { processId: "p" });
  await expect(sh("true", { processId: "p" })).rejects.toThrow(/still running/);
  await expect(app.request("command/exec/write", { processId: "p", closeStdin: true })).rejects.toThrow(/no input/);
  await expect(app.request("command/exec/resize", { processId: "p", size: { rows: 1, cols: 1 } })).rejects.toThrow(
    /no terminal/,
  );
  await app.request("command/exec/terminate", { processId: "p" });
  await running;
  await expect(app.request("command/exec/terminate", { processId: "p" })).rejects.toThrow(/No command/);
});

test("process/spawn answers at once, and reports the exit", async () => {
  const { app } = await open();
  const spawn = { command: ["cat"], processHandle: "h", cwd: app.project.cwd, streamStdin: true, outputBytesCap: 2 };
  await expect(app.request("process/spawn", { ...spawn, command: ["no-such-program"] })).rejects.toThrow(
    /Cannot start/,
  );
  await app.request("process/spawn", spawn);
  await app.request("process/writeStdin", { processHandle: "h", deltaBase64: base64("abc"), closeStdin: true });
  expect(await app.waitFor("process/exited")).toMatchObject({ exitCode: 0, stdout: "ab", stdoutCapReached: true });
});
