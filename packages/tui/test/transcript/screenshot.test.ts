import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { callTool, needsSandbox, runCommand, say, TestProject, TestTerminal, think, usage } from "@codex/testkit";
import { expect, test } from "vitest";

const [COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT, MARGIN] = [88, 40, 8.4, 19, 16];
const PICTURE = join(import.meta.dirname, "../../../../docs/images/chat.svg");
const WORKED = /Worked\s\d+s/;

const files = {
  "cart.js": "export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n",
  "test.js": `import assert from "node:assert";
import { total } from "./cart.js";
const cases = [[[], 0], [[{ price: 4, count: 1 }], 4], [[{ price: 4, count: 3 }], 12]];
for (const [items, sum] of cases) console.log("ok", sum, assert.equal(total(items), sum) ?? "");
console.log(cases.length, "passing");
`,
  "package.json": '{ "type": "module" }',
};
const replies = [
  [
    think("I will find where the total is worked out."),
    callTool("grep_files", { pattern: "total" }),
    callTool("read_file", { path: "cart.js" }),
  ],
  callTool("edit_file", { path: "cart.js", old_text: "item.price,", new_text: "item.price * item.count," }),
  runCommand("node test.js"),
  [
    say(
      "`total` added each price **once**, whatever the count. It now multiplies:\n\n- [x] The fix is in [cart.js](cart.js:2).\n- [x] Three teas at 4 come to 12.",
    ),
    usage({ input: 9000, output: 300 }),
  ],
];

const hex = (color) => `#${color.toString(16).padStart(6, "0")}`;
const left = (column) => (MARGIN + column * CELL_WIDTH).toFixed(1);

/** Neighbouring cells with the same style. */
function runsOf(line, styleOf) {
  const runs = [];
  for (let column = 0; column < COLUMNS; column++) {
    const cell = line.getCell(column);
    const style = styleOf(cell);
    if (runs.at(-1)?.style !== style) runs.push({ style, column, text: "" });
    runs.at(-1).text += cell.getChars() || " ";
  }
  return runs;
}

function textStyle(cell) {
  const styles = [
    `fill="${cell.isFgRGB() ? hex(cell.getFgColor()) : "#e6edf3"}"`,
    cell.isBold() && 'font-weight="bold"',
    cell.isItalic() && 'font-style="italic"',
    cell.isUnderline() && 'text-decoration="underline"',
    cell.isDim() && 'opacity=".6"',
  ];
  return /[│╭╮╰╯]/.test(cell.getChars()) ? "" : styles.filter(Boolean).join(" ");
}

/** A font's box characters leave gaps between rows, so the composer's frame is drawn as a shape in their place. */
function frameSvg(line, row) {
  const size = `width="${((COLUMNS - 1) * CELL_WIDTH).toFixed(1)}" height="${2 * CELL_HEIGHT}"`;
  const stroke = hex(line.getCell(0).getFgColor());
  return `<rect x="${left(0.5)}" y="${MARGIN + (row + 0.5) * CELL_HEIGHT}" ${size} rx="5" fill="none" stroke="${stroke}"/>`;
}

function rowSvg(line, row) {
  const first = line.getCell(0).getChars();
  if (first === "╭" || first === "╰") return first === "╭" ? [frameSvg(line, row)] : [];
  const width = (text) => (text.length * CELL_WIDTH).toFixed(1);
  const tints = runsOf(line, (cell) => (cell.isBgRGB() ? hex(cell.getBgColor()) : ""))
    .filter(({ style }) => style)
    .map(({ style, column, text }) => {
      const place = `x="${left(column)}" y="${MARGIN + row * CELL_HEIGHT}" width="${width(text)}" height="${CELL_HEIGHT}"`;
      return `<rect ${place} fill="${style}" shape-rendering="crispEdges"/>`;
    });
  const texts = runsOf(line, textStyle)
    .filter(({ style, text }) => style && text.trim())
    .map(({ style, column, text }) => {
      const place = `x="${left(column)}" y="${MARGIN + (row + 0.75) * CELL_HEIGHT}"`;
      const escaped = text.trimEnd().replaceAll(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
      return `<text ${place} textLength="${width(text.trimEnd())}" ${style}>${escaped.replaceAll(" ", "\u00a0")}</text>`;
    });
  return [...tints, ...texts];
}

test("the README's picture shows the program as it is (scripts/screenshot redraws it)", async (context) => {
  needsSandbox(context);
  const config = "models.my-model = { context_window = 200000, price = { input = 2, output = 10 } }";
  const project = await TestProject.create({ replies, files, model: "my-model", config });
  const env = { HOME: dirname(project.cwd), CODEX_HOME: project.codexHome, COLORTERM: "truecolor" };
  const terminal = new TestTerminal(project, ["The cart's total ignores quantities. Fix it."], {
    columns: COLUMNS,
    rows: ROWS,
    env,
    background: "1616/1b1b/2222",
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
  // How long the turn took differs from run to run, so the picture keeps the time that it has.
  const earlier = WORKED.exec(readFileSync(PICTURE, "utf8"))?.[0];
  await expect(svg.join("\n").replace(WORKED, (now) => earlier ?? now)).toMatchFileSnapshot(PICTURE);
});
