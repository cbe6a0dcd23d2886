import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CODEX_BIN, needsSandbox, runCommand, sandboxBackends, say, TestProject } from "@codex/testkit";
import { describe, expect, test } from "vitest";

describe.each(sandboxBackends())("with %s", (backend) => {
  test.for([false, true])("a command cannot use what our caller left open (terminal: %s)", async (tty, context) => {
    if (backend === "bubblewrap") needsSandbox(context);
    const project = await TestProject.create({
      files: { "../outside/log": "" },
      replies: [runCommand("echo x >&40; echo x >/dev/fd/200/new; touch ran", { tty }), say("Done.")],
    });
    const caller = 'exec "$@" 40>>../outside/log 200<../outside </dev/null';
    const codex = [process.execPath, CODEX_BIN, "exec", "--sandbox", "workspace-write", "go"];
    const env = { ...project.env, CODEX_SANDBOX_BACKEND: backend };
    await promisify(execFile)("bash", ["-c", caller, "bash", ...codex], { cwd: project.cwd, env });
    expect(["ran", "../outside/log", "../outside/new"].map((name) => project.read(name))).toEqual(["", "", null]);
  });
});
