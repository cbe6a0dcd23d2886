import { join } from "node:path";
import { callTool, isRunning, runCodex, runCommand, say, stall, startApp, TestProject, until } from "@codex/testkit";
import { expect, test } from "vitest";

const command = (text, more = {}) => ({ type: "command", command: text, ...more });
const on = (text, more?, matcher?) => [{ matcher, hooks: [command(text, more)] }];
const answering = (value) => on(`echo '${JSON.stringify(value)}'`);
const file = (hooks) => JSON.stringify({ hooks });
const sent = (app, index) => JSON.stringify(app.model.requests[index].body);
const warnings = (app) =>
  app
    .seen("warning")
    .map(({ message }) => message)
    .join("\n");
const list = async (app) => (await app.request("hooks/list", { cwds: [app.project.cwd] })).data[0];
const open = (hooks, replies, options = {}) =>
  startApp({
    replies,
    homeFiles: { "hooks.json": file(hooks) },
    flags: { overrides: ["bypass_hook_trust=true"] },
    ...options,
  });

test("a call in another agent's words reaches a hook as the real tool", async () => {
  const replies = [callTool("run_shell_command", { command: ["touch", "made"] }), say("done")];
  const app = await open({ PreToolUse: on("cat > ../log; echo no >&2; exit 2", {}, "exec_command") }, replies);
  await app.ask("go");
  expect(JSON.parse(app.project.read("../log"))).toMatchObject({ tool_input: { command: "touch made" } });
  expect(app.project.read("made")).toBeNull();
});

test("each event comes in its order, with its input", async () => {
  const events =
    "SessionStart UserPromptSubmit PreModelRequest PostModelRequest PreToolUse PostToolUse Stop PreCompact PostCompact SessionEnd".split(
      " ",
    );
  const app = await open(Object.fromEntries(events.map((event) => [event, on("{ cat; echo; } >> ../log")])), [
    runCommand("echo hi"),
    say("done"),
    say("summary"),
  ]);
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  await app.request("thread/compact/start", { threadId });
  await app.finishTurnAt(1);
  await app.client.close();
  const inputs = app.project
    .read("../log")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(inputs.filter((input) => !input.kind)).toMatchObject([
    { hook_event_name: "SessionStart", source: "startup", session_id: threadId },
    { prompt: "go" },
    { tool_name: "Bash", tool_input: { command: "echo hi" } },
    { tool_response: "hi\n" },
    { last_assistant_message: "done", stop_hook_active: false },
    { hook_event_name: "PreCompact", trigger: "manual" },
    { hook_event_name: "PostCompact" },
    { hook_event_name: "SessionStart", source: "compact" },
    { hook_event_name: "SessionEnd" },
  ]);
  expect(inputs.filter((input) => input.status === "completed").map(({ kind }) => kind)).toEqual([
    "sampling",
    "sampling",
    "foreground_compaction",
  ]);
});

test.each([
  ["exit code 2", on("echo not-today >&2; exit 2", {}, " edit | bash "), "not-today"],
  [
    "a denial",
    answering({ hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "no-way" } }),
    "no-way",
  ],
  ["a failure, if the hook is required", on("exit 1", { onFailure: "block" }), "exited with code 1"],
])("a call is blocked by %s", async (_, PreToolUse, reason) => {
  const app = await open({ PreToolUse }, [runCommand("touch made"), say("ok")]);
  await app.ask("go");
  expect(app.project.read("made")).toBeNull();
  expect(sent(app, 1)).toContain(reason);
  expect(app.seen("hook/completed")[0].run.status).toBe("blocked");
});

test("hooks add context, change a call, answer an approval and send the agent back", async () => {
  const hooks = {
    SessionStart: on("echo from-start"),
    UserPromptSubmit: on("echo from-prompt"),
    PreToolUse: answering({ hookSpecificOutput: { updatedInput: { command: "touch other" } } }),
    PermissionRequest: answering({ hookSpecificOutput: { decision: { behavior: "allow" } } }),
    Stop: on(`grep -q '"stop_hook_active":true' || { echo run-tests >&2; exit 2; }`),
  };
  const app = await open(hooks, [runCommand("touch made"), say("early"), say("final")]);
  expect((await app.ask("go", { approvalPolicy: "untrusted" })).reply).toBe("final");
  expect([app.project.read("made"), app.project.read("other")]).toEqual([null, ""]);
  expect(sent(app, 0)).toMatch(/from-start.*from-prompt/);
  expect(sent(app, 2)).toContain("run-tests");
});

test("a hook is told of a cleared chat, and of why a command wants more rights", async () => {
  const escalated = { cmd: "true", sandbox_permissions: "require_escalated", justification: "the-reason" };
  const hooks = { SessionStart: on("cat > ../start"), PermissionRequest: on("cat > ../asked; echo no >&2; exit 2") };
  const app = await open(hooks, [callTool("exec_command", escalated), say("ok")]);
  await app.ask("go", { sandbox: "read-only", approvalPolicy: "on-request", sessionStartSource: "clear" });
  expect(JSON.parse(app.project.read("../start")).source).toBe("clear");
  expect(JSON.parse(app.project.read("../asked")).tool_input).toEqual({ command: "true", description: "the-reason" });
});

test.for([
  { when: "it waits for the next step", hook: "! grep -q the-secret || exit 2", hookRuns: 1 },
  { when: "its hook runs", hook: "! grep -q the-secret || sleep 60", hookRuns: 2 },
])("a message does not get past UserPromptSubmit by an interrupt while $when", async ({ hook, hookRuns }) => {
  const app = await open({ UserPromptSubmit: on(hook) }, [hookRuns === 1 ? stall() : say("ok"), say("ok")]);
  const threadId = await app.startThread();
  const first = await app.startTurn(threadId, "go");
  await (hookRuns === 1 ? app.model.request(0) : app.finish(first));
  const turn = await app.startTurn(threadId, "the-secret");
  await until(() => app.seen("hook/started").length === hookRuns, "the hook");
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  await app.runTurn(threadId, "again");
  expect(sent(app, 1)).not.toContain("the-secret");
  expect(warnings(app)).toContain("The message was not sent");
});

test("a stop hook that never passes does not keep the turn going for ever", async () => {
  const app = await open({ Stop: on("echo again >&2; exit 2") }, () => say("done"));
  await app.ask("go");
  expect(app.model.requests).toHaveLength(101);
  expect(app.seen("warning").at(-1).message).toContain("100 times");
});

test("continue: false ends the turn before the next request", async () => {
  const app = await open({ PostToolUse: answering({ continue: false, stopReason: "enough" }) }, [runCommand("true")]);
  expect((await app.ask("go")).error.message).toContain("enough");
  expect(app.model.requests).toHaveLength(1);
});

test("a hook that hangs is ended with its children, and a flood is cut", async () => {
  const hooks = [command("sleep 100 & echo $! > ../pid; wait", { timeout: 1 }), command("yes | head -c 50000000")];
  const app = await open({ UserPromptSubmit: [{ hooks }] }, [say("ok")]);
  expect((await app.ask("go")).reply).toBe("ok");
  expect(isRunning(app.project.read("../pid"))).toBe(false);
  const [flood] = app.seen("hook/completed").flatMap(({ run }) => run.entries.filter(({ kind }) => kind === "context"));
  expect(flood.text.length).toBeLessThanOrEqual(10_000);
  expect(flood.text).toContain("omitted");
});

test("an async hook holds nothing up, and an interruption is an event", async () => {
  const waits = on("until [ -e ../interrupted ]; do sleep 0.05; done; touch ../late", { async: true });
  const app = await open({ UserPromptSubmit: waits, Interrupt: on("touch ../interrupted") }, [stall()]);
  const turn = await app.startTurn(await app.startThread(), "go");
  await app.model.request(0);
  await app.request("turn/interrupt", turn);
  expect((await app.finish(turn)).status).toBe("interrupted");
  await until(() => app.project.read("../late") !== null, "the async hook");
});

test("a hook runs once it is trusted, also in an open thread, and not after it has changed", async () => {
  const app = await startApp({
    replies: () => say("ok"),
    files: { ".codex/hooks.json": file({ Stop: on("echo a >> ../log") }) },
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect(warnings(app)).toContain("until you trust them");
  const [{ key, currentHash }] = (await list(app)).hooks;
  await app.request("hooks/state/write", { changes: [{ key, trustedHash: currentHash }] });
  await app.runTurn(threadId, "two");
  app.project.write({ ".codex/hooks.json": file({ Stop: on("echo b >> ../log") }) });
  await app.runTurn(threadId, "three");
  expect(app.project.read("../log")).toBe("a\n");
  expect((await list(app)).hooks[0].trustStatus).toBe("modified");
});

test("a project cannot trust its own hooks or set notify, and the hash is Codex CLI's", async () => {
  const app = await startApp({ replies: [say("ok")], files: { ".codex/hooks.json": file({ Stop: on("true") }) } });
  const [{ key, currentHash }] = (await list(app)).hooks;
  expect(currentHash).toBe("sha256:2ba34c7a02841fada06b868a093d041fd3d9de81883c789a321916b0aa118851");
  app.project.write({
    ".codex/config.toml": `bypass_hook_trust = true\nnotify = ["true"]\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"`,
  });
  await app.ask("go");
  expect(app.seen("hook/started")).toEqual([]);
  expect(app.seen("configWarning")).toMatchObject([{ summary: expect.stringContaining("cannot set notify") }]);
});

test("broken hooks are named beside those that work", async () => {
  const hooks = {
    Stopp: on("x"),
    PreToolUse: [...on("x", {}, "("), { hooks: [{ type: "prompt" }, command("good", { timeOut: 5 })] }],
  };
  const provider = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "from-toml"';
  const app = await startApp({
    provider,
    homeFiles: { "hooks.json": `\ufeff${file(hooks)}\r\n` },
    files: { ".codex/hooks.json": "{" },
  });
  const found = await list(app);
  expect(found.hooks.map((hook) => hook.command)).toEqual(["good", "from-toml"]);
  expect(found.warnings.join("\n")).toMatch(/Stopp[^]*regular expression[^]*only "command"[^]*no effect: timeOut/);
  expect(found.errors).toMatchObject([{ message: expect.stringContaining("not valid JSON") }]);
});

test("an administrator can allow only their own hooks", async () => {
  const flags = { overrides: ["bypass_hook_trust=true"], requirementsFile: "" };
  const required =
    'allow_managed_hooks_only = true\nhooks.Stop = [{ hooks = [{ type = "command", command = "echo admin >> ../log" }] }]';
  const project = await TestProject.create({ homeFiles: { "required.toml": required } });
  flags.requirementsFile = join(project.codexHome, "required.toml");
  const app = await open({ Stop: on("echo user >> ../log") }, [say("ok")], { flags });
  await app.ask("go");
  expect(app.project.read("../log")).toBe("admin\n");
});

test("a script trusts hooks with a command, and notify hears of the turn", async () => {
  const config = `notify = ["sh", "-c", 'echo "$0" > ../draft; mv ../draft ../note']`;
  const project = await TestProject.create({
    config,
    replies: [say("ok")],
    homeFiles: { "hooks.json": file({ Stop: on("echo why >&2; exit 1") }) },
  });
  expect((await runCodex(project, ["hooks", "trust", "1"])).stdout).toContain("Stop, trusted");
  expect((await runCodex(project, ["exec", "go"])).stderr).toMatch(/Stop hook failed.*why/);
  const note = JSON.parse(await until(() => project.read("../note"), "notify"));
  expect(note).toMatchObject({ "input-messages": ["go"], "last-assistant-message": "ok" });
});

const logged = (app) =>
  app.project
    .read("../log")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("PostToolUse comes once for a command that outlasts its call, and can hold back its end", async () => {
  const cmd = "while [ ! -e go ]; do sleep 0.05; done; echo $((6 * 7))-secret";
  const app = await open({ PostToolUse: on("{ cat; echo; } >> ../log; echo held >&2; exit 2", {}, "Bash") }, [
    callTool("exec_command", { cmd, yield_time_ms: 250 }),
    (request) => {
      app.project.write({ go: "" });
      return callTool("write_stdin", { session_id: Number(/session ID (\d+)/.exec(request.toolResults[0])[1]) });
    },
    say("done"),
  ]);
  const turn = await app.ask("go");
  const { id } = turn.items.find((item) => item.type === "commandExecution");
  expect(logged(app)).toMatchObject([
    { tool_name: "Bash", tool_input: { command: cmd }, tool_use_id: id, tool_response: "42-secret\n" },
  ]);
  expect(sent(app, 2)).toContain("held");
  expect(sent(app, 2)).not.toContain("42-secret");
});
