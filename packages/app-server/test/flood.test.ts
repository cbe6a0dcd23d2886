import { createHash } from "node:crypto";
import { needsProgram, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const PIPE_SIZE = "python3 -c 'import fcntl; F_GETPIPE_SZ = 1032; print(fcntl.fcntl(1, F_GETPIPE_SZ))'";

async function open() {
  const app = await startApp({ capabilities: { experimentalApi: true } });
  const defaults = { cwd: app.project.cwd, sandboxPolicy: { type: "dangerFullAccess" }, outputBytesCap: 20_000_000 };
  return (script) => app.request("command/exec", { command: ["sh", "-c", script], ...defaults });
}

// It comes first: only the command for which the FIFOs are made could keep the native library from loading.
test("a flood gets a wider pipe, and the next command a usual one", async (context) => {
  needsProgram(context, "python3");
  const sh = await open();
  const { stdout } = await sh(`${PIPE_SIZE}; yes | head -c 8000000; ${PIPE_SIZE}`);
  const [before, after] = stdout.match(/\d+/g).map(Number);
  expect(after).toBe(1024 * 1024);
  expect(before).toBeLessThan(after);
  expect(Number((await sh(PIPE_SIZE)).stdout)).toBe(before);
});

test("a flood arrives whole and in order", async () => {
  const sh = await open();
  const { stdout } = await sh("seq 1000000 >lines; cat lines lines");
  const lines = Array.from({ length: 1_000_000 }, (_, n) => `${n + 1}\n`).join("");
  const digest = (text) => createHash("sha256").update(text).digest("hex");
  expect(digest(stdout)).toBe(digest(lines + lines));
});
