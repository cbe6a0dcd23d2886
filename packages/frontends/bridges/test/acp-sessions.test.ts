import {
  applyPatch,
  callTool,
  CURRENT_MCP_SERVER,
  httpError,
  isRunning,
  KEY,
  patchOf,
  runCommand,
  say,
  scriptedModel,
  TestProject,
  TestTerminal,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { startEditor } from "./editor.ts";

const AUTH_REQUIRED = { code: -32000 };
const valuesOf = ({ configOptions }) =>
  Object.fromEntries(configOptions.map(({ id, currentValue }) => [id, currentValue]));

test("an editor with no key is told to sign in, does so in a terminal, and logs out", async () => {
  const project = await TestProject.create({ replies: [say("OK"), say("Hello."), httpError(401)] });
  delete project.env.TEST_MODEL_KEY;
  const clientCapabilities = { auth: { terminal: true } };
  const { agent, greeting, open, prompt } = await startEditor(project, ["--yolo"], [], { clientCapabilities });
  expect(await agent.request("auth/status", {})).toEqual({ state: "unauthenticated", accounts: [] });
  await expect(open()).rejects.toMatchObject({ ...AUTH_REQUIRED, message: expect.stringContaining("TEST_MODEL_KEY") });

  const [{ type, args }] = greeting.authMethods;
  expect(type).toBe("terminal");
  const leaving = new TestTerminal(project, ["acp", "--yolo", ...args]);
  await leaving.shows("API key");
  leaving.press(KEY.escape);
  expect(await leaving.exited()).toBe(1);
  const terminal = new TestTerminal(project, ["acp", "--yolo", ...args]);
  await terminal.shows("API key");
  terminal.paste("pasted-key");
  terminal.press(KEY.enter);
  expect(await terminal.exited()).toBe(0);
  expect(terminal.output).not.toContain("pasted-key");

  expect(await agent.request("auth/status", {})).toMatchObject({
    state: "authenticated",
    accounts: [{ active: true }],
  });
  const { sessionId } = await open();
  await prompt(sessionId, "hi");
  expect(project.model.requests[1].headers.authorization).toBe("Bearer pasted-key");
  await expect(prompt(sessionId, "again")).rejects.toMatchObject(AUTH_REQUIRED);
  await agent.request("logout", {});
  await expect(open()).rejects.toMatchObject(AUTH_REQUIRED);
});

test("with nothing set up, an older editor is told how to log in, and the login asks for a provider", async () => {
  const project = await TestProject.create({ replies: [say("OK")] });
  project.write({ "../home/.codex/config.toml": `[model_providers.anthropic]\nbase_url = "${project.model.url}"` });
  project.env.CODEX_OSS_BASE_URL = (await scriptedModel([], { models: [] })).url;
  const { agent, greeting, open } = await startEditor(project);
  expect(greeting.authMethods).toEqual([expect.not.objectContaining({ type: "terminal" })]);
  const authenticate = () => agent.request("authenticate", { methodId: greeting.authMethods[0].id });
  await expect(open()).rejects.toMatchObject(AUTH_REQUIRED);
  await expect(authenticate()).rejects.toMatchObject(AUTH_REQUIRED);
  const terminal = new TestTerminal(project, ["acp", "--login"]);
  await terminal.shows("Which model should codex use?");
  terminal.press("3");
  await terminal.shows("Paste your Anthropic API key");
  terminal.paste("pasted-key");
  terminal.press(KEY.enter);
  expect(await terminal.exited()).toBe(0);
  expect(await authenticate()).toEqual({});
});

test("the model, its effort and the permissions are options, and each keeps the others", async () => {
  const project = await TestProject.create({ replies: [say("ok")] });
  const { agent, open, prompt, updates } = await startEditor(project, ["-m", "unlisted"]);
  const opened = await open();
  const { sessionId } = opened;
  const set = (configId, value) => agent.request("session/set_config_option", { sessionId, configId, value });
  expect(valuesOf(opened)).toEqual({ mode: "auto", model: "unlisted" });
  expect(valuesOf(await set("model", "gpt-5.5"))).toMatchObject({ model: "gpt-5.5", effort: expect.any(String) });
  await set("effort", "high");
  expect(valuesOf(await set("mode", "plan"))).toEqual({ mode: "plan", model: "gpt-5.5", effort: "high" });
  expect(updates).toContainEqual({ sessionUpdate: "current_mode_update", currentModeId: "plan" });
  await agent.request("session/set_mode", { sessionId, modeId: "read-only" });
  expect(valuesOf(updates.at(-1))).toEqual({ mode: "read-only", model: "gpt-5.5", effort: "high" });
  await expect(set("effort", "odd")).rejects.toThrow(/no effort "odd".*high/);
  await expect(set("odd", "x")).rejects.toThrow('no option "odd"');
  await prompt(sessionId, "go");
  expect(project.model.requests[0].body).toMatchObject({ model: "gpt-5.5", reasoning: { effort: "high" } });
});

test("a session is closed with its command, resumed with no replay, named and deleted", async () => {
  const project = await TestProject.create({
    replies: [runCommand("echo $$ > pid; exec sleep 40", { yield_time_ms: 30_000 }), say("Back.")],
  });
  const { agent, open, prompt, updates, textOf } = await startEditor(project);
  const { sessionId } = await open();
  const running = prompt(sessionId, "first words");
  const pid = await until(() => project.read("pid")?.trim(), "the command");
  await agent.request("session/close", { sessionId });
  expect(await running).toEqual({ stopReason: "cancelled" });
  await until(() => !isRunning(pid), "the command to end");
  await expect(prompt(sessionId, "more")).rejects.toMatchObject({ code: -32002 });

  const resume = () => agent.request("session/resume", { sessionId, cwd: project.cwd });
  expect(valuesOf(await resume())).toMatchObject({ mode: "full-access" });
  await prompt(sessionId, "more");
  expect([textOf("user_message_chunk"), textOf("agent_message_chunk")]).toEqual(["", "Back."]);
  expect(project.model.requests[1].text).toContain("first words");

  expect(await agent.request("session/set_title", { sessionId, title: " Named " })).toEqual({ title: "Named" });
  expect(updates).toContainEqual({ sessionUpdate: "session_info_update", title: "Named" });
  await agent.request("session/delete", { sessionId });
  await agent.request("session/delete", { sessionId });
  expect(project.rollouts()).toEqual([]);
  await expect(resume()).rejects.toMatchObject({ code: -32002 });
});

test("an editor adds to the instructions, and its folders are writable for as long as it names them", async () => {
  const add = (name) => [applyPatch(patchOf(`*** Add File: ../other/${name}`, "+x")), say("ok")];
  const project = await TestProject.create({
    config:
      'developer_instructions = "OWN WORDS"\nsandbox_workspace_write = { exclude_slash_tmp = true, exclude_tmpdir_env_var = true }',
    files: { "../other/there": "" },
    replies: [...add("a"), ...add("b"), ...add("c")],
  });
  const place = { cwd: project.cwd, mcpServers: [] };
  const content = [{ type: "text", text: "EDITOR WORDS" }];
  const first = await startEditor(project, [], ["reject_once"]);
  await expect(
    first.agent.request("session/new", { ...place, systemPrompt: { mode: "_odd", content } }),
  ).rejects.toThrow("append or override");
  const { sessionId } = await first.agent.request("session/new", {
    ...place,
    additionalDirectories: [project.path("../other")],
    systemPrompt: { mode: "append", content },
  });
  await first.prompt(sessionId, "go");
  expect(project.model.requests[0].text).toMatch(/OWN WORDS[^]*EDITOR WORDS/);
  await first.agent.request("session/close", { sessionId });
  await first.agent.request("session/resume", { ...place, sessionId });
  await first.prompt(sessionId, "go");
  await first.quit();
  const second = await startEditor(project, [], ["reject_once"]);
  await second.agent.request("session/resume", { ...place, sessionId });
  await second.prompt(sessionId, "go");
  expect(["a", "b", "c"].map((name) => project.read(`../other/${name}`))).toEqual(["x\n", null, null]);
});

test("the model's question is a form", async () => {
  const options = [
    { label: "Red", description: "warm" },
    { label: "Blue", description: "cold" },
  ];
  const questions = [{ id: "colour", header: "Colour", question: "Which colour?", options }];
  const project = await TestProject.create({ replies: [callTool("request_user_input", { questions }), say("ok")] });
  const forms = [];
  const answer = (form) => (forms.push(form), { action: "accept", content: { "colour.other": "Deep green" } });
  const { agent, open, prompt } = await startEditor(project, [], [], {
    clientCapabilities: { elicitation: { form: {} } },
    answer,
  });
  const { sessionId } = await open();
  await agent.request("session/set_mode", { sessionId, modeId: "plan" });
  await prompt(sessionId, "go");
  expect(forms).toMatchObject([
    { sessionId, requestedSchema: { properties: { colour: { oneOf: [{ const: "Red" }, { const: "Blue" }] } } } },
  ]);
  expect(project.model.requests[1].text).toContain("Deep green");
});

test("an MCP server's question is a form", async () => {
  const project = await TestProject.create({ replies: [callTool("mcp__editor__greet"), say("ok")] });
  const answer = ({ message }) => ({ action: "accept", content: { name: message } });
  const { open, prompt } = await startEditor(project, [], ["allow_once"], {
    clientCapabilities: { elicitation: { form: {} } },
    answer,
  });
  const { sessionId } = await open([
    { name: "editor", command: process.execPath, args: [CURRENT_MCP_SERVER], env: [] },
  ]);
  await prompt(sessionId, "go");
  expect(project.model.requests[1].text).toContain("Hello, editor: Who?");
});

test("an editor that shows compaction hears of its start and end", async () => {
  const project = await TestProject.create({
    config: "model_auto_compact_token_limit = 20000",
    replies: [say("word ".repeat(30_000)), say("Summary."), say("ok")],
  });
  const { open, prompt, updates } = await startEditor(project, [], [], {
    clientCapabilities: { session: { compaction: {} } },
  });
  const { sessionId } = await open();
  await prompt(sessionId, "one");
  await prompt(sessionId, "two");
  const told = updates.filter(({ sessionUpdate }) => sessionUpdate === "compaction_update");
  expect(told.map(({ status }) => status)).toEqual(["in_progress", "completed"]);
});
