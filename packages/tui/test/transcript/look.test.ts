import {
  applyPatch,
  callTool,
  CODEX_BIN,
  gate,
  KEY,
  patchOf,
  runCommand,
  say,
  TestTerminal,
  usage,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { openChat, readyChat } from "../chat.ts";

const TRUE_COLOR = { COLORTERM: "truecolor" };
const files = { "a.ts": "const total = price + tax;\n" };
const EDIT = applyPatch(
  patchOf("*** Update File: a.ts", "-const total = price + tax;", "+const total = price + levy;"),
);
const FIX = { replies: [EDIT, say("```ts\nlet shown;\n```\nOver.")], files, args: ["--yolo", "Fix it"] };
const backgroundOf = (terminal, text, column?) => {
  const cell = terminal.cellAt(text, column);
  return cell.isBgDefault() ? null : cell.getBgColor();
};

test.for([
  { name: "dark", background: "1010/1010/3030", band: 0x282845 },
  { name: "light", background: "ffff/ffff/ffff", band: 0xececec },
])("on a $name background, tints come from it and reach the right edge", async ({ background, band }) => {
  const { terminal } = await openChat({ ...FIX, background, env: TRUE_COLOR });
  await terminal.settles("Over.");
  expect(backgroundOf(terminal, "Fix it", 79)).toBe(band);
  const [removed, added, word] = [
    backgroundOf(terminal, "tax;", 79),
    backgroundOf(terminal, "levy", 79),
    backgroundOf(terminal, "levy"),
  ];
  expect(new Set([null, removed, added, word, backgroundOf(terminal, "let shown", 79)]).size).toBe(5);
  expect([backgroundOf(terminal, "price + levy"), terminal.cellAt("const total").isFgRGB()]).toEqual([added, true]);
  expect(terminal.screen).toMatch(/╭─{78}╮\n│ › Ask for anything +│\n╰─{78}╯/);
});

test("a late answer about the background is not typed, and colours what is on screen", async () => {
  const { terminal } = await openChat({ ...FIX, env: TRUE_COLOR });
  await terminal.settles("Over.");
  // With no answer, a tint brings its own text colour.
  expect(terminal.cellAt("Fix it").isFgRGB()).toBe(true);
  terminal.press("\u001b]11;rgb:ffff/ffff/ffff\u0007", "typed");
  await terminal.shows(/│ › typed +│/);
  expect([backgroundOf(terminal, "Fix it"), terminal.history.match(/Fix it/g)?.length]).toEqual([0xececec, 1]);
});

test.for([
  { name: "256 colours", env: {}, has: /\[48;5;/, lacks: /[34]8;2;/ },
  { name: "16 colours", env: { TERM: "xterm" }, has: /\[32m/, lacks: /[34]8;[25];|\]11;/ },
  { name: "NO_COLOR", env: { NO_COLOR: "1" }, has: /\[7mlevy/, lacks: /\[[34]\d[;m]|\]11;/ },
])("$name are kept to", async ({ env, has, lacks }) => {
  const command = [
    "/usr/bin/env",
    ...Object.entries(env).map((pair) => pair.join("=")),
    process.execPath,
    CODEX_BIN,
    ...FIX.args,
  ];
  const { terminal } = await openChat({ ...FIX, command, background: "0000/0000/0000" });
  await terminal.settles("Over.");
  expect(terminal.output).toMatch(has);
  expect(terminal.output).not.toMatch(lacks);
});

test("long lines keep out of a diff's gutter, and a command's lines are indented", async () => {
  const replies = [
    applyPatch(patchOf("*** Add File: a.txt", `+${"word ".repeat(10)}end`, "*** Add File: b.txt", "+short")),
    runCommand("true one\ntrue two"),
    say("See [a.txt](./a.txt#L1) and [the note](b.txt:1).\n\n- [x] done\n- [ ] open\n\n> Over."),
  ];
  const { terminal } = await openChat({ replies, columns: 40, args: ["--yolo", "go"] });
  await terminal.settles("Over.");
  expect(terminal.history).toMatch(/\n {2}1 \+ (word ){6}word\n {6}word word word end\n\n• Added b\.txt/);
  expect(terminal.history).toContain("• Ran true one\n      true two\n");
  expect(terminal.history).toContain("See ./a.txt:1 and the note (b.txt:1).\n\n✓ done\n○ open\n\n▎ Over.");
});

test("the plan is pinned while it runs, tests keep their totals, and the turn closes with what it did", async () => {
  const held = gate();
  const plan = (...statuses) =>
    callTool("update_plan", { plan: statuses.map((status, index) => ({ step: `step-${index}`, status })) });
  const replies = [
    [plan("in_progress", "pending"), runCommand("seq 1 40; echo '=== 3 passed in 0.1s ==='; seq 50 60; touch made")],
    [plan("completed", "in_progress"), EDIT],
    [waitFor(held.opened), plan("completed", "completed")],
    [say("Over."), usage({ input: 100_000, output: 0 })],
  ];
  const { terminal } = await openChat({ replies, files, args: ["--yolo", "go"] });
  await terminal.shows(/levy[^]*interrupts\n {2}✓ step-0\n {2}▸ step-1\n/);
  held.open();
  await terminal.settles("Over.");
  expect(terminal.history).toMatch(
    /└ 3 passed in 0\.1s[^]*── Worked \d+s · 2 of 2 steps · 2 files changed · ~\$0\.5\d\n/,
  );
  expect(terminal.history).not.toMatch(/step-0|^ +(└ )?[46]0$/m);
});

test("an approval says first what it grants, takes a number, and leaves a trace that is stored", async () => {
  const replies = [
    runCommand("touch made", { sandbox_permissions: "require_escalated", justification: "Why." }),
    say("Over."),
  ];
  const { terminal, project } = await openChat({
    replies,
    columns: 40,
    args: ["--sandbox", "read-only", "-a", "on-request", "go"],
  });
  await terminal.shows(/╮\n│ Run this command outside the +│\n│ sandbox\?[^]*\$ touch made[^]*▸ 1 {2}Yes \(y\)/);
  expect(backgroundOf(terminal, "▸ 1", 37)).not.toBe(null);
  terminal.press("2");
  await terminal.settles("Over.");
  const resumed = new TestTerminal(project, ["fork", "--last"]);
  await resumed.settles("◆ Allowed for this thread, with no sandbox: touch made\n• Ran touch made");
  expect(terminal.history).toContain("◆ Allowed for this thread, with no");
});

test("a resize wraps what is on screen anew, and leaves the shell's lines and the scrollback as they are", async () => {
  const words = Array.from({ length: 150 }, (_, index) => `longword${index + 100}`);
  const command = ["/bin/sh", "-c", 'echo "from the shell"; exec "$@"', "sh", process.execPath, CODEX_BIN, "go"];
  const { terminal } = await openChat({ replies: [say(words.join(" "))], command, columns: 100, rows: 30 });
  await terminal.settles("longword249");
  for (const [columns, perRow] of [
    [56, 4],
    [140, 11],
    [80, 6],
  ]) {
    terminal.resize(columns);
    await terminal.shows(`╭${"─".repeat(columns - 2)}╮\n│ › Ask`);
    await terminal.shows(new RegExp(`(^(longword\\d+ ?){${perRow}}\\n){2}.*longword249\\n\\n╭`, "m"));
    expect(terminal.history.match(/longword\d*/g)).toEqual(words);
    expect(terminal.history.match(/from the shell|╭/g)).toEqual(["from the shell", "╭"]);
  }
});

test("/stop says that a command was stopped, and a paste's last newline is no line", async () => {
  const { terminal } = await readyChat({
    args: ["--yolo"],
    replies: [runCommand("sleep 600", { yield_time_ms: 250 }), say("Over.")],
  });
  await terminal.submit("go");
  await terminal.settles("Over.");
  await terminal.submit("/stop");
  await terminal.shows("• Stopped sleep 600");
  expect(terminal.history).not.toContain("exit 1");
  terminal.paste("line\n".repeat(40));
  await terminal.shows("[Pasted 40 lines #1]");
});

test("Escape after a steer sends it, and asks for nothing", async () => {
  const { terminal, model } = await openChat({ replies: [[waitFor(gate().opened)], say("Steered.")], args: ["go"] });
  await model.request(0);
  await terminal.submit("other way");
  await terminal.shows("steering: other way");
  terminal.press(KEY.escape);
  await terminal.settles("Steered.");
  expect(terminal.history).toContain("! Interrupted.\n\n› other way");
});
