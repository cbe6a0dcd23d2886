import { AppServerClient, launchWarnings, runTurn, StopSignals, withSavedPrompt } from "@codex/app-server-client";
import { finalMessage, type Notification, type Turn } from "@codex/protocol";
import { writeLastMessage } from "./files.ts";
import { type Job, readJob, startJob, withGoalThread } from "./job.ts";
import { openThread } from "./open-thread.ts";
import type { ExecOptions } from "./options.ts";
import { HumanOutput } from "./output/human.ts";
import { JsonOutput } from "./output/json.ts";
import type { Output } from "./output/output.ts";
import { followPorts } from "./ports.ts";

async function createOutput(client: AppServerClient, options: ExecOptions): Promise<Output> {
  if (options.json) return new JsonOutput();
  const { config } = await client.request("config/read", { cwd: options.cwd, includeOrigins: false });
  const showsReasoning = config.hide_agent_reasoning !== true;
  return new HumanOutput({
    color: options.color,
    showsReasoning,
    showsRawReasoning: config.show_raw_agent_reasoning === true,
  });
}

/** Null where there was only a thread to fork. */
async function perform(
  client: AppServerClient,
  job: Job,
  options: ExecOptions,
  stop: AbortSignal,
): Promise<Turn | null> {
  // What is said while the thread opens waits, because the output has to begin with the thread.
  const early: Notification[] = [];
  const stopHolding = client.onNotification((notification) => early.push(notification));
  const opened = await openThread(client, options);
  const output = await createOutput(client, options);
  stopHolding();
  output.opened(opened);
  for (const warning of launchWarnings(opened, options)) output.warn(warning);
  if (opened.collaborationMode?.mode === "plan" && !options.review)
    output.warn("This thread is in plan mode, so it only reads. Leave that mode with /plan in codex resume.");
  for (const notification of early) output.notify(notification);
  if (job.input.length === 0 && !job.review && !options.goal) return null;

  const threadId = opened.thread.id;
  const stopListening = client.onNotification((notification) => {
    // A server that others use tells of their threads too.
    const about = "threadId" in notification.params ? notification.params.threadId : null;
    if ((about ?? threadId) !== threadId) return;
    output.notify(notification);
    if (notification.method === "thread/ports/changed")
      followPorts(notification.params, options.forwardedPorts ?? [], client, (line) => output.say(line));
  });
  const turn = await runTurn(client, threadId, () => startJob(client, job, opened, options), stop);
  stopListening();
  // A program that reads the last event may go on at once, so by then all is stored and the thread is free.
  await client.close();
  output.ended(turn);
  return turn;
}

/** Runs `codex exec`, and returns its exit status. Throws a `UserError` or `RpcError` if the turn cannot start. */
export async function runExec(options: ExecOptions): Promise<number> {
  const job = await readJob(options);
  const signals = new StopSignals();
  const capabilities = { protocolExtensions: true, optOutNotificationMethods: ["turn/diff/updated"] };
  const client = await AppServerClient.connect(options.server, { name: "codex_exec", capabilities });
  try {
    const input = await Promise.all(job.input.map((part) => withSavedPrompt(client, part, options.cwd)));
    const turn = await perform(client, { ...job, input }, await withGoalThread(client, options), signals.stop);
    if (!turn) return 0;
    if (turn.status !== "completed") return signals.exitStatus ?? 1;
    if (options.lastMessageFile !== undefined) writeLastMessage(options.lastMessageFile, finalMessage(turn) ?? "");
    return 0;
  } finally {
    await client.close();
  }
}
