import type { ApprovalDecision } from "@codex/protocol";
import {
  applyPatch,
  callTool,
  itemsOf,
  needsSandbox,
  patchOf,
  rawEvent,
  runCommand,
  say,
  startApp,
  type TestApp,
  TINY_PNG,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

const ASKING = { sandbox: "read-only", approvalPolicy: "on-request" } as const;
const escalated = (cmd: string) =>
  runCommand(cmd, { sandbox_permissions: "require_escalated", justification: "It writes." });
const addFile = (name: string) => applyPatch(patchOf(`*** Add File: ${name}`, "+text"));

/** Answers each approval with the next decision, and returns the requests. */
function decideInTurn(app: TestApp, ...decisions: ApprovalDecision[]) {
  const asked: object[] = [];
  const respond = (params: object) => ({ decision: decisions[asked.push(params) - 1] ?? "decline" });
  app.client.respondTo("item/commandExecution/requestApproval", respond);
  app.client.respondTo("item/fileChange/requestApproval", respond);
  return asked;
}

test("each call of a reply sees what the one before did, and a bad one stops no other", async () => {
  const calls = [
    callTool("write_file", { path: "a.txt", content: "one\n" }),
    callTool("no_such_tool"),
    callTool("edit_file", { path: "a.txt", old_text: "one", new_text: "two" }),
    callTool("read_file", "{"),
    callTool("read_file", { path: "a.txt" }),
    callTool("grep_files", { pattern: "two" }),
    callTool("list_dir", { path: "." }),
  ];
  const app = await startApp({ replies: [calls, say("done")] });
  await app.ask("go");
  const patterns = [
    /a\.txt/,
    /no tool named no_such_tool.*exec_command/,
    /a\.txt/,
    /not valid JSON/,
    /two/,
    /a\.txt.*two/s,
    /a\.txt/,
  ];
  expect(app.model.requests[1]?.toolResults).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

test("commands that can change nothing run side by side", async (context) => {
  needsSandbox(context);
  const waiting = (name: string) => runCommand(`echo ${name}; until [ -e go ]; do sleep 0.02; done`);
  const app = await startApp({ replies: [[waiting("first"), waiting("second")], say("done")] });
  const turn = await app.startTurn(await app.startThread({ sandbox: "read-only" }), "go");
  await until(() => app.seen("item/commandExecution/outputDelta").length === 2, "both commands");
  expect(app.seen("item/completed")).toHaveLength(1);
  app.project.write({ go: "" });
  await app.finish(turn);
  expect(app.model.requests[1]?.toolResults).toEqual([
    expect.stringContaining("first"),
    expect.stringContaining("second"),
  ]);
});

test("workspace-write confines commands and patches alike", async (context) => {
  needsSandbox(context);
  const app = await startApp({
    replies: [[runCommand("touch in ../out .git/hooks/x"), addFile("../patched"), addFile("kept")], say("done")],
  });
  const turn = await app.ask("go", { sandbox: "workspace-write" });
  expect(["in", "../out", ".git/hooks/x", "../patched", "kept"].map((name) => app.project.read(name))).toEqual([
    "",
    null,
    null,
    null,
    "text\n",
  ]);
  expect(itemsOf(turn, "fileChange").map(({ status }) => status)).toEqual(["declined", "completed"]);
});

test("a refused edit of the credentials does not quote them", async () => {
  const write = callTool("write_file", { path: "../home/.codex/auth.json", content: "{}" });
  const app = await startApp({
    replies: [write, say("done")],
    homeFiles: { "auth.json": '{"OPENAI_API_KEY":"STORED-KEY"}' },
  });
  expect(itemsOf(await app.ask("go", ASKING), "fileChange")).toMatchObject([{ status: "declined" }]);
  expect(JSON.stringify(app.heard)).not.toContain("STORED-KEY");
});

test("commands get the user's variables, and never a provider's key", async () => {
  const app = await startApp({
    replies: [runCommand("env"), say("done")],
    env: { KEPT: "yes", DROPPED: "no", OPENAI_API_KEY: "openai-key" },
    config: 'shell_environment_policy = { exclude = ["DROP*"], set = { ADDED = "too" } }',
  });
  await app.ask("go");
  const [output] = app.model.requests[1]!.toolResults;
  for (const line of ["KEPT=yes", "ADDED=too", "CODEX_THREAD_ID="]) expect(output).toContain(line);
  expect(output).not.toMatch(/DROPPED|openai-key|test-model-key/);
});

test("filters keep variables from commands", async () => {
  const app = await startApp({
    replies: [runCommand("echo [$AA_1-$AA_2-$BB]"), say("done")],
    env: { AA_1: "1", AA_2: "2", BB: "3" },
    config: 'shell_environment_policy.filters = { "aa_*" = "include", AA_1 = "exclude" }',
  });
  await app.ask("go");
  expect(app.model.requests[1]!.toolResults[0]).toContain("[-2-]");
});

test("view_image shows the model a picture", async () => {
  const app = await startApp({
    replies: [callTool("view_image", { path: "dot.png" }), say("grey")],
    files: { "dot.png": TINY_PNG },
  });
  expect(itemsOf(await app.ask("look"), "imageView")).toMatchObject([{ path: app.project.path("dot.png") }]);
  expect(JSON.stringify(app.model.requests[1]?.body)).toContain(TINY_PNG.toString("base64"));
});

test("with tools switched off, a call runs nothing", async () => {
  const app = await startApp({ replies: [runCommand("touch made"), say("advice")], config: "tools.enabled = false" });
  await app.ask("go");
  expect([app.model.requests[0]?.body.tools, app.project.read("made")]).toEqual([undefined, null]);
});

test("an approval covers one call, or the same call for the rest of the thread", async () => {
  const append = escalated("echo x >> log");
  const app = await startApp({ replies: [append, append, append, escalated("touch other"), say("done")] });
  const asked = decideInTurn(app, "accept", "acceptForSession", "decline");
  const turn = await app.ask("go", ASKING);
  expect(asked).toMatchObject([{ reason: "It writes." }, {}, { command: expect.stringContaining("touch other") }]);
  expect([app.project.read("log"), app.project.read("other")]).toEqual(["x\nx\nx\n", null]);
  expect(itemsOf(turn, "commandExecution").at(-1)?.status).toBe("declined");
  expect(app.model.requests[4]?.toolResults.at(-1)).toContain("declined");
});

test("cancelling a file change interrupts the turn", async () => {
  const app = await startApp({ replies: [addFile("one"), addFile("two")] });
  decideInTurn(app, "accept", "cancel");
  const { status } = await app.ask("go", ASKING);
  expect([status, app.project.read("one"), app.project.read("two")]).toEqual(["interrupted", "text\n", null]);
});

test("a client that cannot answer declines", async () => {
  const app = await startApp({ replies: [escalated("touch made"), say("fine")] });
  expect([(await app.ask("go", ASKING)).reply, app.project.read("made")]).toEqual(["fine", null]);
});

test("an interrupt withdraws the question", async () => {
  const app = await startApp({ replies: [escalated("touch made")] });
  let withdrawal: AbortSignal | undefined;
  app.client.respondTo(
    "item/commandExecution/requestApproval",
    (_, withdrawn) => new Promise(() => (withdrawal = withdrawn)),
  );
  const turn = await app.startTurn(await app.startThread(ASKING), "go");
  await until(() => withdrawal, "the question");
  expect(app.seen("thread/status/changed").at(-1)?.status).toEqual({
    type: "active",
    activeFlags: ["waitingOnApproval"],
  });
  await app.request("turn/interrupt", turn);
  expect([(await app.finish(turn)).status, withdrawal?.aborted, app.project.read("made")]).toEqual([
    "interrupted",
    true,
    null,
  ]);
});

const finished = (item) => rawEvent({ type: "response.output_item.done", item });

test("a call to a missing MCP tool does not reach the built-in tool with its name", async () => {
  const call = (namespace) =>
    finished({ type: "function_call", call_id: namespace, namespace, name: "list_dir", arguments: '{"path":"."}' });
  const app = await startApp({ files: { "a.txt": "" }, replies: [[call("mcp__files"), call("functions")], say("ok")] });
  await app.ask("go");
  expect(app.model.requests[1].toolResults).toEqual([
    expect.stringContaining("no tool named mcp__files.list_dir"),
    expect.stringContaining("a.txt"),
  ]);
});

test("a reply with end_turn false is followed by another request", async () => {
  const goesOn = rawEvent({ type: "response.completed", response: { end_turn: false } });
  const app = await startApp({ replies: [[say("Looking."), goesOn], say("Done.")] });
  expect((await app.ask("go")).reply).toBe("Done.");
});

test("a web search with only a list of queries shows them", async () => {
  const search = finished({ type: "web_search_call", id: "w", action: { type: "search", queries: ["cats", "dogs"] } });
  const app = await startApp({ replies: [[search, say("ok")]] });
  expect(itemsOf(await app.ask("go"), "webSearch")).toMatchObject([{ query: "cats; dogs" }]);
});

/** Starts a shell on a terminal, and then types each text into it. */
function typingScript(start: object, texts: string[]) {
  let sent = -1;
  return (request) => {
    if (sent++ < 0) return runCommand("sh", { tty: true, yield_time_ms: 250, ...start });
    const id = /session ID (\d+)/.exec(request.toolResults[0])?.[1];
    const chars = texts[sent - 1];
    return chars ? callTool("write_stdin", { session_id: id, chars, yield_time_ms: 250 }) : say("done");
  };
}

test("typing into a terminal outside the sandbox needs approval, but for Ctrl-C", async (context) => {
  needsSandbox(context);
  const texts = ["touch declined\n", "\u0003", "touch once\n", "touch granted\n", "touch unasked\n"];
  const app = await startApp({ replies: typingScript({ sandbox_permissions: "require_escalated" }, texts) });
  const asked = decideInTurn(app, "accept", "decline", "accept", "acceptForSession");
  await app.ask("go", ASKING);
  await until(() => app.project.read("unasked") !== null, "the last command");
  expect(["declined", "once", "granted"].map((name) => app.project.read(name))).toEqual([null, "", ""]);
  expect(asked).toHaveLength(4);
  expect(asked[1]).toMatchObject({ command: expect.stringContaining("touch declined") });
});

test("typing into a terminal in the thread's own sandbox needs none", async (context) => {
  needsSandbox(context);
  const app = await startApp({ replies: typingScript({}, ["touch typed\n"]) });
  const asked = decideInTurn(app);
  await app.ask("go", { ...ASKING, sandbox: "workspace-write" });
  await until(() => app.project.read("typed") !== null, "the command");
  expect(asked).toEqual([]);
});
