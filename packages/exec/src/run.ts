import { resolve } from "node:path";
import { AppServerClient, launchWarnings, runTurn, StopSignals, widenedSandbox } from "@codex/app-server-client";
import { type Notification, type ReviewTarget, textInput, type Turn, UserError, type UserInput } from "@codex/protocol";
import { checkWritable, readOutputSchema, writeLastMessage } from "./files.ts";
import { openThread } from "./open-thread.ts";
import type { ExecOptions } from "./options.ts";
import { HumanOutput } from "./output/human.ts";
import { JsonOutput } from "./output/json.ts";
import { finalMessage, type Output } from "./output/output.ts";
import { readPrompt } from "./prompt.ts";

interface Job {
  input: UserInput[];
  outputSchema?: Record<string, unknown>;
  review?: ReviewTarget;
}

async function readJob(options: ExecOptions): Promise<Job> {
  const outputSchema = options.outputSchemaFile === undefined ? undefined : readOutputSchema(options.outputSchemaFile);
  if (options.lastMessageFile !== undefined) checkWritable(options.lastMessageFile);
  if (typeof options.review === "object") return { input: [], review: options.review };
  const prompt = await readPrompt(options.prompt, options.thread?.action === "resume" || options.review === "prompt");
  if (options.review && prompt.trim() !== "") return { input: [], review: { type: "custom", instructions: prompt } };
  const images = options.images.map((path): UserInput => ({ type: "localImage", path: resolve(path) }));
  if (prompt.trim() !== "") return { input: [...images, textInput(prompt)], outputSchema };
  if (options.thread?.action === "fork" && images.length === 0) return { input: [] };
  throw new UserError(
    'There is no prompt. Give one as an argument, as in codex exec "explain this project", or on standard input.',
  );
}

async function createOutput(client: AppServerClient, options: ExecOptions): Promise<Output> {
  if (options.json) return new JsonOutput();
  const { config } = await client.request("config/read", { cwd: options.cwd });
  const showsReasoning = config.hide_agent_reasoning !== true;
  return new HumanOutput({
    color: options.color,
    showsReasoning,
    showsRawReasoning: config.show_raw_agent_reasoning === true,
  });
}

/** A prompt that is `/NAME` of a saved one becomes its text. */
async function withSavedPrompt(client: AppServerClient, part: UserInput, cwd: string): Promise<UserInput> {
  if (part.type !== "text" || !part.text.startsWith("/")) return part;
  const { text } = await client.request("prompts/expand", { cwd, text: part.text });
  return text === null ? part : textInput(text);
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
  for (const notification of early) output.notify(notification);
  if (job.input.length === 0 && !job.review) return null;

  const threadId = opened.thread.id;
  const stopListening = client.onNotification((notification) => output.notify(notification));
  const { review: target, ...message } = job;
  const start = (): Promise<{ turn: Turn }> =>
    target
      ? client.request("review/start", { threadId, target, limits: options.limits })
      : client.request("turn/start", {
          threadId,
          ...message,
          limits: options.limits,
          sandboxPolicy: widenedSandbox(opened, options),
        });
  const turn = await runTurn(client, threadId, start, stop);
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
    const turn = await perform(client, { ...job, input }, options, signals.stop);
    if (!turn) return 0;
    if (turn.status !== "completed") return signals.exitStatus ?? 1;
    if (options.lastMessageFile !== undefined) writeLastMessage(options.lastMessageFile, finalMessage(turn) ?? "");
    return 0;
  } finally {
    await client.close();
  }
}
