// Prints the table of docs/performance.md. COMPARE_WITH names Codex CLI's executable, and RUNS the runs of each job.
import { execFileSync } from "node:child_process";
import { arch, cpus, type as systemName } from "node:os";
import { CODEX_BIN } from "@codex/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Figures, JOBS } from "./compare/jobs.ts";
import { versionOf } from "./compare/program.ts";

const THEIRS = process.env.COMPARE_WITH || "codex";
const RUNS = Number(process.env.RUNS || 5);

const table = ["| Work | Ours | Codex CLI | Ratio |", "|---|---|---|---|"];

function median(runs: Figures[], label: string): number {
  return runs.map((figures) => figures[label][0]).toSorted((a, b) => a - b)[Math.floor(runs.length / 2)];
}

beforeAll(async () => {
  if (!Number.isInteger(RUNS) || RUNS < 1) throw new Error("RUNS must be a whole number, 1 or more.");
  const [ours, theirs] = await Promise.all([CODEX_BIN, THEIRS].map(versionOf));
  if (!theirs || theirs === ours)
    throw new Error(`"${THEIRS}" is not Codex CLI. Install @openai/codex, and set COMPARE_WITH to its executable.`);
  const git = execFileSync("git", ["--version"], { encoding: "utf8" }).trim();
  console.log(`${ours} beside ${theirs}, the median of ${RUNS} runs.`);
  console.log(
    `${systemName()} ${arch()}, ${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}, ${git}.`,
  );
});

test.each(Object.keys(JOBS))("%s", async (name) => {
  const [ours, theirs]: Figures[][] = [[], []];
  // In turns, so that a busy moment slows both.
  for (let run = 0; run < RUNS; run++) {
    ours.push(await JOBS[name](CODEX_BIN));
    theirs.push(await JOBS[name](THEIRS));
  }
  for (const [label, [, unit]] of Object.entries(ours[0])) {
    const medians = [median(ours, label), median(theirs, label)];
    expect(Math.min(...medians)).toBeGreaterThan(0);
    const cells = medians.map((value) => `${Math.round(value).toLocaleString("en")} ${unit}`.trim());
    table.push(`| ${label} | ${cells.join(" | ")} | ${(medians[0] / medians[1]).toFixed(2)} |`);
  }
});

afterAll(() => console.log(`\n${table.join("\n")}\n`));
