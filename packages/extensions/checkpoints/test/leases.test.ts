// The kernel makes a writer wait for a lease for only so long.
import { readdirSync, readFileSync, readlinkSync, statSync, truncateSync, utimesSync } from "node:fs";
import { trySyscall } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { runCommand, say, startApp, until, useBackend, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MB } from "./helpers.ts";

const hooks = vi.hoisted(() => ({ beforeCopy: null as ((source: string) => Promise<unknown>) | null }));
vi.mock("node:fs/promises", async (original) => {
  const fs = await original<typeof import("node:fs/promises")>();
  const copyFile = async (source, ...rest: [string, number]) => {
    await hooks.beforeCopy?.(String(source));
    return fs.copyFile(source, ...rest);
  };
  return { ...fs, copyFile };
});

const [F_SETLEASE, F_UNLCK] = [1024, 2];
const BIG = "x".repeat(1.1 * MB);
const SANDBOXED = { sandbox: "workspace-write" } as const;
/** Its text names nothing. */
const opaque = (script) =>
  runCommand(`echo ${Buffer.from(script).toString("base64")} | base64 -d | sh -e`, { yield_time_ms: 30_000 });

/** Has each copy begin only after its lease has run out, and `wait` has resolved. */
function runOutOfTime(wait) {
  hooks.beforeCopy = (source) => {
    trySyscall("fcntl", Number(source.split("/").at(-1)), F_SETLEASE, F_UNLCK);
    return wait();
  };
  onTestFinished(() => void (hooks.beforeCopy = null));
}

describe("a large file", () => {
  useBackend("bubblewrap");

  test.for([
    ["true", [{ message: expect.stringContaining("cannot bring back big") }]],
    ["touch -d @1000 big", []],
  ] as const)("that was written while it was being copied is not kept, after %s", async ([then, warnings]) => {
    const script = `printf torn | dd of=big conv=notrunc; ${then}; touch done`;
    const app = await startApp({ files: { big: BIG }, replies: [opaque(script), say("ok")] });
    const { project } = app;
    utimesSync(project.path("big"), 1000, 1000);
    runOutOfTime(() => until(() => project.read("done") !== null, "the write"));
    await app.ask("go", SANDBOXED);
    await until(() => !readdirSync(`${project.codexHome}/checkpoints`).some((name) => name.includes(" ")), "the copy");
    expect(readdirSync(`${project.codexHome}/checkpoints`)).toEqual([]);
    expect(app.seen("warning")).toMatchObject(warnings);
  });

  test("that may take long to copy is kept though its lease runs out", async () => {
    const app = await startApp({ files: { big: "old" }, replies: [opaque("echo new > big"), say("ok")] });
    const { project } = app;
    truncateSync(project.path("big"), 257 * MB);
    runOutOfTime(() => Promise.resolve());
    await app.ask("go", SANDBOXED);
    expect(project.read("big")).toBe("new\n");
    await app.request("checkpoint/undo", { cwd: project.cwd });
    expect(statSync(project.path("big")).size).toBe(257 * MB);
  });

  test("is safe while the agent is suspended, since the command is stopped too", async () => {
    const script = "touch started; until test -e go; do sleep 0.02; done; echo new > big";
    const app = await startApp({ files: { big: BIG }, replies: [opaque(script), say("ok")] });
    const { project } = app;
    const turn = await app.startTurn(await app.startThread(SANDBOXED), "go");
    await until(() => project.read("started") !== null, "the command");
    const isStopped = (pid) =>
      tryOr(
        () =>
          readlinkSync(`/proc/${pid}/cwd`) === project.cwd && /\) T /.test(readFileSync(`/proc/${pid}/stat`, "latin1")),
        false,
      );
    let wasStopped = false;
    const kill = process.kill.bind(process);
    const spy = vi.spyOn(process, "kill").mockImplementation((pid, signal) => {
      if (signal !== "SIGTSTP") return kill(pid, signal);
      // Nothing else in this process runs meanwhile, as if it were suspended.
      for (const end = Date.now() + 15_000; !wasStopped && Date.now() < end;)
        wasStopped = readdirSync("/proc").some(isStopped);
      return true;
    });
    onTestFinished(() => spy.mockRestore());
    process.emit("SIGTSTP", "SIGTSTP");
    expect(wasStopped).toBe(true);
    writeFiles(project.cwd, { go: "" });
    await app.finish(turn);
    expect([project.read("big"), process.listenerCount("SIGTSTP")]).toEqual(["new\n", 0]);
    await app.request("checkpoint/undo", { cwd: project.cwd });
    expect(project.read("big") === BIG).toBe(true);
  });
});
