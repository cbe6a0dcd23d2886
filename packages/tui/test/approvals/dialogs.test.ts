import {
  applyPatch,
  callTool,
  gate,
  KEY,
  needsProgram,
  needsSandbox,
  patchOf,
  runCodex,
  runCommand,
  say,
  scriptedModel,
  startSite,
  TestProject,
  TestTerminal,
  until,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { lastMessage, openChat, readyChat, stable } from "../chat.ts";

const ASKING = ["--sandbox", "read-only", "-a", "on-request", "go"];
const escalated = (cmd: string) =>
  runCommand(cmd, { sandbox_permissions: "require_escalated", justification: "It has to write." });

test("a command and a change are each shown whole, and one key answers", async () => {
  const replies = [
    escalated("touch yes # \u001b[8m"),
    applyPatch(patchOf("*** Update File: a", "-old", "+new")),
    say("Over."),
  ];
  const { terminal, project } = await openChat({ replies, files: { a: "old\n" }, args: ASKING });
  await terminal.shows("Run this command outside");
  expect(stable(terminal.screen)).toMatchSnapshot();
  expect(terminal.output).toContain("\u0007");
  terminal.press("y");
  await terminal.shows("Make these changes?");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("n");
  await terminal.settles("Over.");
  expect([project.read("yes"), project.read("a")]).toEqual(["", "old\n"]);
});

test("a held Enter answers one approval, and does not send the draft", async () => {
  const held = gate();
  const replies = [[waitFor(held.opened), escalated("touch one"), escalated("touch two")], say("Over.")];
  const { terminal, project, model } = await openChat({ replies, args: ASKING });
  await model.request(0);
  terminal.press("my draft");
  await terminal.shows("my draft");
  held.open();
  await terminal.shows(/Run this command outside[^]*touch one/);
  const repeating = setInterval(() => terminal.press(KEY.enter), 30);
  await terminal.shows(/Allowed|Tried/).finally(() => setTimeout(() => clearInterval(repeating), 1000));
  await terminal.shows(/Run this command outside[^]*touch two/);
  terminal.press("n");
  await terminal.settles("Over.");
  expect([project.read("one"), project.read("two"), terminal.beforeCursor]).toEqual(["", null, "› my draft"]);
});

test("a command too tall for the dialog is printed in full, and 'instead' tells the model", async () => {
  const { terminal, model, project } = await openChat({
    replies: [escalated(`touch hidden${"\n".repeat(60)}ls`), say("Over.")],
    args: ASKING,
  });
  await terminal.shows("printed above in full");
  expect(terminal.history).toContain("$ touch hidden");
  terminal.press("i");
  await terminal.shows("What should it do instead?");
  await terminal.submit("only list");
  expect([lastMessage(await model.request(1)), project.read("hidden")]).toEqual(["only list", null]);
});

test("keys meant for the message do not answer a question that arrives", async () => {
  const held = gate();
  const { terminal, project, model } = await openChat({
    replies: [[waitFor(held.opened), escalated("touch made")]],
    args: ASKING,
  });
  await model.request(0);
  terminal.press("sa");
  await terminal.shows("› sa");
  held.open();
  await terminal.shows("Running touch made");
  terminal.press("y");
  await terminal.shows("Run this command outside");
  terminal.press(KEY.escape);
  await terminal.shows(/Interrupted[^]*› say/);
  expect(project.read("made")).toBe(null);
});

test.for([
  { after: "a paste", steps: [["\u001b[200~pasted\u001b[201~", "› pasted"]] },
  {
    after: "emptying the draft",
    steps: [
      ["x", "› x"],
      [KEY.ctrl("u"), "Ask for anything"],
    ],
  },
  { after: "a search", steps: [[KEY.ctrl("r"), "Search your messages"]] },
])("Enter after $after does not approve a command that arrives", async ({ steps }) => {
  const held = gate();
  const { terminal, project, model } = await openChat({
    replies: [[waitFor(held.opened), escalated("touch made")]],
    args: ASKING,
  });
  await model.request(0);
  await terminal.shows("esc interrupts");
  // Each step changes the screen, which shows that the chat has read it before the command arrives.
  for (const [keys, shown] of steps) {
    terminal.press(keys);
    await terminal.shows(shown);
  }
  held.open();
  await until(() => terminal.output.includes("\u0007"), "the bell");
  terminal.press(KEY.enter, KEY.enter);
  await terminal.shows("Run this command outside");
  expect(project.read("made")).toBe(null);
});

test("/plan asks, proposes, and goes ahead on a yes", async () => {
  const options = [
    { label: "SQLite", description: "one file" },
    { label: "Postgres", description: "a server" },
  ];
  const ask = callTool("request_user_input", {
    questions: [{ id: "db", header: "Store", question: "Which database?", options }],
  });
  const replies = [
    ask,
    say("<proposed_plan>\n1. Add a table\n</proposed_plan>"),
    applyPatch(patchOf("*** Add File: a", "+x")),
    say("Built."),
  ];
  const { terminal, project, model } = await readyChat({ replies });
  await terminal.submit("/plan add storage");
  await terminal.shows("Which database?");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("2");
  await terminal.shows("Go ahead with this plan?");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("y");
  await terminal.settles("Built.");
  expect([model.requests[1]?.toolResults[0], project.read("a")]).toEqual([expect.stringContaining("Postgres"), "x\n"]);
});

test("the first start says what it found of another agent's set-up, and the second does not", async () => {
  const files = { "CLAUDE.md": "Be brief.", ".claude/commands/ship.md": "Ship it." };
  const project = await TestProject.create({ replies: [say("reply-0"), say("reply-1")], files });
  const first = new TestTerminal(project, ["hi"]);
  await first.settles("reply-0");
  expect(first.history).toContain("Using your set-up for other agents: CLAUDE.md, .claude/commands.");
  const second = new TestTerminal(project, ["hi"]);
  await second.settles("reply-1");
  expect(second.history).not.toContain("other agents");
});

test("the first run asks for trust and for a model, and never shows the key", async () => {
  const project = await TestProject.create({ replies: [say("OK"), say("Hello.")] });
  project.write({ "../home/.codex/config.toml": `openai_base_url = "${project.model.url}"\n` });
  const localServer = await scriptedModel([], { models: [] });
  const terminal = new TestTerminal(project, ["hi"], { env: { CODEX_OSS_BASE_URL: localServer.url } });
  await terminal.shows("Do you trust this folder?");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("y");
  await terminal.shows("Which model should codex use?");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("2");
  await terminal.shows("Paste your OpenAI API key");
  terminal.paste("sk-secret-value");
  terminal.press(KEY.enter);
  await terminal.settles("Hello.");
  expect([project.model.requests[1]?.headers.authorization, terminal.output.includes("secret-value")]).toEqual([
    "Bearer sk-secret-value",
    false,
  ]);
  expect(terminal.screen).toContain("workspace-write");
});

test("codex resume searches and previews, and fork --last copies", async () => {
  const project = await TestProject.create({ replies: (_, index) => say(`reply-${index}`) });
  for (const prompt of ["apple pie", "pear tart"]) await runCodex(project, ["exec", prompt]);
  const terminal = new TestTerminal(project, ["resume", "--include-non-interactive"]);
  await terminal.shows("reply-1");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press("apple", KEY.enter);
  await terminal.settles("reply-0");
  await terminal.submit("more");
  await terminal.settles("reply-2");

  const fork = new TestTerminal(project, ["fork", "--last", "--include-non-interactive", "further"]);
  await fork.settles("reply-3");
  expect(project.model.requests[3]?.text).toMatch(/apple pie[^]*more[^]*further/);
  await until(() => project.rollouts().length === 3, "the copy");
});

test.for([
  ["approval-requested", true],
  ["agent-turn-complete", false],
] as const)("tui.notifications can list %s alone", async ([occasion, isCalled]) => {
  const config = `tui = { notifications = ["${occasion}"], notification_method = "osc777" }`;
  const { terminal } = await openChat({ replies: [escalated("true")], config, args: ASKING });
  await terminal.shows("Run this command outside");
  expect(terminal.output.includes("\u001b]777;notify;codex;")).toBe(isCalled);
});

test("a host is allowed for the project and removed with /hosts, and a folder comes before no sandbox", async (context) => {
  needsSandbox(context);
  needsProgram(context, "curl");
  const { host, curl, visits } = await startSite();
  const replies = [runCommand(curl), runCommand("touch ../one/b"), say("Over.")];
  const { terminal, project } = await openChat({ replies, files: { "../one/a": "" }, args: ["go"] });
  await terminal.shows(`Allow a connection to ${host}?`);
  terminal.press("p");
  await terminal.shows(/Allow writing in \S+one\?[^]*Yes, once[^]*Yes, for this thread[^]*Yes, with no sandbox/);
  terminal.press("y");
  await terminal.settles("Over.");
  expect([visits.length, project.read("../one/b")]).toEqual([1, ""]);
  await terminal.submit("/hosts");
  await terminal.shows("Remove a host");
  terminal.press("1");
  await terminal.shows(`Removed ${host}`);
});
