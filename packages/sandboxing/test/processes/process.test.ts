import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, sandboxBackends, tempFolder } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { StartError } from "../../src/index.ts";
import { isRunning, run, start, useBackend } from "../helpers.ts";

const terminal = { columns: 91, rows: 17 };

describe.each(["no sandbox", ...sandboxBackends()])("a process with %s", (backend) => {
  const confinement = backend === "no sandbox" ? null : { writable: [], protected: [], hidden: [], network: false };
  if (confinement) useBackend(backend);

  test("gives its streams and exit code", async () => {
    const result = await run("echo out; echo err >/dev/stderr; exit 9", { confinement });
    expect(result).toEqual({ exitCode: 9, stdout: "out\n", stderr: "err\n" });
  });

  test("keeps the order of merged streams", async () => {
    const { stdout } = await run("for n in {1..200}; do printf a; printf b >&2; done", {
      confinement,
      mergeOutput: true,
    });
    expect(stdout).toBe("ab".repeat(200));
  });

  test("that is a script with no first line for it runs in the shell", async () => {
    const script = join(tempFolder({ script: "echo ran $1" }), "script");
    chmodSync(script, 0o755);
    expect((await run("", { argv: [script, "it"], confinement })).stdout).toBe("ran it\n");
  });

  test("that is too long is refused with its cause", async () => {
    await expect(run(`: ${"x".repeat(200_000)}`, { confinement })).rejects.toThrow(/too long; put it in a file/);
  });

  test("that dies of a signal exits with 128 plus its number", async () => {
    expect((await run("kill -USR1 $$", { confinement })).exitCode).toBe(138);
  });

  test("has neither our input nor our terminal", async () => {
    const { stdout } = await run("cat; readlink /proc/self/fd/0; : </dev/tty || echo no terminal", { confinement });
    expect(stdout).toBe("/dev/null\nno terminal\n");
  });

  test("reads the input that it is sent", async () => {
    const { child, output } = await start("tr a-z A-Z", { confinement, stdin: true });
    child.write("quiet");
    child.closeInput();
    await child.exited;
    expect(output.stdout).toBe("QUIET");
  });

  test.for(["sleep 20", "setsid sleep 20"])(
    "ends with its shell, though `%s &` holds the pipe",
    async (job, context) => {
      needsProgram(context, "setsid");
      const { stdout } = await run(`${job} & echo $!`, { confinement });
      expect(stdout).toMatch(/^\d+\n$/);
      // In a sandbox the job has gone already, and the pid may not be one of ours.
      expect(confinement !== null || process.kill(Number(stdout), "SIGKILL")).toBe(true);
    },
  );

  test("is stopped with TERM first, and its last words are kept", async () => {
    const script = "trap 'echo tidied; exit 5' TERM; (echo ready; exec sleep 600) | cat & wait";
    const { child, output, printed } = await start(script, { confinement });
    await printed("ready");
    await child.stop();
    expect([await child.exited, output.stdout]).toEqual([5, "ready\ntidied\n"]);
  });

  test("that ignores TERM is killed", async () => {
    const { child, printed } = await start("trap '' TERM; echo ready; sleep 600 | cat", { confinement });
    await printed("ready");
    await child.stop();
    expect(await child.exited).toBe(137);
  });

  test("can be stopped in the moment that it starts", async () => {
    const { child } = await start("sleep 600", { confinement });
    await child.stop();
    expect(await child.exited).toBeGreaterThan(128);
  });

  test("can be interrupted with no terminal", async () => {
    const script = "trap 'exit 6' INT; echo ready; while :; do sleep 0.05; done";
    const { child, printed } = await start(script, { confinement });
    await printed("ready");
    child.interrupt();
    expect(await child.exited).toBe(6);
  });

  test("has a terminal on request, which can be typed into and resized", async () => {
    const script = "stty size; read word </dev/tty; stty size; echo got-$word";
    const { child, output, printed } = await start(script, { confinement, terminal });
    await printed("17 91");
    child.resize({ columns: 50, rows: 10 });
    child.write("it\n");
    await child.exited;
    expect(output.stdout).toBe("17 91\r\nit\r\n10 50\r\ngot-it\r\n");
  });

  test("loses none of its terminal's output at the exit", async () => {
    const { stdout } = await run("seq 20000", { confinement, terminal });
    expect(stdout).toBe(Array.from({ length: 20_000 }, (_, n) => `${n + 1}\r\n`).join(""));
  });

  test("takes more input than its terminal holds", async () => {
    const { child, output, printed } = await start("stty -echo; echo ready; wc -l", { confinement, terminal });
    await printed("ready");
    child.write("a line of input\n".repeat(10_000));
    child.closeInput();
    await child.exited;
    expect(output.stdout).toContain("10000");
  });

  test("outlives a Ctrl-C that it handles", async () => {
    const script = "trap 'caught=1' INT; echo ready; until [ $caught ]; do sleep 0.02; done; sleep 0.1; exit 4";
    const { child, printed } = await start(script, { confinement, terminal });
    await printed("ready");
    child.write("\x03");
    expect(await child.exited).toBe(4);
  });

  test("inherits no other command's terminal or pipes", async () => {
    await start("sleep 600", { terminal });
    await start("sleep 600");
    const { stdout } = await run("ls -l /proc/self/fd/", { confinement });
    expect(stdout).not.toMatch(/ptmx|pts/);
    expect(stdout.match(/pipe:/g)).toHaveLength(2);
  });

  test("leaves no descriptor open", async () => {
    const round = () => Promise.all([run("true", { confinement }), run("true", { confinement, terminal })]);
    await round();
    const before = readdirSync("/proc/self/fd").length;
    for (let count = 0; count < 5; count++) await round();
    expect(readdirSync("/proc/self/fd").length).toBeLessThanOrEqual(before);
  });
});

test("a command that changes the mode of its output does not spoil the next one's", async () => {
  await run("chmod 0 /dev/stdout", { mergeOutput: true });
  expect((await run("stat -L -c %a /dev/stdout", { mergeOutput: true })).stdout).toBe("600\n");
});

test("a stop reaches children that left the group or the session", async (context) => {
  needsProgram(context, "setsid");
  const { child, output, printed } = await start("setsid sleep 600 & echo $!; set -m; sleep 600 & echo $! ready; wait");
  await printed("ready");
  const pids = output.stdout.match(/\d+/g)!;
  expect(pids.filter(isRunning)).toHaveLength(2);
  await child.stop();
  expect(pids.filter(isRunning)).toEqual([]);
});

test("a job that has died is no leftover, though nobody has reaped it", async (context) => {
  needsProgram(context, "setsid");
  const { child, output, printed } = await start(
    `(sleep 600 & exec setsid sh -c "echo $! \\$\\$ ready; exec sleep 600") &`,
  );
  await Promise.all([child.exited, printed("ready")]);
  const [job, parent] = output.stdout.match(/\d+/g)!.map(Number);
  context.onTestFinished(() => void process.kill(parent!));
  expect(child.hasLeftovers()).toBe(true);
  process.kill(job!);
  await expect.poll(() => child.hasLeftovers()).toBe(false);
});

test("a background job goes on writing after its shell has ended, until a stop", async () => {
  const { child, output } = await start("(sleep 0.2; echo late; exec sleep 600) & echo $!");
  await child.exited;
  const pid = Number.parseInt(output.stdout);
  expect((await run("sleep 0.3; echo next")).stdout).toBe("next\n");
  expect(child.hasLeftovers()).toBe(true);
  await child.stop();
  expect(isRunning(pid)).toBe(false);
});

test.each([
  [{ argv: [] }, /command is empty/],
  [{ argv: ["no-such-program"] }, /Cannot start no-such-program: no such file/],
  [{ argv: ["echo", "a\0"] }, /NUL/],
  [{ argv: ["echo", "x".repeat(3_000_000)] }, /too long; put it in a file/],
  [{ cwd: "/no/such/folder" }, /Cannot run a command in \/no\/such\/folder/],
])("bad start %# is refused with its cause", async (options, message) => {
  const error = await run("true", options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StartError);
  expect(error.message).toMatch(message);
});
