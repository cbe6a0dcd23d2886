import { AppServerClient, runTurn, StopSignals } from "@codex/app-server-client";
import { launchWarnings, withSavedPrompt } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import {
  finalMessage,
  type Notification,
  type OpenedThread,
  type Refusal,
  unlessAborted,
  UserError,
} from "@codex/protocol";
import { Deadline } from "./deadline.ts";
import { writeLastMessage } from "./files.ts";
import { applyGates } from "./gates.ts";
import { type Job, readJob, startJob, withGoalThread } from "./job.ts";
import { openThread } from "./open-thread.ts";
import type { ExecOptions } from "./options.ts";
import { HumanOutput } from "./output/human.ts";
import { JsonOutput } from "./output/json.ts";
import type { Output } from "./output/output.ts";
import { followPorts } from "./ports.ts";
import { type ReviewReport, reviewReport } from "./review/report.ts";

async function createOutput(client: AppServerClient, options: ExecOptions): Promise<Output> {
  if (options.json) return new JsonOutput();
  const { config } = await client.request("config/read", { cwd: options.cwd, includeOrigins: false });
  const showsReasoning = config.hide_agent_reasoning !== true;
  return new HumanOutput({
    color: options.color,
    reviewFormat: options.reviewFormat,
    showsReasoning,
    showsRawReasoning: config.show_raw_agent_reasoning === true,
  });
}

interface Run {
  job: Job;
  options: ExecOptions;
  opened: OpenedThread;
  output: Output;
  /** What the server said while the thread opened. */
  early: Notification[];
}

async function prepare(client: AppServerClient, job: Job, given: ExecOptions): Promise<Run> {
  const input = await Promise.all(job.input.map((part) => withSavedPrompt(client, part, given.cwd)));
  const options = await withGoalThread(client, given);
  // What is said while the thread opens waits, because the output has to begin with the thread.
  const early: Notification[] = [];
  const stopHolding = client.onNotification((notification) => early.push(notification));
  const opened = await openThread(client, options, (message) =>
    early.push({ method: "configWarning", params: { summary: message, details: null } }),
  );
  const output = await createOutput(client, options);
  stopHolding();
  return { job: { ...job, input }, options, opened, output, early };
}

/** The exit status, or null if the turn did not complete. */
async function perform(
  client: AppServerClient,
  run: Run,
  deadline: Deadline,
  stop: AbortSignal,
): Promise<number | null> {
  const { job, options, opened, output, early } = run;
  output.opened(opened);
  for (const warning of launchWarnings(opened, options)) output.warn(warning);
  if (opened.collaborationMode?.mode === "plan" && !options.review)
    output.warn("This thread is in plan mode, so it only reads. Leave that mode with /plan in codex resume.");
  if (options.goal && opened.sandbox.type === "readOnly" && options.sandbox === undefined)
    output.warn("The sandbox is read-only, so this goal can change no file. Add --sandbox workspace-write.");
  for (const notification of early) output.notify(notification);
  if (job.input.length === 0 && !job.review && !options.goal) return 0;

  const threadId = opened.thread.id;
  const { cwd } = opened;
  const root = job.review ? (await client.request("workspace/read", { cwd })).root : cwd;
  const refusals: Refusal[] = [];
  const reviews: ReviewReport[] = [];
  const stopListening = client.onNotification((notification) => {
    // A server that others use tells of their threads too.
    const about = "threadId" in notification.params ? notification.params.threadId : null;
    if ((about ?? threadId) !== threadId) return;
    output.notify(notification);
    if (notification.method === "thread/action/refused") refusals.push(notification.params);
    const item = notification.method === "item/completed" ? notification.params.item : null;
    if (item?.type === "exitedReviewMode" && item.output) reviews.push(reviewReport(item.output, { cwd, root }));
    if (notification.method === "thread/ports/changed")
      followPorts(notification.params, options.forwardedPorts ?? [], client, (line) => output.say(line));
  });
  const limited = { ...options, limits: deadline.turnLimits };
  const turn = await runTurn(client, threadId, () => startJob(client, job, opened, limited), stop);
  stopListening();
  // A program that reads the last event may go on at once, so by then all is stored and the thread is free.
  await client.close();
  const review = reviews.at(-1) ?? null;
  if (turn.status === "completed" && !review && (options.reviewFormat ?? options.failOn) !== undefined)
    throw new UserError("The server gave no findings as data. Update it, or leave out --format and --fail-on.");
  output.ended(turn, review);
  if (turn.status !== "completed") return null;
  if (options.lastMessageFile !== undefined) writeLastMessage(options.lastMessageFile, finalMessage(turn) ?? "");
  return applyGates({ cwd, refusals, review }, options, (line) => process.stderr.write(`${plainText(line)}\n`));
}

/** Runs `codex exec`, and returns its exit status. Throws a `UserError` or `RpcError` if the turn cannot start. */
export async function runExec(options: ExecOptions): Promise<number> {
  const deadline = new Deadline(options.limits);
  const job = await deadline.race(readJob(options));
  const signals = new StopSignals();
  const capabilities = { protocolExtensions: true, optOutNotificationMethods: ["turn/diff/updated"] };
  let isStuck = false;
  const startUp = <T>(step: Promise<T>): Promise<T> => {
    isStuck = true;
    const settled = step.finally(() => (isStuck = false));
    return deadline.race(unlessAborted(settled, signals.stop));
  };
  let client: AppServerClient | undefined;
  try {
    client = await startUp(AppServerClient.connect(options.server, { name: "codex_exec", capabilities }));
    const run = await startUp(prepare(client, job, options));
    return (await perform(client, run, deadline, signals.stop)) ?? signals.exitStatus ?? 1;
  } catch (error) {
    if (signals.exitStatus === null) throw error;
    return signals.exitStatus;
  } finally {
    // Closing waits for the request that is stuck. There is no turn to store, and the exit ends what was started.
    if (!isStuck) await client?.close();
  }
}
