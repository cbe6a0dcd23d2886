import type { CodexThread } from "@codex/core";
import { adviceOn, type Goal, type GoalRound, lazy, UserError } from "@codex/protocol";
import { defineTool, type Tool, truncateMiddle } from "@codex/tools";
import * as z from "zod";
import { runCheck } from "../turn-work.ts";
import { isOverBudget, roundPrompt, statusAfter } from "./rounds.ts";

const CHECK_TIMEOUT_MS = 30 * 60_000;
const MAX_KEPT_BYTES = 8000;
/** How soon a pause from another process, or a spent budget, is noticed. */
const WATCH_MS = 500;

const Verdict = lazy(() => z.object({ status: z.enum(["complete", "blocked"]) }));

export interface GoalRecord {
  read(): Goal;
  update(change: (goal: Goal) => Partial<Goal>): Goal;
}

/** The work on one goal, within one turn. */
export class GoalRunner {
  readonly tools: Tool[];
  readonly #thread: CodexThread;
  readonly #record: GoalRecord;
  readonly #watcher: NodeJS.Timeout;
  #counted: { tokens: number; time: number };

  constructor(thread: CodexThread, record: GoalRecord) {
    this.#thread = thread;
    this.#record = record;
    this.#counted = { tokens: this.#tokens(), time: Date.now() };
    this.tools = record.read().verify.length === 0 ? [this.#verdictTool()] : [];
    this.#watcher = setInterval(() => this.#watch(), WATCH_MS).unref();
  }

  /** Checks the work. Returns the prompt for the next round, if there is one. */
  async endRound(report: string, signal: AbortSignal): Promise<string | undefined> {
    const checks: GoalRound["checks"] = [];
    for (const command of this.#record.read().verify) {
      const { exitCode, aggregatedOutput } = await runCheck(this.#thread, command, CHECK_TIMEOUT_MS);
      if (signal.aborted) return undefined;
      checks.push({ command, exitCode, output: truncateMiddle(aggregatedOutput ?? "", MAX_KEPT_BYTES) });
    }
    const round = { endedAtMs: Date.now(), report: truncateMiddle(report, MAX_KEPT_BYTES), checks };
    const goal = this.#record.update((current) => {
      const next = { ...this.#withUsage(current), rounds: [...current.rounds, round] };
      return { ...next, status: statusAfter(next, round) };
    });
    const turn = this.#thread.activeTurn;
    if (turn && goal.status === "failed" && checks.length > 0)
      turn.failure = new UserError(
        `The goal's commands still fail after ${goal.rounds.length} rounds. ${adviceOn("moreRounds", String(goal.id))}`,
      );
    return goal.status === "active" ? roundPrompt(goal) : undefined;
  }

  /** A goal that is still active was interrupted, or its turn failed. */
  end(): void {
    clearInterval(this.#watcher);
    if (this.#record.read().status === "completed") return;
    this.#record.update((current) => {
      const goal = this.#withUsage(current);
      const stopped = isOverBudget(goal) ? "failed" : "paused";
      return { ...goal, status: goal.status === "active" ? stopped : goal.status };
    });
  }

  #tokens(): number {
    return this.#thread.usage.current?.total.totalTokens ?? 0;
  }

  #withUsage(goal: Goal): Goal {
    const { tokens, time } = this.#counted;
    this.#counted = { tokens: this.#tokens(), time: Date.now() };
    return {
      ...goal,
      tokensUsed: goal.tokensUsed + this.#counted.tokens - tokens,
      timeUsedMs: goal.timeUsedMs + Date.now() - time,
    };
  }

  #watch(): void {
    try {
      const goal = this.#record.read();
      const isSpent = isOverBudget({ ...goal, tokensUsed: goal.tokensUsed + this.#tokens() - this.#counted.tokens });
      if (goal.status === "paused" || goal.status === "cancelled" || (goal.status === "active" && isSpent))
        void this.#thread.stopTurn();
    } catch {
      // The database is busy or damaged. The end of the round reports that.
    }
  }

  #verdictTool(): Tool {
    return defineTool({
      name: "update_goal",
      description: "Say that the goal is reached, or that you cannot get further.",
      input: Verdict,
      readOnly: false,
      prepare: ({ status }) => ({
        access: { kind: "none" },
        run: () => {
          this.#record.update(() => ({ status: status === "complete" ? "completed" : "failed" }));
          return { text: "Noted. Now give your report." };
        },
      }),
    });
  }
}
