import type { AppServerClient } from "@codex/app-server-client";
import { errorMessage, type Infer, lazy, timeoutSignal } from "@codex/protocol";
import * as z from "zod";
import { type Agent, NOTHING_SEEN } from "./agent.ts";
import { failuresOf, type FinishedRun } from "./checks.ts";
import type { Row } from "./results.ts";
import { Scenario } from "./scenario.ts";
import { fillWorkspace, inTempFolder } from "./workspace.ts";

const MAX_REPLY_LENGTH = 10_000;

/** One run of one scenario, with all that it needs. */
export const Job = lazy(() =>
  z.object({
    version: z.literal(1),
    scenario: Scenario(),
    repeat: z.number(),
    /** The scenario's repo, packed, in base64. */
    archive: z.string().nullable(),
    timeoutMs: z.number(),
  }),
);
export type Job = Infer<typeof Job>;

/** Null if the run was stopped, and so says nothing. */
export type Perform = (job: Job, stop: AbortSignal) => Promise<Row | null>;

export function rowOf(
  { scenario, repeat }: Job,
  failures: string[],
  run?: Pick<FinishedRun, "seen" | "elapsedMs">,
): Row {
  const { seen = NOTHING_SEEN, elapsedMs = 0 } = run ?? {};
  return {
    version: 1,
    scenario_id: scenario.id,
    repeat,
    passed: failures.length === 0,
    failures,
    elapsed_ms: elapsedMs,
    tool_invocations: seen.toolCalls?.made ?? 0,
    tool_failures: seen.toolCalls?.failed ?? 0,
    usage: seen.usage,
    cost_usd: seen.costUsd,
    tags: scenario.tags,
    reply: seen.reply.slice(0, MAX_REPLY_LENGTH),
    trajectory: seen.trajectory,
  };
}

/** Performs jobs on this machine, each in a fresh workspace. */
export function performer(agent: Agent, client: AppServerClient): Perform {
  async function perform(job: Job, cwd: string, stop: AbortSignal): Promise<Row | null> {
    const { scenario, archive, timeoutMs } = job;
    await fillWorkspace(cwd, archive === null ? null : Buffer.from(archive, "base64"), scenario.files);
    const timeout = timeoutSignal(timeoutMs);
    const startedAt = Date.now();
    const seen = await agent(scenario, cwd, AbortSignal.any([stop, timeout]));
    if (stop.aborted) return null;
    if (timeout.aborted) seen.error = `It took more than ${timeoutMs / 1000} s.`;
    const run = { scenario, cwd, seen, elapsedMs: Date.now() - startedAt };
    return rowOf(job, await failuresOf(run, client, stop), run);
  }
  return (job, stop) =>
    inTempFolder((cwd) => perform(job, cwd, stop)).catch((error: unknown) =>
      stop.aborted ? null : rowOf(job, [`It could not be run. ${errorMessage(error)}`]),
    );
}
