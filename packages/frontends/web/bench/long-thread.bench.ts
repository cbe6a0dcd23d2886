import { applyPatch, callTool, medianMs, patchOf, say, think } from "@codex/testkit";
import { expect, test } from "vitest";
import { startWorkbench } from "../test/workbench.ts";

const TURNS = 100;
const GROUPS = 12;
const ITEMS = TURNS * (2 + 4 * GROUPS);
const FRAMES = 600;
const PIXELS_A_FRAME = 60;

function work(turn: number): ReturnType<typeof say>[] {
  return Array.from({ length: GROUPS }, (_, step) => [
    think("Looking at the next file."),
    say(`Some **text** with \`code\`.\n\n- one\n- two\n\n\`\`\`ts\nconst step = ${step};\n\`\`\``),
    callTool("read_file", { path: "a.ts" }),
    applyPatch(patchOf(`*** Add File: out/${turn}-${step}.ts`, "+const one = 1;", "+export default one;")),
  ]).flat();
}

/** Runs in the page. Gives the time between frames, and the most rows that were drawn at once. */
async function scrollUp(list: Element, [frames = 0, pixels = 0]: number[]): Promise<{ gaps: number[]; rows: number }> {
  const nextFrame = (): Promise<number> => new Promise((resolve) => requestAnimationFrame(resolve));
  const gaps: number[] = [];
  let rows = 0;
  list.dispatchEvent(new WheelEvent("wheel", { bubbles: true }));
  let last = await nextFrame();
  while (gaps.length < frames) {
    list.scrollTop -= pixels;
    const now = await nextFrame();
    gaps.push(now - last);
    last = now;
    rows = Math.max(rows, list.firstElementChild?.childElementCount ?? 0);
  }
  return { gaps, rows };
}

test("opening and scrolling a long thread", async (context) => {
  const { open, connect } = await startWorkbench(context, {
    config: "model_context_window = 10000000",
    files: { "a.ts": "const a = 1;\n" },
    replies: (_, index) => (index % 2 === 0 ? work(index / 2) : say(`End of turn ${(index + 1) / 2}.`)),
  });
  const app = await connect();
  const threadId = await app.startThread();
  for (let turn = 1; turn <= TURNS; turn++) await app.runTurn(threadId, `message ${turn}`);
  expect(app.seen("item/completed")).toHaveLength(ITEMS);

  const tab = await open(`#/thread/${threadId}`);
  const end = `End of turn ${TURNS}.`;
  await tab.shows(end);
  const openMs = await medianMs(5, async () => {
    await tab.page.reload();
    await tab.shows(end);
  });
  const { gaps, rows } = await tab.region("Transcript").evaluate(scrollUp, [FRAMES, PIXELS_A_FRAME]);
  expect(await tab.page.getByText(end).count()).toBe(0);
  const at = (share: number): string | undefined =>
    gaps.toSorted((a, b) => a - b)[Math.ceil(FRAMES * share) - 1]?.toFixed(1);
  console.log(
    `${ITEMS} items: open in ${openMs} ms; frames ${at(0.5)} ms median, ${at(0.95)} ms at the 95th percentile, ${at(1)} ms worst; at most ${rows} rows drawn`,
  );
});
