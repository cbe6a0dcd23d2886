import { readFileSync } from "node:fs";
import { callTool, isRunning, itemsOf, needsSandbox, runCommand, say, startApp, until, usage } from "@codex/testkit";
import { expect, test } from "vitest";

/** Each model has its own list of replies. */
const byModel =
  (scripts) =>
  ({ body }) =>
    scripts[body.model].shift() ?? say("done");
const spawn = (more = {}) =>
  callTool("spawn_agent", { task_name: "helper", message: "the-task", model: "child", ...more });
const sentTo = (app, model) => app.model.requests.filter(({ body }) => body.model === model);

test("a sub-agent has its own context, asks the parent's user, and its usage, changes and report are the parent's", async () => {
  const replies = byModel({
    "gpt-5.5": [spawn(), callTool("wait_agent"), say("all done")],
    child: [[callTool("write_file", { path: "a", content: "x" }), usage({ input: 1000 })], spawn(), say("the-report")],
  });
  const app = await startApp({ replies });
  const asked: unknown[] = [];
  app.client.respondTo("item/fileChange/requestApproval", ({ threadId, itemId, reason }) => {
    asked.push([threadId, reason, app.seen("item/started").find(({ item }) => item.id === itemId)?.item.type]);
    return { decision: "accept" };
  });
  const threadId = await app.startThread({ approvalPolicy: "untrusted" });
  await app.runTurn(threadId, "private-words");
  expect(asked).toEqual([[threadId, "Asked by the agent helper.", "fileChange"]]);
  expect(JSON.stringify(sentTo(app, "child"))).not.toContain("private-words");
  expect(sentTo(app, "child").at(-1).toolResults[1]).toContain("no tool named spawn_agent");
  expect(sentTo(app, "gpt-5.5").at(-1).toolResults[1]).toContain("the-report");
  expect(app.seen("thread/tokenUsage/updated").at(-1)?.tokenUsage.turn?.inputTokens).toBe(1050);

  const next = await app.restart();
  expect((await next.request("thread/agents/list", { threadId })).data).toMatchObject([
    { depth: 1, thread: { agentNickname: "helper", parentThreadId: threadId } },
  ]);
  expect((await next.request("thread/list", { sourceKinds: ["vscode", "unknown"] })).data).toHaveLength(1);
  const [turn] = (await next.request("thread/read", { threadId, includeTurns: true })).thread.turns;
  expect(
    itemsOf(turn!, "collabAgentToolCall").map(({ agentsStates }) => Object.values(agentsStates)[0]?.message),
  ).toEqual([null, "the-report"]);
  await next.request("checkpoint/undo", { threadId });
  expect(app.project.read("a")).toBeNull();
});

test("a role narrows tools and sandbox and never widens them; a turn waits for its agents; a broken role is named", async (context) => {
  needsSandbox(context);
  const files = {
    ".codex/agents/free.md":
      "\ufeff---\r\ndescription: Wants all\r\nmodel: child\r\nsandbox: danger-full-access\r\ntools: Bash\r\n---\r\nROLE-PROMPT",
    ".codex/agents/bad.md": "---\nsandbox: wide\n---\n",
  };
  const replies = byModel({
    "gpt-5.5": [spawn({ agent_type: "free" }), say("early"), say("final")],
    child: [runCommand("touch a; sleep 0.2"), say("the-report")],
  });
  const app = await startApp({ files, replies });
  expect((await app.ask("go", { sandbox: "read-only" })).reply).toBe("final");
  const { body } = sentTo(app, "child")[0];
  expect([
    app.project.read("a"),
    body.tools.map(({ name }) => name),
    JSON.stringify(body).includes("ROLE-PROMPT"),
  ]).toEqual([null, ["exec_command", "write_stdin", "call_tool"], true]);
  expect(JSON.stringify(sentTo(app, "gpt-5.5").at(-1).body)).toContain("the-report");
  expect(app.seen("warning")).toMatchObject([{ message: expect.stringContaining("bad.md") }]);
});

test("the count of agents is limited, and an interrupt ends them with their commands", async () => {
  const replies = byModel({
    "gpt-5.5": [[spawn(), spawn({ task_name: "other" })], callTool("wait_agent")],
    child: [runCommand("echo $$ > pid; exec sleep 60")],
  });
  const app = await startApp({ replies, config: "agents.max_threads = 1" });
  const turn = await app.startTurn(await app.startThread(), "go");
  const pid = await until(() => sentTo(app, "gpt-5.5")[1] && app.project.read("pid"), "the command");
  await app.request("turn/interrupt", turn);
  expect([(await app.finish(turn)).status, isRunning(pid)]).toEqual(["interrupted", false]);
  expect(sentTo(app, "gpt-5.5")[1].toolResults[1]).toContain("which is the limit");
});

test("a turn's limit on steps counts its agents' too", async () => {
  const app = await startApp({
    replies: ({ body }, index) =>
      body.model === "child"
        ? callTool("list_dir", { path: "." })
        : [spawn(), callTool("wait_agent")].slice(index ? 1 : 0),
  });
  const { error } = await app.runTurn(await app.startThread(), "go", { limits: { maxSteps: 4 } });
  expect([error?.codexErrorInfo, app.model.requests.length <= 6]).toEqual(["sessionBudgetExceeded", true]);
});

test("the advisor stops a batch, passes over reads when lightweight, and decides nothing if it fails", async () => {
  const replies = byModel({
    "gpt-5.5": [
      runCommand("ls"),
      [runCommand("touch a"), callTool("write_file", { path: "b", content: "" })],
      runCommand("touch c"),
      runCommand("touch d"),
    ],
    advisor: [
      say(
        '```json\n{"verdict": "Reject", "concerns": [{"tool": "exec_command", "message": "KESTREL"}, {"tool": null, "message": "All."}], "summary": "No."}\n```',
      ),
      say("hm"),
      runCommand("ls"),
    ],
  });
  const app = await startApp({ replies, config: 'advisor = { mode = "lightweight", model = "advisor" }' });
  await app.ask("go");
  expect(["a", "b", "c"].map((name) => app.project.read(name))).toEqual([null, null, ""]);
  expect(sentTo(app, "gpt-5.5").at(-1).toolResults[2]).toContain("KESTREL");
  expect([sentTo(app, "advisor").length, app.seen("warning")[1]?.message, app.project.rollouts().length]).toEqual([
    3,
    expect.stringContaining("policy alone decides"),
    1,
  ]);
  expect(app.seen("warning").at(-1)?.message).toMatch(/its limit .* before it answered\.$/);
});

test("agents.enabled = false leaves no way to start one", async () => {
  const app = await startApp({ replies: [spawn(), say("ok")], config: "agents.enabled = false" });
  await app.ask("go");
  expect(app.model.requests[1]?.toolResults[0]).toContain("no tool named spawn_agent");
});

test.for([
  { sandboxPolicy: { type: "readOnly", networkAccess: false } },
  { approvalPolicy: "untrusted" },
  { collaborationMode: { mode: "plan", settings: { model: "gpt-5.5" } } },
] as const)("an agent from an earlier turn loses the rights that its parent has lost: %j", async (narrower) => {
  const again = callTool("followup_task", { target: "helper", message: "again" });
  const write = (path) => callTool("write_file", { path, content: "x" });
  const replies = byModel({
    "gpt-5.5": [spawn(), callTool("wait_agent"), say("one"), again, callTool("wait_agent")],
    child: [write("a"), say("wrote"), write("b")],
  });
  const app = await startApp({ replies });
  app.client.respondTo("item/fileChange/requestApproval", () => ({ decision: "decline" }));
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two", narrower);
  expect([app.project.read("a"), app.project.read("b"), sentTo(app, "child").length]).toEqual(["x", null, 4]);
});

test("a monitor's event waits for an idle agent's next task", async () => {
  const watch = callTool("monitor_start", {
    command: "until [ -e go ]; do sleep 0.05; done; echo news-$((6 * 7))",
    description: "d",
  });
  const replies = byModel({ "gpt-5.5": [spawn(), callTool("wait_agent")], child: [watch] });
  const app = await startApp({ replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  const [{ thread }] = (await app.request("thread/agents/list", { threadId })).data;
  app.project.write({ go: "" });
  const rollout = () => readFileSync(thread.path, "utf8");
  await until(() => rollout().includes("news-42"), "the event");
  const { turns } = (await app.request("thread/read", { threadId: thread.id, includeTurns: true })).thread;
  expect(turns).toHaveLength(1);
});

test.for(["sandbox_mode: read-only", "permissionMode: plan"])("a Markdown role with %s can only read", async (line) => {
  const replies = byModel({
    "gpt-5.5": [spawn({ agent_type: "careful" })],
    child: [callTool("write_file", { path: "a", content: "x" })],
  });
  const app = await startApp({ replies, files: { "../home/.codex/agents/careful.md": `---\n${line}\n---\nLook.` } });
  await app.ask("go");
  expect([app.project.read("a"), sentTo(app, "child").length]).toEqual([null, 2]);
});

test("one undo takes back the commands of a turn and of its two sub-agents, and redo brings them again", async () => {
  const replies = byModel({
    "gpt-5.5": [
      [spawn(), spawn({ task_name: "second", model: "other" }), runCommand("echo parent > p")],
      callTool("wait_agent"),
      say("all done"),
    ],
    child: [runCommand("f=a; echo child > $f; rm -r d"), runCommand("echo more >> a")],
    other: [runCommand("echo other >> b"), runCommand("sed -i s/other/again/ b")],
  });
  const app = await startApp({ files: { a: "old", b: "old", "d/c": "old" }, replies });
  const state = () => ["a", "b", "d/c", "p"].map((name) => app.project.read(name));
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  expect(await app.request("checkpoint/undo", { threadId })).toMatchObject({ applied: true, conflicts: [] });
  expect(state()).toEqual(["old", "old", "old", null]);
  await app.request("checkpoint/redo", { threadId });
  expect(state()).toEqual(["child\nmore\n", "oldagain\n", null, "parent\n"]);
});

test("what a sub-agent does on the user's own message, while its parent is idle, can be undone", async () => {
  const replies = byModel({
    "gpt-5.5": [spawn(), callTool("wait_agent"), say("all done")],
    child: [say("ready"), runCommand("echo new > a")],
  });
  const app = await startApp({ files: { a: "old" }, replies });
  const parentId = await app.startThread();
  await app.runTurn(parentId, "go");
  const [agent] = (await app.request("thread/agents/list", { threadId: parentId })).data;
  const threadId = agent!.thread.id;
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "change it");
  expect(app.project.read("a")).toBe("new\n");
  await app.request("checkpoint/undo", { threadId });
  expect(app.project.read("a")).toBe("old");
});
