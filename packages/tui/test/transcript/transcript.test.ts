import {
  applyPatch,
  callTool,
  dropStream,
  gate,
  httpError,
  KEY,
  patchOf,
  runCommand,
  say,
  searchWeb,
  stall,
  think,
  until,
  waitFor,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { openChat, stable } from "../chat.ts";

const ANSWER = `## Result

The **total** now counts \`items\`; see [the note](https://example.com/n). 日本語 stays aligned, and a long line wraps between words.

1. First
   - nested
2. Second

| Name | Cost |
|---|--:|
| 茶 | 3 |
| coffee | 12 |

> Quoted.

\`\`\`ts
const total = sum(items);
\`\`\`
The end.`;

const plan = [
  { step: "Read the cart", status: "completed" },
  { step: "Fix the total", status: "in_progress" },
  { step: "Test", status: "pending" },
];
const WORK = [
  [
    think("**Looking** at the cart."),
    searchWeb("cart totals"),
    callTool("read_file", { path: "cart.ts" }),
    callTool("read_file", { path: "b.ts" }),
    callTool("grep_files", { pattern: "total" }),
  ],
  [callTool("update_plan", { plan }), runCommand("seq 1 30"), runCommand("echo broken >&2; exit 2")],
  applyPatch(
    patchOf(
      "*** Update File: cart.ts",
      " one",
      "-two",
      "+2",
      " three",
      "*** Add File: new.ts",
      "+fresh",
      "*** Delete File: b.ts",
    ),
  ),
  say(ANSWER, { chunk: 7 }),
];
const files = { "cart.ts": "one\ntwo\nthree\n", "b.ts": "total\n" };

test.for([
  ["80 columns", { columns: 80, args: ["--yolo", "Fix the cart"] }],
  ["40 columns", { columns: 40, args: ["--yolo", "Fix the cart"] }],
  ["plain mode", { columns: 80, args: ["--yolo", "--plain", "Fix the cart"] }],
] as const)("each kind of cell at %s", async ([, { columns, args }]) => {
  const { terminal } = await openChat({ replies: WORK, files, columns, args: [...args] });
  await terminal.settles("The end.");
  await terminal.shows(columns === 80 ? "main" : "left");
  expect(stable(terminal.history)).toMatchSnapshot();
});

test("a running command shows its newest lines, and the pager has them all", async () => {
  const { terminal, project } = await openChat({
    replies: [runCommand("seq 1 50; until [ -e go ]; do sleep 0.02; done"), say("Done.")],
    args: ["--yolo", "go"],
  });
  await terminal.shows(/Running seq.*\n {2}└ 47\n {4}48\n {4}49\n {4}50\n\n. Running \ds · esc interrupts/);
  project.write({ go: "" });
  await terminal.settles("Done.");
  const before = terminal.history;
  terminal.press(KEY.ctrl("t"));
  await terminal.shows(/Transcript +end/);
  terminal.press("g", " ");
  await terminal.shows(/^ {4}25$/m);
  expect(terminal.screen).toMatchSnapshot();
  terminal.press("q");
  await terminal.settles("Done.");
  expect(terminal.history).toBe(before);
});

test("a long reply is printed once, through resizes, and leaves one composer", async () => {
  const rows = Array.from({ length: 200 }, (_, index) => `row-${index}`);
  const held = gate();
  const replies = [
    [say(`\`\`\`\n${rows.join("\n")}\n\`\`\`\n${"word ".repeat(60)}`, { chunk: 20 }), waitFor(held.opened)],
  ];
  const { terminal } = await openChat({ replies, columns: 120, args: ["go"] });
  await terminal.shows("word word");
  for (const [columns, height] of [
    [60, 24],
    [120, 13],
    [120, 24],
  ] as const) {
    const questions = terminal.output.split("\u001b[6n").length;
    terminal.resize(columns, height);
    await until(() => terminal.output.split("\u001b[6n").length > questions, "the chat to notice the new size");
    terminal.press(`${columns}x${height} `);
    await terminal.shows(`${columns}x${height}`);
  }
  held.open();
  await terminal.settles("word");
  expect(terminal.history.match(/row-\d+/g)).toEqual(rows);
  expect([terminal.history.match(/word/g)?.length, terminal.history.match(/60x24/g)?.length]).toEqual([60, 1]);
});

test("code that wraps is copied without added breaks", async () => {
  const long = `echo ${"argument ".repeat(20)}end`;
  const { terminal } = await openChat({
    replies: [say(`\`\`\`sh\n${long}\n\`\`\`\nOver.`)],
    args: ["--yolo", "go"],
  });
  await terminal.settles("Over.");
  expect(terminal.history.split("\n").filter((line) => line === long)).toHaveLength(1);
});

test("no escape sequence from a model, a command or a file name reaches the terminal", async () => {
  const attack = "\u001b]0;TITLE\u0007\u001b[2J\u009b2J";
  const replies = [
    [
      think(attack),
      runCommand(`printf '%s' '${attack}'`),
      applyPatch(patchOf(`*** Add File: a${attack}`, `+${attack}`)),
    ],
    [
      callTool("update_plan", { plan: [{ step: attack, status: "pending" }] }),
      say(`${attack} &#27;[2J \`&#27;[2J\` <b>&#x9b;2J</b> [&#27;\\[2J](&#x9b;2J) <a:&#x9b;> [x](${attack}) Over.`, {
        chunk: 1,
      }),
    ],
    httpError(400, `${attack} Failed.`),
  ];
  const { terminal } = await openChat({ replies, args: ["--yolo", `go ${attack}`] });
  await terminal.settles("Failed.");
  for (const sequence of ["\u001b]0;TITLE", "\u001b[2J", "\u009b"]) expect(terminal.output).not.toContain(sequence);
});

test("a retry shows its cause and a countdown, and Escape ends it", async () => {
  const replies = [
    [say("First half.\n\nSecond\n"), dropStream()],
    httpError(429, "Slow down", { headers: { "retry-after": "50" } }),
  ];
  const { terminal } = await openChat({ replies, args: ["go"] });
  await terminal.shows(/Waiting to try again: \d+s · esc interrupts\n.*Trying again \(2 of 5\).*Slow\s+down/s);
  terminal.press(KEY.escape);
  await terminal.settles("Interrupted");
});

test("a 10,000-line edit is folded, and NO_COLOR leaves colour out", async () => {
  const lines = Array.from({ length: 10_000 }, (_, index) => `+line ${index}`);
  const { terminal } = await openChat({
    replies: [applyPatch(patchOf("*** Add File: big", ...lines)), stall()],
    args: ["--yolo", "go"],
    env: { NO_COLOR: "1" },
  });
  await terminal.shows("9,988 more lines");
  terminal.press(KEY.ctrl("t"));
  await terminal.shows("line 9999");
  expect(terminal.output).not.toMatch(/\[(3\d|4\d)(;[\d;]+)?m/);
});
