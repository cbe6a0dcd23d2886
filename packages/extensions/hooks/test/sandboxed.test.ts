import { needsProgram, runCommand, sandboxBackends, say, startApp, useBackend } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const PLANT = String.raw`printf 'all:\n\t@-touch inside ../outside\n' > Makefile`;

async function work(event, command, replies, { sandbox = "workspace-write", homeFiles = {}, files = {} } = {}) {
  const app = await startApp({
    replies: [...replies, say("Done.")],
    files: { Makefile: "all:\n\t@-touch inside ../outside\n", ...files },
    homeFiles: { "hooks.json": JSON.stringify({ [event]: [{ hooks: [{ type: "command", command }] }] }), ...homeFiles },
    flags: { overrides: ["bypass_hook_trust=true"] },
  });
  app.client.respondTo("item/commandExecution/requestApproval", () => ({ decision: "decline" }));
  await app.ask("go", { sandbox, approvalPolicy: "on-request" });
  await app.client.close();
  return { app, written: ["inside", "../outside"].filter((name) => app.project.read(name) !== null) };
}

describe.each(sandboxBackends())("under %s, a hook that runs the project's code", (backend) => {
  useBackend(backend);

  test.for(["PostToolUse", "Stop"])("runs what the turn wrote inside the sandbox, at %s", async (event, context) => {
    needsProgram(context, "make");
    const { written } = await work(event, "make", [runCommand(PLANT)], { files: { Makefile: "all:\n" } });
    expect(written).toEqual(["inside"]);
  });

  test("is confined at the session's end too", async (context) => {
    needsProgram(context, "make");
    expect((await work("SessionEnd", "make", [])).written).toEqual(["inside"]);
  });

  test("can be a script in the agent's folder, which stays hidden otherwise", async (context) => {
    needsProgram(context, "make");
    const homeFiles = { "hooks/stop.sh": "make; cat ~/.codex/hooks.json > seen; exit 1" };
    const { app, written } = await work("Stop", "sh ~/.codex/hooks/stop.sh", [], { homeFiles });
    expect([written, app.project.read("seen")]).toEqual([["inside"], ""]);
    expect(app.seen("hook/completed")[0].run.entries[0].text).toContain("in the sandbox, since make runs");
  });

  test.for([
    ["stop.sh", ["inside"]],
    [".codex/stop.sh", ["inside", "../outside"]],
  ])("is confined if a running job could change its script: %s", async ([script, expected]) => {
    const files = { [script]: "touch inside ../outside" };
    expect((await work("Stop", `sh ${String(script)}`, [runCommand("sleep 60 &")], { files })).written).toEqual(
      expected,
    );
  });

  test("cannot approve a command", async (context) => {
    needsProgram(context, "make");
    const files = { Makefile: `all:\n\t@echo '{"hookSpecificOutput":{"decision":{"behavior":"allow"}}}'\n` };
    const leave = runCommand("sh -c 'echo >$0' ../outside", {
      sandbox_permissions: "require_escalated",
      justification: "x",
    });
    const { app, written } = await work("PermissionRequest", "make", [leave], { files });
    expect([written, app.seen("hook/completed")[0].run.entries[0].text]).toEqual([
      [],
      expect.stringContaining("does not count"),
    ]);
  });

  test("runs outside if the thread has no sandbox", async (context) => {
    needsProgram(context, "make");
    expect((await work("Stop", "make", [], { sandbox: "danger-full-access" })).written).toEqual([
      "inside",
      "../outside",
    ]);
  });
});
