// What a run is to do, and the request that starts it.
import { type AppServerClient, launchImages } from "@codex/app-server-client";
import {
  inputText,
  type OpenedThread,
  type ReviewTarget,
  textInput,
  type Turn,
  UserError,
  type UserInput,
} from "@codex/protocol";
import { checkWritable, readOutputSchema } from "./files.ts";
import type { ExecOptions } from "./options.ts";
import { readPrompt } from "./prompt.ts";

export interface Job {
  input: UserInput[];
  outputSchema?: Record<string, unknown>;
  review?: ReviewTarget;
}

export async function readJob(options: ExecOptions): Promise<Job> {
  const outputSchema = options.outputSchemaFile === undefined ? undefined : readOutputSchema(options.outputSchemaFile);
  if (options.lastMessageFile !== undefined) checkWritable(options.lastMessageFile);
  if (typeof options.review === "object") return { input: [], review: options.review };
  const images = launchImages(options);
  if ((options.goal ?? options.team) && (outputSchema || images.length > 0))
    throw new UserError("A goal or a team takes no --image and no --output-schema.");
  if (options.goal && "id" in options.goal) return { input: [] };
  const prompt = await readPrompt(options.prompt, options.thread?.action === "resume" || options.review === "prompt");
  if (options.review && prompt.trim() !== "") return { input: [], review: { type: "custom", instructions: prompt } };
  if (prompt.trim() !== "") return { input: [...images, textInput(prompt)], outputSchema };
  if (options.thread?.action === "fork" && images.length === 0) return { input: [] };
  throw new UserError(
    'There is no prompt. Give one as an argument, as in codex exec "explain this project", or on standard input.',
  );
}

/** A stored goal goes on in its own thread and folder. */
export async function withGoalThread(client: AppServerClient, options: ExecOptions): Promise<ExecOptions> {
  if (!options.goal || !("id" in options.goal)) return options;
  const { threadId: reference, cwd } = (await client.request("goal/read", options.goal)).goal;
  return { ...options, cwd, skipGitRepoCheck: true, thread: { action: "resume", reference, anyFolder: true } };
}

export function startJob(
  client: AppServerClient,
  { review, ...message }: Job,
  opened: OpenedThread,
  options: ExecOptions,
): Promise<{ turn: Turn }> {
  const { limits, goal, team } = options;
  const threadId = opened.thread.id;
  const needsFindings = (options.reviewFormat ?? options.failOn) !== undefined || undefined;
  if (review) return client.request("review/start", { threadId, target: review, limits, needsFindings });
  const common = { threadId, limits };
  if (goal && "id" in goal) return client.request("goal/resume", { ...common, ...goal });
  if (goal) return client.request("goal/start", { ...common, ...goal, goal: inputText(message.input) });
  if (team) return client.request("team/start", { ...common, goal: inputText(message.input) });
  return client.request("turn/start", { ...common, ...message });
}
