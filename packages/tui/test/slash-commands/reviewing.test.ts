import {
  applyPatch,
  gate,
  httpError,
  KEY,
  patchOf,
  runCommand,
  say,
  TestTerminal,
  usage,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { lastMessage, openChat, readyChat } from "../chat.ts";

const numbered = (name) => Array.from({ length: 60 }, (_, index) => `${name} line ${index}\n`).join("");

test("/diff lists files and finds text, and shows a turn or a branch", async () => {
  const replies = [runCommand("echo by-the-turn > turn.txt"), say("Over.")];
  const { terminal, project } = await readyChat({ replies, files: { "base.txt": "base\n" }, args: ["--yolo"] });
  project.git("add", ".");
  project.git("commit", "--allow-empty", "-m", "Base");
  project.git("checkout", "-b", "work");
  project.write({ "committed.txt": "on the branch\n" });
  project.git("add", ".");
  project.git("commit", "-m", "Work");
  project.write({ "one.txt": numbered("one"), "two.txt": numbered("two") });
  await terminal.submit("go");
  await terminal.settles("Over.");
  const close = async () => {
    terminal.press("q");
    await terminal.settles("Over.");
  };

  await terminal.submit("/diff");
  await terminal.shows(/^3 files\n {2}one\.txt +\+60 new\n {2}turn\.txt +\+1 new\n {2}two\.txt/);
  terminal.press("/", "LINE 45", KEY.enter);
  await terminal.shows("one line 45");
  expect(terminal.cellAt("line 45").isInverse()).toBeTruthy();
  terminal.press("n");
  await terminal.shows(/two line 45[^]*3 files · two\.txt/);
  terminal.press("/", "absent", KEY.enter);
  await terminal.shows('Not found: "absent"');
  terminal.press("l");
  await terminal.shows("Go to a file");
  terminal.press("turn", KEY.enter);
  await terminal.shows(/^Added turn\.txt/);
  terminal.press(KEY.tab);
  await terminal.shows(/^Added two\.txt/);
  await close();

  await terminal.submit("/diff turn");
  await terminal.shows(/by-the-turn[^]*The last turn's changes in 1 file/);
  await close();
  await terminal.submit("/diff main");
  await terminal.shows(/on the branch[^]*Changes against main in 4 files/);
  await close();
  await terminal.submit("/diff nowhere");
  await terminal.settles('There is no branch "nowhere"');
});

test("the transcript is searched from its end, also in output that was folded", async () => {
  const { terminal } = await openChat({ replies: [runCommand("seq 100 299"), say("Over.")], args: ["--yolo", "go"] });
  await terminal.settles("Over.");
  terminal.press(KEY.ctrl("t"));
  await terminal.shows("/ finds");
  terminal.press("/", "50", KEY.enter);
  await terminal.shows(/^ {4}250$/m);
  terminal.press("n");
  await terminal.shows(/^ {4}150$/m);
  terminal.press("N");
  await terminal.shows(/^ {4}250$/m);
});

test("a review leaves the context figure alone, shows its findings once, and offers to fix them", async () => {
  const held = gate();
  const finding = (priority, title, cwd) => ({
    title: `[P${priority}] ${title}`,
    body: "Why.",
    priority,
    code_location: { absolute_file_path: `${cwd}/src/a.ts`, line_range: { start: 3, end: 3 + priority } },
  });
  const replies = (_, index) =>
    [
      [say("Hello."), usage({ input: 100_000, output: 10 })],
      [runCommand("echo looked"), usage({ input: 1000, output: 10 })],
      [
        waitFor(held.opened),
        say(JSON.stringify({ findings: [finding(3, "Minor", project.cwd), finding(0, "Grave", project.cwd)] })),
      ],
      say("Fixed."),
    ][index];
  const { terminal, project, model } = await openChat({ replies, rows: 40, args: ["--yolo", "hi"] });
  await terminal.settles("Hello.");
  const left = () => /\d+% left/.exec(terminal.screen)?.[0];
  const before = left();
  await terminal.submit("/review it");
  await model.request(2);
  await terminal.shows("└ looked");
  expect([left(), before]).toEqual([before, expect.stringMatching(/^[1-8]\d%/)]);
  held.open();
  await terminal.shows(/P0 Grave\n {3}src\/a\.ts:3\n[^]*P3 Minor\n {3}src\/a\.ts:3-6\n[^]*Fix these\?/);
  expect(terminal.history).not.toContain(`${project.cwd}/src`);
  expect(terminal.cellAt("P0 Grave").getFgColor()).not.toBe(terminal.cellAt("P3 Minor").getFgColor());
  terminal.press("3");
  expect(lastMessage(await model.request(3))).toBe("Fix this finding of the review:\n- Grave (src/a.ts:3)");
});

test("the context figure is there on resuming after a failed turn", async () => {
  const replies = [[say("Hello."), usage({ input: 100_000, output: 10 })], httpError(400, "Refused.")];
  const { terminal, project } = await openChat({ replies, args: ["hi"] });
  await terminal.settles("Hello.");
  await terminal.submit("again");
  await terminal.settles("Refused.");
  const left = /\d+% left/.exec(terminal.screen)[0];
  await terminal.submit("/quit");
  await terminal.exited();
  const resumed = new TestTerminal(project, ["resume", "--last"]);
  await resumed.shows("% left");
  expect(resumed.screen).toContain(left);
});

test("a plan is edited, and carried out in a thread that has only the plan", async () => {
  const replies = [
    say("<proposed_plan>\n1. Add a table\n</proposed_plan>"),
    applyPatch(patchOf("*** Add File: a", "+x")),
    say("Built."),
  ];
  const { terminal, project, model } = await readyChat({ replies });
  await terminal.submit("/plan think about KESTREL");
  await terminal.shows("Go ahead with this plan?");
  terminal.press("e");
  await terminal.shows("│ › 1. Add a table");
  terminal.press(KEY.ctrl("j"));
  await terminal.shows(/a table +│\n│ +│\n╰/);
  await terminal.submit("2. Index it");
  await terminal.shows("Go ahead with your edited plan?");
  terminal.press("f");
  await terminal.settles("Built.");
  expect(lastMessage(model.requests[1])).toBe("Carry out this plan:\n\n1. Add a table\n2. Index it");
  expect([model.requests[1].text.includes("KESTREL"), project.read("a")]).toEqual([false, "x\n"]);
});
