import {
  applyPatch,
  callTool,
  httpError,
  QUIRKY_MCP_SERVER,
  needsProgram,
  needsSandbox,
  patchOf,
  runCodex,
  runCommand,
  say,
  stall,
  startSite,
  TestProject,
  think,
  TINY_PNG,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { startEditor } from "./editor.ts";

const escalated = (command: string) =>
  runCommand(command, { sandbox_permissions: "require_escalated", justification: "To write." });

test("a prompt with an image and context streams thoughts, a plan, tool calls with diffs, and the answer", async () => {
  const project = await TestProject.create({
    files: { "a.txt": "one\ntwo\n" },
    replies: [
      [think("hmm"), callTool("update_plan", { plan: [{ step: "Edit", status: "in_progress" }] })],
      applyPatch(patchOf("*** Update File: a.txt", "@@", " one", "-two", "+2")),
      runCommand("echo '```'; exit 1"),
      say("All done.", { chunk: 2 }),
    ],
  });
  const { open, prompt, updates, textOf } = await startEditor(project);
  const answer = await prompt(
    (await open()).sessionId,
    "go",
    { type: "image", mimeType: "image/png", data: TINY_PNG.toString("base64") },
    { type: "resource", resource: { uri: "file:///my%20notes.md", text: "UNSAVED TEXT" } },
    { type: "resource_link", name: "b", uri: "file:///b.ts" },
  );
  expect(answer).toEqual({ stopReason: "end_turn" });
  const sent = JSON.stringify(project.model.requests[0]?.body);
  for (const part of ["data:image/png;base64,", "UNSAVED TEXT", "/my notes.md", "/b.ts"]) expect(sent).toContain(part);
  expect([textOf("agent_thought_chunk"), textOf("agent_message_chunk")]).toEqual(["hmm", "All done."]);
  expect(updates.find((each) => each.sessionUpdate === "plan")).toMatchObject({
    entries: [{ content: "Edit", status: "in_progress" }],
  });
  const diff = { type: "diff", path: project.path("a.txt"), oldText: "one\ntwo\n", newText: "one\n2\n" };
  expect(updates.filter((each) => "toolCallId" in each)).toMatchObject([
    { sessionUpdate: "tool_call", kind: "edit", status: "in_progress", content: [diff] },
    { sessionUpdate: "tool_call_update", status: "completed" },
    { sessionUpdate: "tool_call", kind: "execute" },
    { sessionUpdate: "tool_call_update", status: "failed", content: [{ content: { text: "````\n```\n````" } }] },
  ]);
});

test("permissions are allowed, rejected or cancelled", async () => {
  const project = await TestProject.create({ replies: ["a", "b", "c"].map((name) => escalated(`touch ${name}`)) });
  const { open, prompt, asked } = await startEditor(project, ["-a", "on-request"], ["allow_once", "reject_once"]);
  expect(await prompt((await open()).sessionId, "go")).toEqual({ stopReason: "cancelled" });
  expect(["a", "b", "c"].map((name) => project.read(name))).toEqual(["", null, null]);
  expect(asked[0]?.toolCall.title).toContain("touch a");
  expect(JSON.stringify(asked[0]?.toolCall.content)).toContain("To write.");
});

test("a mode decides whether an edit is refused, asked about or made", async () => {
  const modes = ["plan", "read-only", "auto"];
  const project = await TestProject.create({
    replies: modes.flatMap((name) => [applyPatch(patchOf(`*** Add File: ${name}`, "+x")), say("ok")]),
  });
  const { agent, open, prompt, asked } = await startEditor(project, [], ["reject_once"]);
  const { sessionId, modes: offered } = await open();
  expect(offered?.currentModeId).toBe("auto");
  for (const modeId of modes) {
    await agent.request("session/set_mode", { sessionId, modeId });
    await prompt(sessionId, "go");
  }
  expect(modes.map((name) => project.read(name))).toEqual([null, null, "x\n"]);
  expect(asked.map(({ toolCall }) => toolCall.title)).toEqual([`Add ${project.path("read-only")}`]);
  await expect(agent.request("session/set_mode", { sessionId, modeId: "odd" })).rejects.toThrow('no mode "odd"');
});

test("a change of sandbox holds for the running prompt", async () => {
  const narrowThenEdit = async () => {
    await agent.request("session/set_mode", { sessionId, modeId: "read-only" });
    return applyPatch(patchOf("*** Add File: made", "+x"));
  };
  const project = await TestProject.create({ replies: [narrowThenEdit, say("ok")] });
  const { agent, open, prompt, asked } = await startEditor(project, [], ["reject_once"]);
  const { sessionId } = await open();
  await prompt(sessionId, "go");
  expect([asked.length, project.read("made")]).toEqual([1, null]);
});

test("a cancelled or failed prompt leaves the session usable, and a warning reaches the user", async () => {
  const project = await TestProject.create({
    config: "odd_key = 1",
    replies: [stall(), httpError(400, "no good"), say("fine")],
  });
  const { agent, open, prompt, textOf } = await startEditor(project);
  const { sessionId } = await open();
  const cancelled = prompt(sessionId, "one");
  await until(() => project.model.requests[0], "the request");
  await agent.notify("session/cancel", { sessionId });
  expect(await cancelled).toEqual({ stopReason: "cancelled" });
  await expect(prompt(sessionId, "two")).rejects.toThrow("no good");
  await expect(prompt("unknown", "two")).rejects.toThrow(/not found/i);
  expect(await prompt(sessionId, "three")).toEqual({ stopReason: "end_turn" });
  expect(textOf("agent_message_chunk")).toMatch(/^Warning: .*odd_key.*\n\nfine$/);
});

test("another process lists a session, replays it and goes on", async () => {
  const project = await TestProject.create({ replies: [runCommand("echo hi"), say("first"), say("second")] });
  const earlier = await startEditor(project);
  const { sessionId } = await earlier.open();
  await earlier.prompt(sessionId, "question");
  expect(await earlier.quit()).toEqual([0, null]);

  const { agent, prompt, updates } = await startEditor(project);
  expect((await agent.request("session/list", { cwd: project.cwd })).sessions).toMatchObject([
    { sessionId, title: "question" },
  ]);
  await agent.request("session/load", { sessionId, cwd: project.cwd, mcpServers: [] });
  expect(updates).toMatchObject([
    { sessionUpdate: "user_message_chunk", content: { text: "question" } },
    { sessionUpdate: "tool_call", status: "completed" },
    { sessionUpdate: "agent_message_chunk", content: { text: "first" } },
  ]);
  await prompt(sessionId, "more");
  expect(project.model.requests[2]?.text).toContain("first");
});

test.for(["acp", "mcp-server"])(
  "%s answers lines that are no messages, and refuses flags it cannot honour",
  async (command) => {
    const project = await TestProject.create();
    const run = await runCodex(project, [command], { input: "{\n[]\n" });
    expect(run.events).toMatchObject([{ error: { code: -32700 } }, { error: { code: -32600 } }]);
    expect(run.status).toBe(0);
    expect((await runCodex(project, [command, "--worktree"])).stderr).toContain(
      `--worktree cannot be used with ${command}`,
    );
  },
);

test("the editor's MCP server is called, and the call is shown with its result", async () => {
  const project = await TestProject.create({ replies: [callTool("mcp__editor__look"), say("Seen.")] });
  const { open, prompt, updates } = await startEditor(project);
  const args = [QUIRKY_MCP_SERVER, "{}"];
  const { sessionId } = await open([{ name: "editor", command: process.execPath, args, env: [] }]);
  await prompt(sessionId, "go");
  expect(updates.findLast((each) => each.sessionUpdate === "tool_call_update")).toMatchObject({
    status: "completed",
    content: [{ content: { text: expect.stringContaining("ran look") } }],
  });
});

test("a change of sandbox keeps a strict approval policy", async () => {
  const project = await TestProject.create({ replies: [runCommand("touch a"), say("ok")] });
  const { agent, open, prompt, asked } = await startEditor(
    project,
    ["-s", "read-only", "-a", "untrusted"],
    ["reject_once"],
  );
  const { sessionId } = await open();
  await agent.request("session/set_mode", { sessionId, modeId: "auto" });
  await prompt(sessionId, "go");
  expect([asked.length, project.read("a")]).toEqual([1, null]);
});

test("messages of one turn do not run together", async () => {
  const project = await TestProject.create({ replies: [[say("One."), say("Two.")], say("Three.")] });
  const { open, prompt, textOf } = await startEditor(project);
  const { sessionId } = await open();
  await prompt(sessionId, "go");
  await prompt(sessionId, "more");
  expect(textOf("agent_message_chunk")).toBe("One.\n\nTwo.Three.");
});

test("an editor is asked for a host and for a folder, with their own options", async (context) => {
  needsSandbox(context);
  needsProgram(context, "curl");
  const { host, curl, visits } = await startSite();
  const replies = [runCommand(curl), runCommand("touch ../one/b"), say("Over.")];
  const project = await TestProject.create({ replies, files: { "../one/a": "" } });
  const editor = await startEditor(project, [], ["allow_once", "allow_once"]);
  await editor.prompt((await editor.open()).sessionId, "go");
  expect(editor.asked.map(({ options }) => options.map(({ optionId }) => optionId))).toEqual([
    ["accept", "acceptForSession", "acceptForProject", "decline"],
    ["accept", "acceptForSession", "acceptWithoutSandbox", "decline"],
  ]);
  expect(JSON.stringify(editor.asked[0]!.toolCall.content)).toContain(host);
  expect([visits.length, project.read("../one/b")]).toEqual([1, ""]);
});

test("auto means the profile that the session opened with, also after another mode", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create({
    config: `default_permissions = "guarded"
permissions.guarded = { extends = ":workspace", filesystem = { ":workspace_roots" = { private = "deny" } } }`,
    files: { "private/a": "hidden words", open: "open words" },
    replies: [runCommand("cat private/a open"), say("Over.")],
  });
  const { agent, open, prompt } = await startEditor(project, []);
  const { sessionId, modes } = await open();
  expect(modes?.availableModes.find(({ id }) => id === modes.currentModeId)).toMatchObject({
    id: "auto",
    name: "guarded",
  });
  for (const modeId of ["read-only", "auto"]) await agent.request("session/set_mode", { sessionId, modeId });
  await prompt(sessionId, "go");
  const { text } = await project.model.request(1);
  expect([text.includes("open words"), text.includes("hidden words")]).toEqual([true, false]);
});
