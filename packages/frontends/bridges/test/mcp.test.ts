import { CODEX_BIN, httpError, isRunning, runCommand, say, TestProject, until } from "@codex/testkit";
import { Client as CurrentClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as CurrentTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";

const escalated = (command: string) =>
  runCommand(command, { sandbox_permissions: "require_escalated", justification: "To write." });

async function connect(project: TestProject, capabilities = {}, flags: string[] = []) {
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  const env = project.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CODEX_BIN, "mcp-server", ...flags],
      cwd: project.cwd,
      env,
    }),
  );
  onTestFinished(() => client.close());
  return client;
}

test("a call cannot widen the sandbox or change the approval policy of the command line", async () => {
  const project = await TestProject.create({ replies: [say("ok")] });
  const client = await connect(project, {}, ["--sandbox", "workspace-write", "-a", "never"]);
  const call = (given) => client.callTool({ name: "codex", arguments: { prompt: "go", ...given } });
  for (const [given, problem] of [
    [{ sandbox: "danger-full-access" }, "--sandbox workspace-write, so sandbox cannot be danger-full-access"],
    [{ cwd: ".." }, "cwd must be inside"],
    [{ "approval-policy": "on-request" }, "--ask-for-approval never, so approval-policy cannot be changed"],
    [{ profile: "open" }, "cannot choose a profile"],
    [{ config: { sandbox_workspace_write: { network_access: true } } }, "config cannot set sandbox_workspace_write"],
  ] as const) {
    expect(await call(given)).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(problem) }] });
  }
  expect(project.model.requests).toEqual([]);
  const narrower = { sandbox: "read-only", cwd: "..", "approval-policy": "never", config: { model_verbosity: "low" } };
  expect((await call(narrower)).structuredContent).toMatchObject({ content: "ok" });
});

test("one tool starts a thread and reports progress, and the other goes on with the same settings", async () => {
  const project = await TestProject.create({ replies: [runCommand("echo hi"), say("first"), say("second")] });
  const client = await connect(project);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, inputSchema }) => [name, inputSchema.required])).toEqual([
    ["codex", ["prompt"]],
    ["codex-reply", ["prompt"]],
  ]);
  expect(tools[0]?.inputSchema.properties?.prompt).toHaveProperty("description");

  const progress: unknown[] = [];
  const given = { prompt: "one", model: "chosen", sandbox: "danger-full-access", "developer-instructions": "MARK" };
  const first = await client.callTool({ name: "codex", arguments: given }, undefined, {
    onprogress: ({ message }) => progress.push(message),
  });
  const { threadId, content } = first.structuredContent as { threadId: string; content: string };
  expect(content).toBe("first");
  expect(progress.slice(0, 2)).toEqual([`Working in thread ${threadId}`, expect.stringContaining("echo hi")]);

  const second = await client.callTool({ name: "codex-reply", arguments: { threadId, prompt: "two" } });
  expect(second.content).toEqual([
    { type: "text", text: "second" },
    { type: "text", text: `threadId: ${threadId}` },
  ]);
  expect(project.model.requests[2]?.body.model).toBe("chosen");
  expect(project.model.requests[2]?.text).toMatch(/MARK[^]*first[^]*two/);
});

test("approvals go to a client that can ask, and are declined for one that cannot", async () => {
  const replies = [escalated("touch a"), escalated("touch b"), say("ok"), escalated("touch c"), say("ok")];
  const project = await TestProject.create({ replies });
  const call = { name: "codex", arguments: { prompt: "go", "approval-policy": "on-request" } };
  const asking = await connect(project, { elicitation: {} });
  asking.setRequestHandler(ElicitRequestSchema, ({ params }) => ({
    action: params.message.includes("touch a") ? "accept" : "decline",
  }));
  await asking.callTool(call);
  expect((await (await connect(project)).callTool(call)).isError).toBe(false);
  expect(["a", "b", "c"].map((name) => project.read(name))).toEqual(["", null, null]);
});

test("cancelling a call ends its command", async () => {
  const project = await TestProject.create({
    replies: [runCommand("echo $$ > pid; exec sleep 40", { yield_time_ms: 30_000 })],
  });
  const client = await connect(project);
  const aborter = new AbortController();
  const call = client.callTool(
    { name: "codex", arguments: { prompt: "go", sandbox: "danger-full-access" } },
    undefined,
    { signal: aborter.signal },
  );
  const pid = await until(() => project.read("pid")?.trim(), "the command");
  aborter.abort();
  await expect(call).rejects.toThrow(/abort/i);
  await until(() => !isRunning(pid), "the command to end");
});

test("what goes wrong is a failed result that says why", async () => {
  const client = await connect(await TestProject.create({ replies: [httpError(400, "no good")] }));
  for (const [name, given, reason] of [
    ["codex", { prompt: "go" }, "no good"],
    ["codex", { prompt: "go", sandbx: "read-only" }, "sandbx"],
    ["codex", { prompt: "go", cwd: "missing" }, "missing"],
    ["codex-reply", { prompt: "go" }, "threadId"],
    ["codex-reply", { prompt: "go", conversationId: "nope" }, "nope"],
  ] as const) {
    const { isError, content } = await client.callTool({ name, arguments: given });
    expect([isError, JSON.stringify(content)]).toEqual([true, expect.stringContaining(reason)]);
  }
});

async function connectCurrent(project: TestProject, options = {}) {
  const client = new CurrentClient(
    { name: "test", version: "1" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } }, ...options },
  );
  const env = project.env as Record<string, string>;
  await client.connect(
    new CurrentTransport({ command: process.execPath, args: [CODEX_BIN, "mcp-server"], cwd: project.cwd, env }),
  );
  onTestFinished(() => client.close());
  return client;
}

const ASKING = { name: "codex", arguments: { prompt: "go", "approval-policy": "on-request" } };

test("with revision 2026-07-28, one turn goes on across the rounds of its approvals", async () => {
  const replies = [escalated("touch a"), escalated("touch b"), say("done"), escalated("touch c"), say("ok")];
  const project = await TestProject.create({ replies });
  const client = await connectCurrent(project, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", ({ params }) => ({
    action: params.message.includes("touch a") ? "accept" : "decline",
  }));
  const progress: unknown[] = [];
  const result = await client.callTool(ASKING, { onprogress: ({ message }) => progress.push(message) });
  expect(result.structuredContent).toMatchObject({ content: "done" });
  expect(progress).toContainEqual(expect.stringContaining("touch b"));
  expect((await (await connectCurrent(project)).callTool(ASKING)).isError).toBe(false);
  expect(["a", "b", "c"].map((name) => project.read(name))).toEqual(["", null, null]);
});

test("with revision 2026-07-28, a question that is left open approves nothing and blocks no reply", async () => {
  const project = await TestProject.create({ replies: [escalated("touch a"), say("next")] });
  const client = await connectCurrent(project, { capabilities: { elicitation: {} } });
  let threadId;
  const onprogress = ({ message }) => (threadId ??= message.split(" ").at(-1));
  const { requestState } = await client.callTool(ASKING, { allowInputRequired: true, onprogress });
  const answer = (state) =>
    client.callTool({ ...ASKING, requestState: state, inputResponses: { approval: { action: "accept" } } });
  expect(await answer("made-up")).toMatchObject({ isError: true });
  const reply = await client.callTool({ name: "codex-reply", arguments: { threadId, prompt: "other" } });
  expect(reply.structuredContent).toMatchObject({ content: "next" });
  expect(await answer(requestState)).toMatchObject({
    isError: true,
    structuredContent: { content: "The turn was interrupted." },
  });
  expect(project.read("a")).toBe(null);
});

test("with revision 2026-07-28, cancelling a call ends its command", async () => {
  const project = await TestProject.create({
    replies: [runCommand("echo $$ > pid; exec sleep 40", { yield_time_ms: 30_000 })],
  });
  const aborter = new AbortController();
  const given = { name: "codex", arguments: { prompt: "go", sandbox: "danger-full-access" } };
  const call = (await connectCurrent(project)).callTool(given, { signal: aborter.signal });
  const pid = await until(() => project.read("pid")?.trim(), "the command");
  aborter.abort();
  await expect(call).rejects.toThrow(/abort/i);
  await until(() => !isRunning(pid), "the command to end");
});
