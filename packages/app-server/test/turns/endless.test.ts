import { execFileSync } from "node:child_process";
import { callTool, makeCalls, rawEvent, runCommand, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

test("an endless reply fails its turn at once, runs no call, and leaves the thread usable", async () => {
  const delta = { type: "response.output_text.delta", item_id: "m", delta: "again and ".repeat(10_000) };
  const endless = [runCommand("touch made"), ...Array.from({ length: 90 }, () => rawEvent(delta))];
  const app = await startApp({ replies: [endless, say("Short.")] });
  const threadId = await app.startThread();
  const turn = await app.runTurn(threadId, "go");
  expect(turn).toMatchObject({ status: "failed", error: { message: expect.stringContaining("too long") } });
  expect(app.project.read("made")).toBeNull();
  expect((await app.runTurn(threadId, "be brief")).reply).toBe("Short.");
  expect(app.model.requests[1].toolResults).toEqual(["Not run: the reply was too long."]);
  expect(JSON.stringify(app.model.requests[1].body)).not.toContain("again and");
});

test("a pattern with many stars in .codexignore hides what it matches, and no more", async () => {
  const name = "a".repeat(60);
  const files = { ".codexignore": `${"*a".repeat(12)}*b\n`, [name]: "open", [`${name}b`]: "secret" };
  const { told } = await makeCalls(
    [name, `${name}b`].map((path) => callTool("read_file", { path })),
    { files },
  );
  expect(told[0]).toContain("open");
  expect(told[1]).toContain("do not allow reading");
});

test("a search names a pipe that stands in place of an ignore file", async () => {
  const app = await startApp({ replies: [callTool("grep_files", { pattern: "x" }), say("Done.")] });
  execFileSync("mkfifo", [app.project.path(".ignore")]);
  await app.ask("go");
  expect(app.model.requests[1].toolResults[0]).toContain(".ignore: it is a named pipe");
});

test.each([
  [{ matcher: "^(.*.*.*)+x$", command: "true" }, "takes too long to match"],
  [{ matcher: "", command: "yes" }, "more than 64 MB of output"],
])("the hook %o fails with a reason", async ({ matcher, command }, reason) => {
  const hooks = { PreToolUse: [{ matcher, hooks: [{ type: "command", command }] }] };
  const name = "a_tool_with_a_name_that_is_rather_long";
  const { app } = await makeCalls([callTool(name)], {
    homeFiles: { "hooks.json": JSON.stringify({ hooks }) },
    flags: { overrides: ["bypass_hook_trust=true"] },
    capabilities: { experimentalApi: true },
    thread: { dynamicTools: [{ name, description: "A tool.", inputSchema: { type: "object" } }] },
  });
  expect(JSON.stringify(app.seen("hook/completed"))).toContain(reason);
});
