import { setMaxListeners } from "node:events";
import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { StopSignals, writeOutputFile } from "@codex/app-server-client";
import { fileErrorReason, UserError } from "@codex/protocol";
import { type Job, type Perform, performer } from "./job.ts";
import { Progress } from "./progress.ts";
import { withQueue } from "./queue/dispatch.ts";
import type { QueueConnection } from "./queue/library.ts";
import { headline, htmlReport, markdownReport } from "./report.ts";
import { ResultFile } from "./results.ts";
import { readScenarios, type Scenario, type TagFilter } from "./scenario.ts";
import { type AgentOptions, builtInSuite, withAgent } from "./session.ts";
import { summarize } from "./summary.ts";
import { packRepo } from "./workspace.ts";

export const SCENARIO_FAILED = 2;
const DEFAULT_TIMEOUT_MS = 600_000;
/** Enough to keep many workers busy, without putting every workspace in Redis at once. */
const DEFAULT_QUEUED_JOBS = 64;

export interface RunOptions extends AgentOptions, TagFilter {
  scenarios?: string;
  output: string;
  summary?: string;
  report?: string;
  failFast?: boolean;
  jobs?: number;
  repeat?: number;
  queue?: QueueConnection;
}

export async function jobsFor(
  scenarios: Scenario[],
  file: string,
  repeats: number,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Job[]> {
  const archives = new Map<string | undefined, string>();
  for (const { repo } of scenarios) {
    if (repo !== undefined && !archives.has(repo))
      archives.set(repo, (await packRepo(repo, dirname(resolve(file)))).toString("base64"));
  }
  return Array.from({ length: repeats }, (_, index) =>
    scenarios.map((scenario): Job => ({
      version: 1,
      scenario,
      repeat: index + 1,
      archive: archives.get(scenario.repo) ?? null,
      timeoutMs,
    })),
  ).flat();
}

function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeOutputFile(path, text);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${fileErrorReason(error)}. The results are in the output file.`);
  }
}

function checkDistinct({ scenarios, output, summary, report }: RunOptions): void {
  const paths = [scenarios, output, summary, report].flatMap((path) => (path === undefined ? [] : resolve(path)));
  if (new Set(paths).size < paths.length)
    throw new UserError("--scenarios, --output, --summary and --report must name different files.");
}

/** Returns the exit status. */
export async function runEval(options: RunOptions): Promise<number> {
  checkDistinct(options);
  const { scenarios: file = builtInSuite(), output, repeat = 1, queue } = options;
  const scenarios = readScenarios(file, options).map((scenario) => ({
    ...scenario,
    model: scenario.model ?? options.model,
  }));
  const all = await jobsFor(scenarios, file, repeat, options.limits.timeoutMs ?? undefined);
  const results = new ResultFile(output);
  const known = new Set(results.rows.map((row) => `${row.repeat} ${row.scenario_id}`));
  const waiting = all.filter((job) => !known.has(`${job.repeat} ${job.scenario.id}`));
  if (known.size > 0)
    process.stderr.write(`${output} has ${known.size} results, which are kept. Delete it to start again.\n`);

  const progress = new Progress(waiting.length);
  const signals = new StopSignals();
  const failure = new AbortController();
  const stop = AbortSignal.any([signals.stop, failure.signal]);
  setMaxListeners(0, stop);
  const lane = async (perform: Perform): Promise<void> => {
    for (let job = waiting.shift(); job && !stop.aborted; job = waiting.shift()) {
      const row = await perform(job, stop);
      if (!row) return;
      results.add(row);
      progress.add(row);
      if (!row.passed && options.failFast) failure.abort();
    }
  };
  const runLanes = async (perform: Perform, count: number): Promise<void> => {
    const lanes = Array.from({ length: Math.min(count, waiting.length) }, () => lane(perform));
    await Promise.all(lanes).finally(() => {
      failure.abort();
      return Promise.allSettled(lanes);
    });
  };
  await (queue
    ? withQueue(queue, (perform) => runLanes(perform, options.jobs ?? DEFAULT_QUEUED_JOBS))
    : withAgent(options, (agent, client) => runLanes(performer(agent, client), options.jobs ?? 1)));

  const { rows } = results;
  if (options.summary) save(options.summary, `${JSON.stringify(summarize(rows), null, 2)}\n`);
  if (options.report) save(options.report, /\.html?$/i.test(options.report) ? htmlReport(rows) : markdownReport(rows));
  if (signals.exitStatus !== null) progress.say("Stopped. The same command goes on from here.");
  process.stdout.write(`${headline(rows)}\n`);
  return signals.exitStatus ?? (rows.every(({ passed }) => passed) ? 0 : SCENARIO_FAILED);
}
