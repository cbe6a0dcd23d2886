import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { matchesInTime, planLaunch } from "@codex/config";
import type { ThreadPort, TurnPort } from "@codex/extension";
import { shellArgv } from "@codex/host";
import { awakeMs, errorMessage, type HookEventName, type HookRunSummary, toSeconds } from "@codex/protocol";
import { type ProgramAnswer, runWithInput } from "@codex/tools";
import { type Answer, confinedAnswer, failure, readAnswer, summaryOf } from "./answer.ts";
import { type Hook, hookVariables } from "./discover.ts";
import { EVENTS, titleOf } from "./events.ts";
import { placeHook } from "./placement.ts";

const ASYNC_GRACE_MS = 3000;

export interface HookEvent {
  event: HookEventName;
  turn: TurnPort | null;
  /** A hook runs if its matcher fits one of these. */
  subjects?: string[];
  /** The event's own part of the input. */
  fields?: Record<string, unknown>;
  /** In place of those two, for a hook that was written for Claude Code. It runs once for each that it matches. */
  forClaude?: { subjects: string[]; fields: Record<string, unknown> }[];
}

/** The combined answers of all hooks to one event. */
export type Verdict = Omit<Answer, "warning" | "error">;

function combine(answers: Answer[]): Verdict {
  const all = (kind: "stop" | "feedback" | "context" | "question"): string | undefined =>
    answers.flatMap((answer) => answer[kind] ?? []).join("\n\n") || undefined;
  return {
    stop: all("stop"),
    feedback: all("feedback"),
    context: all("context"),
    question: all("question"),
    allows: answers.some(({ allows }) => allows),
    updatedClaudeInput: answers.findLast(({ updatedClaudeInput }) => updatedClaudeInput)?.updatedClaudeInput,
    updatedInput: answers.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
  };
}

/** Runs one thread's hooks, and owns their processes. */
export class HookRunner {
  /** Those that may run. */
  hooks: Hook[] = [];
  readonly #thread: ThreadPort;
  /** Each with the error that says so. */
  readonly #slowMatchers = new Map<RegExp, unknown>();
  readonly #closing = new AbortController();
  readonly #background = new Set<Promise<void>>();
  #leftovers: ProgramAnswer["process"][] = [];
  #runCount = 0;

  constructor(thread: ThreadPort) {
    this.#thread = thread;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Runs the matching hooks in parallel, and waits for all but the async ones. */
  async fire(hookEvent: HookEvent): Promise<Verdict> {
    const { event, forClaude } = hookEvent;
    const claudeEvents = forClaude?.map((view) => ({ ...hookEvent, ...view })) ?? [hookEvent];
    const answers = this.hooks
      .filter((hook) => hook.eventName === event)
      .map((hook) => this.#runEach(hook, hook.isForClaude ? claudeEvents : [hookEvent]));
    return combine((await Promise.all(answers)).flat());
  }

  /** One after another, since a patch may have many files. The hook allows the call only if it allows each part. */
  async #runEach(hook: Hook, events: HookEvent[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const hookEvent of events.filter(({ subjects = [""] }) => this.#matches(hook, subjects))) {
      if (hook.async) this.#runInBackground(hook, hookEvent);
      else answers.push(await this.#run(hook, hookEvent));
    }
    const allows = answers.length === events.length && answers.every((answer) => answer.allows);
    return answers.map((answer) => ({ ...answer, allows }));
  }

  /** Records the scripts of the hooks and of `notify` as they are before the turn, which may restore them later. */
  noteScripts(cwd: string): void {
    const { loaded, commands } = this.#thread;
    const place = { env: process.env, cwd, codexHome: commands.codexHome };
    for (const hook of this.hooks) planLaunch(hook.command, { ...place, own: hookVariables(hook, loaded, cwd) });
    if (loaded.config.notify) planLaunch(loaded.config.notify, place);
  }

  /** Ends what is running, and what hooks left behind. Hooks that are fired afterwards still run. */
  async stopAll(): Promise<void> {
    if (this.#background.size > 0)
      await Promise.race([Promise.all(this.#background), sleep(ASYNC_GRACE_MS, null, { ref: false })]);
    this.#closing.abort();
    await Promise.all(this.#background);
    await Promise.all(this.#leftovers.filter((each) => each.hasLeftovers()).map((each) => each.stop()));
  }

  /** A matcher that takes too long counts as a match, so that the hook's run fails with the reason. */
  #matches({ pattern }: Hook, subjects: string[]): boolean {
    if (this.#slowMatchers.has(pattern)) return true;
    try {
      return subjects.some((each) => matchesInTime(pattern, each));
    } catch (error) {
      this.#slowMatchers.set(pattern, error);
      return true;
    }
  }

  #runInBackground(hook: Hook, hookEvent: HookEvent): void {
    const running = this.#run(hook, hookEvent).then(({ context }) => {
      this.#background.delete(running);
      if (context && !this.#closing.signal.aborted) this.#thread.note(context);
    });
    this.#background.add(running);
  }

  async #run(hook: Hook, hookEvent: HookEvent): Promise<Answer> {
    const { eventName, handlerType, statusMessage, sourcePath, source, displayOrder } = hook;
    const startedAtMs = awakeMs();
    const place = { threadId: this.#thread.id, turnId: hookEvent.turn?.id ?? null };
    const run: HookRunSummary = {
      id: `${hook.key}:${this.#runCount++}`,
      eventName,
      handlerType,
      statusMessage,
      sourcePath,
      source,
      displayOrder,
      executionMode: hook.async ? "async" : "sync",
      scope: eventName.startsWith("session") ? "thread" : "turn",
      status: "running",
      startedAt: toSeconds(Date.now()),
      completedAt: null,
      durationMs: null,
      entries: [],
    };
    this.#thread.notify("hook/started", { ...place, run });
    const answer = await this.#execute(hook, hookEvent).catch((error: unknown) => failure(hook, errorMessage(error)));
    const times = { completedAt: toSeconds(Date.now()), durationMs: Math.round(awakeMs() - startedAtMs) };
    this.#thread.notify("hook/completed", { ...place, run: { ...run, ...times, ...summaryOf(answer) } });
    return answer;
  }

  async #execute(hook: Hook, { event, turn, fields }: HookEvent): Promise<Answer> {
    if (this.#slowMatchers.has(hook.pattern)) throw this.#slowMatchers.get(hook.pattern);
    const { id, rolloutPath, settings, commands } = this.#thread;
    const { cwd, model, approvalPolicy } = turn ?? settings;
    const input = {
      session_id: id,
      turn_id: event.startsWith("session") ? undefined : turn?.id,
      transcript_path: rolloutPath,
      cwd,
      hook_event_name: titleOf(event),
      model,
      permission_mode: approvalPolicy === "never" ? "bypassPermissions" : "default",
      ...fields,
    };
    const usualSignal = hook.async || !turn ? this.#closing.signal : turn.signal;
    const { reason, ...placement } = await placeHook(hook, this.#thread, cwd);
    const { process, ...ending } = await runWithInput({
      argv: shellArgv(commands.userShell, hook.command),
      cwd,
      input: JSON.stringify(input),
      timeoutMs: hook.timeoutSec * 1000,
      signal: EVENTS[event].runsAtExit ? new AbortController().signal : usualSignal,
      ...placement,
    });
    this.#leftovers = [...this.#leftovers, process].filter((each) => each.hasLeftovers());
    const answer = readAnswer(hook, ending);
    return reason === undefined ? answer : confinedAnswer(answer, reason);
  }
}
