// A small project with a day's work in it, for pictures of the page.
import { applyPatch, callTool, patchOf, runCommand, say, stall, think, usage } from "@codex/testkit";
import { FULL_ACCESS, startWorkbench } from "../workbench.ts";

const CART = `import { taxRate } from "./tax.mjs";

/** The price of a cart, in cents. */
export function total(items, region) {
  let sum = 0;
  for (const item of items) {
    sum += Math.round(item.cents * (1 + taxRate(region)));
  }
  return sum;
}
`;
const CHECK = `import { total } from "./src/cart.mjs";
const got = total([{ cents: 199, quantity: 3 }], "DE");
console.log(got === 710 ? "ok: three of one item" : \`not ok: expected 710, got \${got}\`);
process.exitCode = got === 710 ? 0 : 1;
`;
const FIX = patchOf(
  "*** Update File: src/cart.mjs",
  "@@",
  "-  let sum = 0;",
  "-  for (const item of items) {",
  "-    sum += Math.round(item.cents * (1 + taxRate(region)));",
  "-  }",
  "-  return sum;",
  "+  const net = items.reduce(",
  "+    (sum, { cents, quantity = 1 }) => sum + cents * quantity,",
  "+    0,",
  "+  );",
  "+  // Rounded once, so that errors do not add up.",
  "+  return Math.round(net * (1 + taxRate(region)));",
  "*** Add File: CHANGELOG.md",
  "+# Changes",
  "+",
  "+- A cart's total counts quantities, and rounds tax once.",
);
const ANSWER = `The test passes now. \`total\` had two faults:

1. It **ignored the quantity**, so three of an item cost as much as one.
2. It rounded the tax for each line, which drifts on long carts.

<memory scope="workspace" key="money">Prices are whole cents, and tax is rounded once for each cart.</memory>`;

const SAMPLE_FILES = {
  "src/cart.mjs": CART,
  "src/tax.mjs": "export const taxRate = (region) => ({ DE: 0.19 })[region] ?? 0;\n",
  "test.mjs": CHECK,
  "AGENTS.md": "# Shop\n\nRun `node test.mjs` before you finish.\n",
  ".agents/skills/release/SKILL.md": "---\ndescription: Cuts a release and writes its notes\n---\nSteps.",
};

export async function startSample(context, screen = {}) {
  const script = [
    say("The routes are in `src`."),
    say("It is 19% in Germany."),
    stall(),
    [
      think("**Finding the fault** The test shows what is expected."),
      runCommand("node test.mjs"),
      usage({ input: 9200, output: 140 }),
    ],
    [callTool("read_file", { path: "src/cart.mjs" }), usage({ input: 9900, output: 60, cached: 9000 })],
    [applyPatch(FIX), usage({ input: 11_400, output: 380, cached: 9800 })],
    [runCommand("node test.mjs"), usage({ input: 12_100, output: 40, cached: 11_000 })],
    [say(ANSWER), usage({ input: 12_400, output: 120, cached: 12_000 })],
  ];
  const bench = await startWorkbench(
    context,
    { files: SAMPLE_FILES, model: "my-model", config: FULL_ACCESS, replies: () => script.shift() },
    screen,
  );
  bench.project.commitAll();
  const app = await bench.connect();
  await app.ask("Explain how the shop is laid out");
  await app.ask("Which tax rates do we support?");
  await app.startTurn(await app.startThread(), "Port the checkout to TypeScript");
  await bench.model.request(2);
  const threadId = await app.startThread();
  await app.runTurn(threadId, "The cart total is wrong. Find out why, and fix it.");
  await app.request("thread/name/set", { threadId, name: "Fix the cart total" });
  await app.request("thread/settings/update", { threadId, permissions: ":workspace" });
  return { ...bench, app, threadId, script };
}
