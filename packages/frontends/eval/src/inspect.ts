// The commands that need no model: list, check and compare.
import { plainText } from "@codex/ui-model/terminal";
import { UserError } from "@codex/protocol";
import { type Agent, NOTHING_SEEN } from "./agent.ts";
import { differences } from "./compare.ts";
import { type Job, performer } from "./job.ts";
import { headline } from "./report.ts";
import { readRows } from "./results.ts";
import { jobsFor, SCENARIO_FAILED } from "./run.ts";
import { readScenarios, Scenario, type TagFilter } from "./scenario.ts";
import { type AgentOptions, builtInSuite, withAgent } from "./session.ts";
import { writeFiles } from "./workspace.ts";

const REGRESSION = 3;

interface Choice extends TagFilter {
  scenarios?: string;
}

function print(lines: string[]): void {
  process.stdout.write(`${plainText(lines.join("\n"))}\n`);
}

export function listScenarios(options: Choice & { json?: boolean }): number {
  const scenarios = readScenarios(options.scenarios ?? builtInSuite(), options);
  const width = scenarios.reduce((most, { id }) => Math.max(most, id.length), 0);
  if (options.json)
    process.stdout.write(`${JSON.stringify(scenarios.map(({ id, prompt, tags }) => ({ id, prompt, tags })))}\n`);
  else print(scenarios.map(({ id, tags }) => `${id.padEnd(width)}  ${tags.join(", ")}`.trimEnd()));
  return 0;
}

const idle: Agent = () => Promise.resolve({ ...NOTHING_SEEN });

const solver: Agent = ({ solution }, cwd) => {
  writeFiles(cwd, solution?.files ?? {});
  return Promise.resolve({ ...NOTHING_SEEN, reply: solution?.reply ?? "" });
};

/** What an agent does on the way cannot be judged without one. */
function byOutcome(job: Job): Job {
  const outcome = Object.entries(job.scenario.expected).filter(([key]) =>
    /^(assistant|workspace|judge|post_run)_/.test(key),
  );
  return { ...job, scenario: Scenario().parse({ ...job.scenario, expected: Object.fromEntries(outcome) }) };
}

/** Shows that each scenario fails untouched, and passes with its solution. */
export async function checkScenarios(options: Choice & AgentOptions): Promise<number> {
  const file = options.scenarios ?? builtInSuite();
  const jobs = (await jobsFor(readScenarios(file, options), file, 1)).map(byOutcome);
  const { signal } = new AbortController();
  return withAgent(options, async (_, client) => {
    let status = 0;
    for (const job of jobs) {
      const [untouched, solved] = await Promise.all([
        performer(idle, client)(job, signal),
        job.scenario.solution && performer(solver, client)(job, signal),
      ]);
      const faults = [
        ...(untouched?.passed ? ["It passes untouched."] : []),
        ...(solved?.failures ?? ["It has no solution."]),
      ];
      print([faults.length === 0 ? `ok    ${job.scenario.id}` : `FAIL  ${job.scenario.id}: ${faults.join(" ")}`]);
      if (faults.length > 0) status = SCENARIO_FAILED;
    }
    return status;
  });
}

export function compareResults(options: { baseline: string; candidate: string; json?: boolean }): number {
  const [baseline, candidate] = [readRows(options.baseline), readRows(options.candidate)];
  const ids = new Set(baseline.map((row) => row.scenario_id));
  if (!candidate.some((row) => ids.has(row.scenario_id)))
    throw new UserError("The two files have no scenario in common. Compare two runs of the same scenarios.");
  const found = differences(baseline, candidate);
  const lines = found.map(({ kind, scenario_id: id, detail }) => `${kind.padEnd(12)}${id}: ${detail}`);
  if (options.json) process.stdout.write(`${JSON.stringify(found)}\n`);
  else print([`Baseline:   ${headline(baseline)}`, `Candidate:  ${headline(candidate)}`, ...lines]);
  return found.some(({ kind }) => kind === "regression") ? REGRESSION : 0;
}
