import {
  type AppServerClient,
  findThreadId,
  prepareFolder,
  threadOptions,
  worktreeOptions,
} from "@codex/app-server-client";
import { type OpenedThread, type ThreadOptions, UserError } from "@codex/protocol";
import { newWorktreeNotices, titleFrom } from "@codex/ui-model";
import type { ExecOptions } from "./options.ts";

/** Outside a repository nothing can bring a changed file back, so the user has to ask for it. */
async function checkRepository(client: AppServerClient, { cwd, trust }: ExecOptions): Promise<void> {
  const project = await client.request("workspace/read", { cwd });
  if (project.isRepository || project.trust === "trusted" || trust) return;
  throw new UserError(`${cwd} is not in a Git repository. Add --skip-git-repo-check to work there anyway.`);
}

/** A stored thread goes on with the configured model and effort, as a new one would. It keeps its own where none is configured. */
async function configuredModel(
  client: AppServerClient,
  threadId: string,
  options: ExecOptions,
): Promise<ThreadOptions> {
  if (options.modelProvider) return {};
  const { config } = await client.request("config/read", { cwd: options.cwd, includeOrigins: false });
  const model = options.model ?? (typeof config.model === "string" ? config.model : undefined);
  const effort = config.model_reasoning_effort;
  const chosen = { model, config: typeof effort === "string" ? { model_reasoning_effort: effort } : undefined };
  if (typeof config.model_provider === "string") return { ...chosen, modelProvider: config.model_provider };
  const { thread } = await client.request("thread/read", { threadId });
  return thread.modelProvider === "openai" ? chosen : {};
}

export async function openThread(
  client: AppServerClient,
  options: ExecOptions,
  warn: (message: string) => void,
): Promise<OpenedThread> {
  if (!options.skipGitRepoCheck) await checkRepository(client, options);
  const choice = options.thread;
  const threadId = choice && (await findThreadId(client, choice, options.cwd));
  const cwd = await prepareFolder(client, options, async (from) => {
    const request = { cwd: from, title: titleFrom(options.prompt ?? ""), ...worktreeOptions(options) };
    const created = await client.request("workspace/worktree/create", request);
    for (const { level, message } of newWorktreeNotices(created)) if (level === "warning") warn(message);
    return created.cwd;
  });
  const sandbox = options.review ? "read-only" : options.sandbox;
  const settings = { ...threadOptions(options, cwd), sandbox, unattended: true };
  if (!choice || !threadId) return client.request("thread/start", settings);
  const model = await configuredModel(client, threadId, options);
  return client.request(`thread/${choice.action}`, { ...settings, ...model, threadId, excludeTurns: true });
}
