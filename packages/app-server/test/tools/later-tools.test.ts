import { callTool, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const LOOKUP = {
  type: "function",
  name: "lookup",
  description: "Finds a ticket.",
  inputSchema: { type: "object", properties: { key: { type: "string" } } },
  deferLoading: true,
};
const load = callTool("tool_search", { query: "lookup" });

test("a loaded tool is defined at the end of the history and called through call_tool, also after a restart", async () => {
  const replies = [
    load,
    callTool("call_tool", { name: "lookup", arguments: { key: "T-1" } }),
    say("One."),
    say("Two."),
  ];
  const app = await startApp({ wire: "chat", model: "deepseek-v4-pro", replies });
  app.client.respondTo("item/tool/call", ({ tool, arguments: { key } }) => ({
    success: true,
    contentItems: [{ type: "inputText", text: `${tool} found ${key}` }],
  }));
  const threadId = await app.startThread({ dynamicTools: [LOOKUP] });
  await app.runTurn(threadId, "one");
  const again = await app.restart();
  await again.request("thread/resume", { threadId });
  await again.runTurn(threadId, "two");

  const { requests } = app.model;
  expect(requests[2].toolResults[1]).toBe("lookup found T-1");
  expect(requests.map(({ body }) => body.tools)).toEqual(Array(4).fill(requests[0].body.tools));
  expect(requests.map(({ text }) => text.split("Finds a ticket.").length - 1)).toEqual([0, 1, 1, 1]);
});

test("Claude gets a loaded tool in its own form, and in its list after a compaction", async () => {
  const app = await startApp({ builtIn: "anthropic", replies: [load, say("One."), say("Summary."), say("Two.")] });
  const threadId = await app.startThread({ dynamicTools: [LOOKUP] });
  await app.runTurn(threadId, "one");
  await app.finish(await app.request("thread/compact/start", { threadId }));
  await app.runTurn(threadId, "two");

  const added = { role: "system", content: [{ type: "tool_addition", tool: { definition: { name: "lookup" } } }] };
  expect(app.model.requests[1].body.messages.at(-1)).toMatchObject(added);
  expect(app.model.requests[3].body.tools.map(({ name }) => name)).toContain("lookup");
});

test("a tool that comes and goes with plan mode leaves the list as it was", async () => {
  const app = await startApp({ replies: [say("One."), say("Two."), say("Three.")] });
  const threadId = await app.startThread();
  const inMode = (mode) => ({ collaborationMode: { mode, settings: { model: "gpt-5.5" } } });
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two", inMode("plan"));
  await app.runTurn(threadId, "three", inMode("default"));

  const { requests } = app.model;
  expect(requests.map(({ toolNames }) => toolNames.includes("request_user_input"))).toEqual([false, true, false]);
  expect(requests.map(({ body }) => body.tools)).toEqual(Array(3).fill(requests[0].body.tools));
});

test.each([
  ["default", "plan"],
  ["plan", "default"],
])("a thread that went from %s to %s mode keeps its list when it is resumed", async (first, second) => {
  const app = await startApp({ replies: [say("One."), say("Two."), say("Three.")] });
  const threadId = await app.startThread();
  const inMode = (mode) => ({ collaborationMode: { mode, settings: { model: "gpt-5.5" } } });
  await app.runTurn(threadId, "one", inMode(first));
  await app.runTurn(threadId, "two", inMode(second));
  const again = await app.restart();
  await again.request("thread/resume", { threadId });
  await again.runTurn(threadId, "three", inMode(second));

  const [, before, after] = app.model.requests.map(({ body }) => body);
  expect(after.tools).toEqual(before.tools);
  expect(after.input.slice(0, before.input.length)).toEqual(before.input);
});

test("a call in answer to the request for a summary does not run, and the summary is asked for again", async () => {
  const replies = [say("One."), callTool("exec_command", { cmd: "touch ran" }), say("Summary.")];
  const app = await startApp({ replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect((await app.finish(await app.request("thread/compact/start", { threadId }))).status).toBe("completed");
  expect(app.project.read("ran")).toBeNull();
  expect(app.model.requests.map(({ toolNames }) => toolNames.length > 0)).toEqual([true, true, false]);
});
