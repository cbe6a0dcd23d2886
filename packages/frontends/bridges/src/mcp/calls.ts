import { resolve } from "node:path";
import { type AppServerClient, runTurn, threadOptions } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import { finalMessage, type Notification, textInput, type ThreadOptions, type Turn, UserError } from "@codex/protocol";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult, ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js";
import { titleLine } from "@codex/ui-model";
import { type BridgeOptions, warningIn } from "../bridge.ts";
import { chosenOptions, type StartArguments } from "./tools.ts";

type CallContext = RequestHandlerExtra<ServerRequest, ServerNotification>;

function progressIn(notification: Notification): string | null {
  const { method, params } = notification;
  if (method === "turn/started") return `Working in thread ${params.threadId}`;
  if (method === "item/started") return titleLine(params.item);
  if (method === "item/completed" && params.item.type === "agentMessage") return params.item.text;
  return warningIn(notification);
}

function resultOf(threadId: string, { status, error, items }: Turn): CallToolResult {
  const lastMessage = finalMessage({ items }) ?? "";
  const text = status === "completed" ? lastMessage : (error?.message ?? "The turn was interrupted.");
  return {
    // Many clients show a model only `content`, and it needs the id to reply.
    content: [text, `threadId: ${threadId}`].map((each) => ({ type: "text", text: each })),
    structuredContent: { threadId, content: text },
    isError: status !== "completed",
  };
}

/** Carries out calls of the two tools. What they throw, the SDK gives back as a failed result. */
export class AgentCalls {
  readonly #client: AppServerClient;
  readonly #options: BridgeOptions;
  /** A thread leaves memory between calls, and has to come back as it was started. */
  readonly #startedWith = new Map<string, ThreadOptions>();
  readonly #busy = new Set<string>();

  constructor(client: AppServerClient, options: BridgeOptions) {
    this.#client = client;
    this.#options = options;
    client.onNotification((notification) => {
      const warning = warningIn(notification);
      if (warning !== null) process.stderr.write(`warning: ${plainText(warning)}\n`);
    });
  }

  async start(given: StartArguments, context: CallContext): Promise<CallToolResult> {
    const options = chosenOptions(given, threadOptions(this.#options, resolve(this.#options.cwd, given.cwd ?? "")));
    const { thread } = await this.#client.request("thread/start", options);
    this.#startedWith.set(thread.id, options);
    return this.#holding(thread.id, () => this.#converse(thread.id, given.prompt, context));
  }

  reply(givenId: string | undefined, prompt: string, context: CallContext): Promise<CallToolResult> {
    if (givenId === undefined) throw new UserError("Give the threadId from the result of an earlier call.");
    const threadId = givenId.toLowerCase();
    const options = this.#startedWith.get(threadId) ?? { ...threadOptions(this.#options, ""), cwd: null };
    return this.#holding(threadId, async () => {
      await this.#client.request("thread/resume", { ...options, threadId, excludeTurns: true });
      return this.#converse(threadId, prompt, context);
    });
  }

  async #holding(threadId: string, work: () => Promise<CallToolResult>): Promise<CallToolResult> {
    if (this.#busy.has(threadId)) throw new UserError(`Thread ${threadId} is busy. Wait for its call, or cancel that.`);
    this.#busy.add(threadId);
    try {
      return await work();
    } finally {
      this.#busy.delete(threadId);
      // It fails for a thread that never opened.
      this.#client.request("thread/unsubscribe", { threadId }).catch(() => {});
    }
  }

  async #converse(threadId: string, prompt: string, context: CallContext): Promise<CallToolResult> {
    const { _meta: meta, signal, sendNotification } = context;
    const progressToken = meta?.progressToken;
    let progress = 0;
    const stopReporting = this.#client.onNotification((notification) => {
      const { params } = notification;
      const message = "threadId" in params && params.threadId === threadId ? progressIn(notification) : null;
      if (message === null || progressToken === undefined) return;
      void sendNotification({
        method: "notifications/progress",
        params: { progressToken, progress: ++progress, message },
      }).catch(() => {});
    });
    const start = (): Promise<{ turn: Turn }> =>
      this.#client.request("turn/start", { threadId, input: [textInput(prompt)] });
    return resultOf(threadId, await runTurn(this.#client, threadId, start, signal).finally(stopReporting));
  }
}
