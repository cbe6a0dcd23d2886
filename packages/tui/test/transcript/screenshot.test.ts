import { dirname } from "node:path";
import {
  applyPatch,
  callTool,
  needsSandbox,
  patchOf,
  runCommand,
  say,
  TestProject,
  TestTerminal,
  think,
  usage,
} from "@codex/testkit";
import { expect, test } from "vitest";

const [COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT, MARGIN] = [84, 31, 8.4, 19, 16];
const PALETTE = { 1: "#f47067", 2: "#7ee787", 5: "#d2a8ff", 6: "#6cd0e0" };

const files = {
  "cart.js": "export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n",
  "check.js": 'import { total } from "./cart.js";\nconsole.log("3 teas at 4:", total([{ price: 4, count: 3 }]));\n',
  "package.json": '{ "type": "module" }',
};
const FIX = patchOf(
  "*** Update File: cart.js",
  "-  return items.reduce((sum, item) => sum + item.price, 0);",
  "+  return items.reduce((sum, item) => sum + item.price * item.count, 0);",
);
const replies = [
  [
    think("I will find where the total is worked out."),
    callTool("grep_files", { pattern: "total" }),
    callTool("read_file", { path: "cart.js" }),
  ],
  applyPatch(FIX),
  runCommand("node check.js"),
  [
    say(
      "`total` added each price **once**, whatever the count. It now multiplies:\n\n- The fix is in `cart.js:2`.\n- Three teas at 4 come to 12.",
    ),
    usage({ input: 9000, output: 300 }),
  ],
];

function rowSvg(line, row) {
  const runs = [];
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column);
    const styles = [
      `fill="${PALETTE[cell.getFgColor()] ?? "#e6edf3"}"`,
      cell.isBold() && 'font-weight="bold"',
      cell.isItalic() && 'font-style="italic"',
      cell.isDim() && 'opacity=".6"',
    ];
    const style = styles.filter(Boolean).join(" ");
    if (runs.at(-1)?.style !== style) runs.push({ style, column, text: "" });
    runs.at(-1).text += cell.getChars() || " ";
  }
  return runs
    .filter(({ text }) => text.trim())
    .map(({ style, column, text }) => {
      const place = `x="${(MARGIN + column * CELL_WIDTH).toFixed(1)}" y="${MARGIN + (row + 0.75) * CELL_HEIGHT}"`;
      const escaped = text.trimEnd().replaceAll(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
      return `<text ${place} textLength="${(text.trimEnd().length * CELL_WIDTH).toFixed(1)}" ${style}>${escaped.replaceAll(" ", "\u00a0")}</text>`;
    });
}

test("the README's picture shows the program as it is (scripts/screenshot redraws it)", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create({ replies, files });
  const env = { HOME: dirname(project.cwd), CODEX_HOME: project.codexHome };
  const terminal = new TestTerminal(project, ["The cart's total ignores quantities. Fix it."], {
    columns: COLUMNS,
    rows: ROWS,
    env,
  });
  await terminal.settles("come to 12");
  await terminal.shows("· main");
  const buffer = terminal.emulator.buffer.active;
  const rows = terminal.screen.split("\n").flatMap((_, row) => rowSvg(buffer.getLine(buffer.baseY + row), row));
  const size = `width="${Math.round(COLUMNS * CELL_WIDTH + 2 * MARGIN)}" height="${terminal.screen.split("\n").length * CELL_HEIGHT + 2 * MARGIN}"`;
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    `<rect ${size} rx="8" fill="#161b22"/>`,
    ...rows,
    "</svg>\n",
  ];
  await expect(svg.join("\n")).toMatchFileSnapshot("../../../../docs/chat.svg");
});
