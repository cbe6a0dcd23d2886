import { resolve } from "node:path";
import { type AppServerClient, runTurn, threadOptions } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import { finalMessage, type Notification, textInput, type ThreadOptions, type Turn, UserError } from "@codex/protocol";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { titleLine } from "@codex/ui-model";
import { onApproval } from "../approvals.ts";
import { type BridgeOptions, warningIn } from "../bridge.ts";
import type { Caller } from "./caller.ts";
import { checkFlagLimits } from "./flag-limits.ts";
import { chosenOptions, type StartArguments } from "./tools.ts";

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
  readonly #running = new Map<string, { caller: Caller; result: Promise<CallToolResult> }>();

  constructor(client: AppServerClient, options: BridgeOptions) {
    this.#client = client;
    this.#options = options;
    onApproval(client, async (approval) => this.#running.get(approval.threadId)?.caller.approve(approval) ?? "decline");
    client.onNotification((notification) => {
      const warning = warningIn(notification);
      if (warning !== null) process.stderr.write(`warning: ${plainText(warning)}\n`);
    });
  }

  async start(given: StartArguments, caller: Caller): Promise<CallToolResult> {
    const cwd = resolve(this.#options.cwd, given.cwd ?? "");
    checkFlagLimits(given, cwd, this.#options);
    const options = chosenOptions(given, threadOptions(this.#options, cwd));
    const { thread } = await this.#client.request("thread/start", options);
    this.#startedWith.set(thread.id, options);
    return this.#holding(thread.id, caller, () => this.#converse(thread.id, given.prompt, caller));
  }

  reply(givenId: string | undefined, prompt: string, caller: Caller): Promise<CallToolResult> {
    if (givenId === undefined) throw new UserError("Give the threadId from the result of an earlier call.");
    const threadId = givenId.toLowerCase();
    const options = this.#startedWith.get(threadId) ?? { ...threadOptions(this.#options, ""), cwd: null };
    return this.#holding(threadId, caller, async () => {
      await this.#client.request("thread/resume", { ...options, threadId, excludeTurns: true });
      return this.#converse(threadId, prompt, caller);
    });
  }

  async #holding(threadId: string, caller: Caller, work: () => Promise<CallToolResult>): Promise<CallToolResult> {
    // A client that gives up on a question cannot say so.
    const earlier = this.#running.get(threadId);
    if (earlier?.caller.abandon()) await earlier.result.catch(() => {});
    if (this.#running.has(threadId))
      throw new UserError(`Thread ${threadId} is busy. Wait for its call, or cancel that.`);
    const result = work().finally(() => {
      this.#running.delete(threadId);
      // It fails for a thread that never opened.
      this.#client.request("thread/unsubscribe", { threadId }).catch(() => {});
    });
    this.#running.set(threadId, { caller, result });
    return result;
  }

  async #converse(threadId: string, prompt: string, caller: Caller): Promise<CallToolResult> {
    const stopReporting = this.#client.onNotification((notification) => {
      const { params } = notification;
      const message = "threadId" in params && params.threadId === threadId ? progressIn(notification) : null;
      if (message !== null) caller.report(message);
    });
    const start = (): Promise<{ turn: Turn }> =>
      this.#client.request("turn/start", { threadId, input: [textInput(prompt)] });
    return resultOf(threadId, await runTurn(this.#client, threadId, start, caller.signal).finally(stopReporting));
  }
}
