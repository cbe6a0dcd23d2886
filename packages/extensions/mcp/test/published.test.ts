import { once } from "node:events";
import { callTool, itemsOf, runCodex, say, startApp, TestProject, TestTerminal, KEY } from "@codex/testkit";
import { expect, test } from "vitest";
import { everything, everythingOverHttp, freePort, published, servers } from "./support.ts";

const sum = callTool("mcp__demo__get_sum", { a: 40, b: 2 });

test("over stdio: tools, images, progress, resources and prompts, and the items outlive the process", async () => {
  const calls = [
    sum,
    callTool("mcp__demo__get_tiny_image"),
    callTool("mcp__demo__trigger_long_running_operation", { duration: 0.2, steps: 2 }),
    callTool("mcp__demo__get_sum", { a: "x" }),
    callTool("mcp__demo__get_env"),
    callTool("list_mcp_resources"),
    callTool("read_mcp_resource", { server: "demo", uri: "demo://resource/dynamic/text/1" }),
  ];
  const demo = everything({
    env: { SET: "set-here", API_TOKEN: "made-up-secret" },
    env_vars: ["PASSED"],
    disabled_tools: ["echo"],
  });
  const app = await startApp({
    config: servers({ demo }),
    replies: [calls, say("done")],
    env: { PASSED: "passed-on" },
  });
  const threadId = await app.startThread();
  const items = itemsOf(await app.runTurn(threadId, "go"), "mcpToolCall");
  const [first, second] = app.model.requests;
  const [added, , , wrong, variables, listed, read] = second.toolResults;

  expect(first.toolNames).toContain("mcp__demo__get_sum");
  expect(first.toolNames).not.toContain("mcp__demo__echo");
  expect(first.text).toContain("<mcp_server_instructions>");
  expect(added).toContain("is 42");
  expect(JSON.stringify(second.body)).toContain("data:image/png;base64,");
  expect(app.seen("item/mcpToolCall/progress")[0].message).toBe("1 of 2");
  expect(wrong).toContain("reported an error");
  expect(JSON.parse(variables)).toMatchObject({
    SET: "set-here",
    PASSED: "passed-on",
    API_TOKEN: "[masked:API_TOKEN]",
  });
  expect(variables).not.toContain("test-model-key");
  expect(listed).toContain("demo://resource/static");
  expect(read).toContain("Resource 1");
  expect(items.filter(({ status }) => status === "failed")).toHaveLength(1);

  const [status] = (await app.request("mcpServerStatus/list", { threadId })).data;
  expect(status).toMatchObject({ runtimeStatus: "connected", tools: { "get-sum": {} } });
  expect(status.prompts.map(({ name }) => name)).toContain("args-prompt");
  const of = { threadId, server: "demo" };
  expect((await app.request("mcpServer/resource/read", { ...of, uri: status.resources[0].uri })).contents).toHaveLength(
    1,
  );
  await expect(app.request("mcpServer/tool/call", { ...of, tool: "echo" })).rejects.toThrow("no tool named echo");

  const { thread } = await (await app.restart()).request("thread/read", { threadId, includeTurns: true });
  expect(itemsOf(thread.turns[0], "mcpToolCall")).toEqual(items);
});

test.for([
  ["streamableHttp", "chat"],
  ["sse", "anthropic"],
])("over %s, as flat functions on the %s wire, also after the server was restarted", async ([transport, wire]) => {
  const port = await freePort();
  const { url, child } = await everythingOverHttp(transport, port);
  const app = await startApp({ wire, config: servers({ demo: { url, required: true } }), replies: [sum, say("done")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  expect(app.model.requests[0].toolNames).toContain("mcp__demo__get_sum");
  expect(app.model.requests[1].toolResults[0]).toContain("is 42");

  child.kill("SIGKILL");
  await once(child, "exit");
  await everythingOverHttp(transport, port);
  // An event stream's end is noticed at once, and the restarts may be spent before the server is back.
  if (transport === "sse") await app.request("mcpServer/restart", { threadId, name: "demo" });
  const call = { threadId, server: "demo", tool: "echo", arguments: { message: "again" } };
  expect((await app.request("mcpServer/tool/call", call)).content).toMatchObject([{ text: "Echo: again" }]);
});

test("exec reports server-filesystem's calls as JSON events and as text", async () => {
  const files = {
    command: process.execPath,
    args: [published("filesystem"), "."],
    default_tools_approval_mode: "approve",
  };
  const write = callTool("mcp__files__write_file", { path: "a.txt", content: "hello" });
  const read = callTool("mcp__files__read_text_file", { path: "a.txt" });
  const project = await TestProject.create({
    config: servers({ files }),
    replies: [write, say("ok"), read, say("ok")],
  });
  const events = (await runCodex(project, ["exec", "--json", "go"])).stdout.trim().split("\n").map(JSON.parse);
  expect(events.filter(({ item }) => item?.type === "mcp_tool_call")).toMatchObject([
    { type: "item.started", item: { server: "files", tool: "write_file", status: "in_progress", result: null } },
    { type: "item.completed", item: { status: "completed", error: null, result: { structured_content: {} } } },
  ]);
  expect(project.read("a.txt")).toBe("hello");
  expect((await runCodex(project, ["exec", "go"])).stderr).toContain(
    'Called files.read_text_file({"path":"a.txt"})\n  hello\n',
  );
});

test("a question reaches the client, stops the call's clock, and is declined where nobody may be asked", async () => {
  const ask = callTool("mcp__demo__trigger_elicitation_request");
  const config = servers({ demo: everything({ tool_timeout_sec: 1 }) });
  const app = await startApp({ config, replies: [ask, say("ok"), ask, say("ok")] });
  app.client.respondTo("mcpServer/elicitation/request", async ({ serverName, mode }) => {
    await new Promise((resolve) => setTimeout(resolve, 1200));
    return { action: "accept", content: { name: `${serverName}-${mode}` } };
  });
  const threadId = await app.startThread({ approvalPolicy: "on-request" });
  await app.runTurn(threadId, "go");
  await app.runTurn(threadId, "go", { approvalPolicy: "never" });
  expect(app.model.requests[3].toolResults).toEqual([
    expect.stringContaining("demo-form"),
    expect.stringContaining("decline"),
  ]);
});

test("the chat lists servers, runs a prompt, fills in a form and shows the call", async () => {
  const demo = everything({ default_tools_approval_mode: "approve" });
  const replies = [callTool("mcp__demo__trigger_elicitation_request"), say("All done.")];
  const project = await TestProject.create({
    config: servers({ demo, gone: { command: "no-such-program" } }),
    replies,
  });
  const terminal = new TestTerminal(project, [], { columns: 110, rows: 50 });
  await terminal.shows("MCP server gone is not running");
  await terminal.submit("/mcp");
  await terminal.shows(/demo +ready: \d+ tools.*\n +gone +failed: The program no-such-program/);
  await terminal.submit("/mcp prompts");
  await terminal.shows("demo: args-prompt");
  terminal.press("args");
  await terminal.shows(/^(?![^]*simple-prompt)/);
  terminal.press(KEY.enter);
  await terminal.shows("city");
  await terminal.submit("Oslo");
  await terminal.shows("state (optional)");
  terminal.press(KEY.enter);
  await terminal.shows("The MCP server demo asks");
  terminal.press("s");
  await terminal.shows("Still needed: String");
  terminal.press(KEY.enter);
  await terminal.shows("String: ");
  await terminal.submit("Ada");
  await terminal.shows(/String +Ada/);
  terminal.press("s");
  await terminal.shows(/Called demo\.trigger-elicitation-request\(\)[^]*All done/);
  expect(project.model.requests[0].text).toContain("Oslo");
  expect(project.model.requests[1].toolResults[0]).toContain("Ada");
});
