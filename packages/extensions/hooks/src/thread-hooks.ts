// Fires the hook event for each step of a thread, and applies the hooks' verdict.
import type {
  CallVerdict,
  Participant,
  RequestEnd,
  RequestVerdict,
  ThreadPort,
  ToolUse,
  TurnPort,
  Verdict,
} from "@codex/extension";
import { inputText, newId, type Turn, type UserInput } from "@codex/protocol";
import type { ToolResult } from "@codex/tools";
import { fromClaudeInput } from "./claude-view.ts";
import type { Hook } from "./discover.ts";
import { notifyOfTurn, type TurnTexts } from "./notify.ts";
import { ResultViews } from "./result-views.ts";
import { HookRunner, type HookEvent, type Verdict as HookVerdict } from "./runner.ts";
import { approvalView, toolInput, toolView } from "./tool-view.ts";

/** A hook that never passes would otherwise spend tokens for as long as nobody watches. */
const MAX_CONTINUATIONS = 100;

const START_SOURCES = { start: "startup", clear: "clear", resume: "resume", fork: "fork" };

function blocked(reason: string | undefined): string | undefined {
  return reason && `A hook blocked this: ${reason}`;
}

export class ThreadHooks implements Participant {
  readonly #thread: ThreadPort;
  readonly #runner: HookRunner;
  readonly #runnableHooks: () => Promise<Hook[]>;
  readonly #results = new ResultViews();
  #hasStarted = false;
  #isCompacting = false;
  #continuations = 0;
  /** Set by `continue: false`. The turn then makes no more requests. */
  #stopReason: string | undefined;
  #texts: TurnTexts = { prompts: [], reply: null };
  #request = { kind: "sampling", request_id: "", attempt_number: 0 };

  constructor(thread: ThreadPort, runnableHooks: () => Promise<Hook[]>) {
    this.#thread = thread;
    this.#runner = new HookRunner(thread);
    this.#runnableHooks = runnableHooks;
  }

  async beginTurn(turn: TurnPort): Promise<void> {
    this.#isCompacting = false;
    this.#continuations = 0;
    this.#stopReason = undefined;
    this.#texts = { prompts: [], reply: null };
    this.#request.attempt_number = 0;
    this.#runner.hooks = await this.#runnableHooks();
    this.#runner.noteScripts(turn.cwd);
    if (this.#hasStarted || turn.kind === "shell") return;
    this.#hasStarted = true;
    await (this.#thread.parent ? this.#startAgent(turn) : this.#startSession(START_SOURCES[this.#thread.origin], turn));
  }

  async onMessage(input: UserInput[], turn: TurnPort): Promise<Verdict> {
    if (this.#thread.parent) return {};
    const prompt = inputText(input);
    const { stop, feedback, context } = await this.#runner.fire({
      event: "userPromptSubmit",
      turn,
      fields: { prompt },
    });
    // An interrupt ends the hooks before they have answered.
    const refusal = turn.signal.aborted ? this.onUnseenMessage()?.refusal : blocked(stop ?? feedback);
    if (!refusal) this.#texts.prompts.push(prompt);
    return { refusal, context };
  }

  onUnseenMessage(): Verdict | undefined {
    const canBlock = this.#runner.hooks.some((hook) => hook.eventName === "userPromptSubmit" && !hook.async);
    if (this.#thread.parent || !canBlock) return undefined;
    return { refusal: "The turn ended before its UserPromptSubmit hooks had checked it. Send it again." };
  }

  async beforeRequest(turn: TurnPort): Promise<RequestVerdict> {
    const attempt = this.#request.attempt_number + 1;
    const kind = this.#isCompacting ? "foreground_compaction" : "sampling";
    this.#request = { kind, request_id: attempt === 1 ? newId() : this.#request.request_id, attempt_number: attempt };
    if (this.#stopReason === undefined) {
      const fields = { ...this.#request, thread_id: this.#thread.id };
      const { feedback } = await this.#fire({ event: "preModelRequest", turn, subjects: [kind], fields });
      this.#stopReason ??= feedback;
    }
    const refusal = this.#stopReason && `A hook ended the turn: ${this.#stopReason}`;
    return { refusal, onEnd: (end) => this.#afterRequest(end, turn) };
  }

  async #afterRequest({ status, error, usage }: RequestEnd, turn: TurnPort): Promise<void> {
    const tokens = usage && {
      input_tokens: usage.inputTokens,
      cached_input_tokens: usage.cachedInputTokens,
      output_tokens: usage.outputTokens,
      reasoning_output_tokens: usage.reasoningOutputTokens,
      total_tokens: usage.totalTokens,
    };
    const fields = { ...this.#request, thread_id: this.#thread.id, status, error, token_usage: tokens };
    if (status !== "failed") this.#request.attempt_number = 0;
    if (status !== "aborted")
      await this.#fire({ event: "postModelRequest", turn, subjects: [this.#request.kind], fields });
  }

  async beforeTool(use: ToolUse, turn: TurnPort): Promise<CallVerdict> {
    if (this.#stopReason) return { refusal: blocked(this.#stopReason) };
    if (!this.#runner.hooks.some(({ eventName }) => eventName === "preToolUse")) return {};
    const verdict = await this.#fire({ event: "preToolUse", turn, ...toolView(use, turn.cwd) });
    const { stop, feedback, context, question, allows, updatedInput, updatedClaudeInput } = verdict;
    const input = updatedInput
      ? toolInput(use, updatedInput)
      : updatedClaudeInput && fromClaudeInput(use, updatedClaudeInput);
    const unapplied = input === null ? `It wants this edit instead: ${JSON.stringify(updatedClaudeInput)}` : undefined;
    return {
      refusal: blocked(stop ?? feedback ?? unapplied),
      context,
      input: input ?? undefined,
      ...(allows && { rule: { decision: "allow", origin: "a hook" } }),
      ...(question && { rule: { decision: "ask", origin: `a hook said "${question}"` } }),
    };
  }

  async beforeApproval(use: ToolUse, turn: TurnPort): Promise<{ refusal: string | null } | undefined> {
    const { stop, feedback, allows } = await this.#fire({
      event: "permissionRequest",
      turn,
      ...approvalView(use, turn.cwd),
    });
    const refusal = blocked(stop ?? feedback);
    if (refusal) return { refusal };
    return allows ? { refusal: null } : undefined;
  }

  async afterTool(use: ToolUse, result: ToolResult, turn: TurnPort): Promise<Verdict | undefined> {
    const view = this.#results.view(use, result, turn.cwd);
    if (!view || turn.signal.aborted) return undefined;
    const { stop, feedback, context } = await this.#fire({ event: "postToolUse", turn, ...view });
    const objection = stop ?? feedback;
    return { refusal: objection && `The call ran, and a hook answered in place of its result: ${objection}`, context };
  }

  async onCompaction(moment: "before" | "after", trigger: "manual" | "auto", turn: TurnPort): Promise<void> {
    this.#isCompacting = moment === "before";
    const event = moment === "before" ? "preCompact" : "postCompact";
    await this.#fire({ event, turn, subjects: [trigger], fields: { trigger } });
    if (moment === "after" && !this.#thread.parent) await this.#startSession("compact", turn);
  }

  async beforeStop(lastReply: string, turn: TurnPort): Promise<string | undefined> {
    this.#texts.reply = lastReply || null;
    if (turn.kind !== "chat") return undefined;
    const fields = { stop_hook_active: this.#continuations > 0, last_assistant_message: this.#texts.reply };
    const { feedback } = await this.#fire(
      this.#thread.parent
        ? this.#aboutAgent("subagentStop", turn, { ...fields, agent_transcript_path: this.#thread.rolloutPath })
        : { event: "stop", turn, fields },
    );
    if (this.#stopReason || !feedback) return undefined;
    if (++this.#continuations <= MAX_CONTINUATIONS) return feedback;
    this.#thread.warn(
      `Stop hooks have sent the agent back ${MAX_CONTINUATIONS} times, so the turn ends. A hook should pass when stop_hook_active is true.`,
    );
    return undefined;
  }

  async endTurn(turn: TurnPort, { status }: Turn): Promise<void> {
    if (this.#thread.parent) return;
    if (status === "interrupted") await this.#runner.fire({ event: "interrupt", turn });
    if (status === "completed" && turn.kind === "chat") await notifyOfTurn(this.#thread, turn, this.#texts);
  }

  async close(): Promise<void> {
    await this.#runner.stopAll();
    if (!this.#hasStarted || this.#thread.parent) return;
    await this.#runner.fire({ event: "sessionEnd", turn: null, subjects: ["other"], fields: { reason: "other" } });
  }

  async #startSession(source: string, turn: TurnPort): Promise<void> {
    const { context } = await this.#fire({ event: "sessionStart", turn, subjects: [source], fields: { source } });
    if (context) this.#thread.note(context);
  }

  async #startAgent(turn: TurnPort): Promise<void> {
    const { context } = await this.#fire(this.#aboutAgent("subagentStart", turn));
    if (context) this.#thread.note(context);
  }

  #aboutAgent(
    event: "subagentStart" | "subagentStop",
    turn: TurnPort,
    fields: Record<string, unknown> = {},
  ): HookEvent {
    const role = this.#thread.parent?.role ?? "default";
    return { event, turn, subjects: [role], fields: { ...fields, agent_id: this.#thread.id, agent_type: role } };
  }

  async #fire(hookEvent: HookEvent): Promise<HookVerdict> {
    const verdict = await this.#runner.fire(hookEvent);
    this.#stopReason ??= verdict.stop;
    return verdict;
  }
}
