import { KEY, say, TestProject, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";

const TURNS = 500;
const KEYS = 300;

function reply(index: number): string {
  return `Some **text** with \`code\`.\n\n- one\n- two\n\n\`\`\`ts\nconst turn = ${index};\n\`\`\`\n\nreply-${index}.`;
}

/** From writing a key to the end of the frame that shows it. */
function timeKey(terminal: TestTerminal, key: string): Promise<number> {
  const start = performance.now();
  return new Promise((resolve) => {
    const listening = terminal.process.onData((data) => {
      if (!data.includes("\u001b[?2026l")) return;
      listening.dispose();
      resolve(performance.now() - start);
    });
    terminal.press(key);
  });
}

async function medianKeyMs(terminal: TestTerminal): Promise<number> {
  const times: number[] = [];
  for (let index = 0; index < KEYS; index++) times.push(await timeKey(terminal, index % 20 < 10 ? "a" : KEY.backspace));
  return times.sort((a, b) => a - b)[KEYS / 2] ?? Number.NaN;
}

test("key to paint, after the first turn and after the last", async () => {
  const project = await TestProject.create({ replies: (_, index) => say(reply(index + 1)) });
  const terminal = new TestTerminal(project, [], { columns: 120, rows: 40 });
  await terminal.shows("gpt-5.5");
  const medians: number[] = [];
  for (let turn = 1; turn <= TURNS; turn++) {
    await terminal.submit(`message ${turn}`);
    await terminal.shows(new RegExp(`reply-${turn}\\.\\n\\n╭.*\\n│ › Ask`));
    if (turn !== 1 && turn !== TURNS) continue;
    // The first round lets V8 compile the code, which would otherwise flatter the last turn.
    await medianKeyMs(terminal);
    medians.push(await medianKeyMs(terminal));
  }
  const [first = 0, last = 0] = medians;
  console.log(
    `key to paint: ${first.toFixed(2)} ms at turn 1, ${last.toFixed(2)} ms at turn ${TURNS}, ratio ${(last / first).toFixed(2)}`,
  );
  expect(project.model.requests).toHaveLength(TURNS);
});
