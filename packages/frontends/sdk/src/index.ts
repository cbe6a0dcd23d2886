import { resolve } from "node:path";
import { AppServerClient, inProcess } from "@codex/app-server-client";
import type { Notification, ThreadOptions as ServerOptions } from "@codex/protocol";
import type { StartCodex, Thread, ThreadOptions } from "./api.ts";
import { refuseUnknown, THREAD_OPTIONS } from "./options.ts";
import { respond } from "./responders.ts";
import { SdkThread } from "./thread.ts";

function serverOptions(options: ThreadOptions): ServerOptions {
  const { workspace, model, sandbox, approvalPolicy, instructions, ephemeral, tools, onToolCall } = options;
  return {
    cwd: workspace === undefined ? undefined : resolve(workspace),
    model,
    sandbox,
    approvalPolicy,
    ephemeral,
    developerInstructions: instructions,
    config: onToolCall ? { ...options.config, "features.client_reviews_calls": true } : options.config,
    dynamicTools: tools?.map(({ name, description, parameters: inputSchema = {} }) => ({
      type: "function",
      name,
      description,
      inputSchema,
    })),
  };
}

export const startCodex: StartCodex = async ({ home, env = process.env, ...defaults } = {}) => {
  refuseUnknown(defaults, ["home", "env", ...THREAD_OPTIONS]);
  const server = inProcess({
    source: "appServer",
    env: home === undefined ? env : { ...env, CODEX_HOME: resolve(home) },
  });
  const client = await AppServerClient.connect(server, { name: "codex_sdk", optOut: ["turn/diff/updated"] });
  const threads = new Map<string, SdkThread>();
  /** What was said about no thread, or about one whose opening has not returned yet. */
  const unclaimed: Notification[] = [];
  respond(client, threads);
  client.onNotification((notification) => {
    const thread = "threadId" in notification.params ? threads.get(notification.params.threadId ?? "") : undefined;
    if (thread) thread.receive(notification);
    else if (notification.method === "warning" || notification.method === "configWarning") unclaimed.push(notification);
  });

  async function open(threadId: string | null, own: ThreadOptions = {}): Promise<Thread> {
    refuseUnknown(own, THREAD_OPTIONS);
    const options = { ...defaults, ...own };
    const params = serverOptions(options);
    const { thread: opened } = await (threadId === null
      ? client.request("thread/start", params)
      : client.request("thread/resume", { ...params, threadId, excludeTurns: true }));
    const thread = new SdkThread(client, opened.id, options);
    threads.set(thread.id, thread);
    for (const notification of unclaimed.splice(0)) thread.receive(notification);
    return thread;
  }

  return {
    startThread: (options) => open(null, options),
    resumeThread: (id, options) => open(id, options),
    async close() {
      for (const thread of threads.values()) thread.cancel();
      await client.close();
    },
  };
};
