import { plainText } from "@codex/ui-model/terminal";
import {
  hookRunProblem,
  type Notification,
  type OpenedThread,
  type PlanStep,
  type ThreadItem,
  type ThreadTokenUsage,
  type TokenUsage,
  tokenUsage,
  type Turn,
} from "@codex/protocol";
import type { ReviewReport } from "../review/report.ts";
import { type JsonItem, jsonItem } from "./json-items.ts";
import type { Output } from "./output.ts";

type NumberedItem = JsonItem & { id: string };

export function printJsonLine(value: object): void {
  // Some line readers also break at these separators, and a terminal acts on the C1 controls.
  const line = JSON.stringify(value).replaceAll(
    /[\u007f-\u009f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  process.stdout.write(`${line}\n`);
}

function emit(event: { type: string } & Record<string, unknown>): void {
  printJsonLine(event);
}

function rounded(usd: number | null): number | null {
  return usd === null ? null : Number(usd.toFixed(8));
}

function jsonUsage(usage: TokenUsage): Record<string, number> {
  return {
    input_tokens: usage.inputTokens,
    cached_input_tokens: usage.cachedInputTokens,
    cache_write_input_tokens: usage.cacheWriteInputTokens,
    output_tokens: usage.outputTokens,
    reasoning_output_tokens: usage.reasoningOutputTokens,
  };
}

/** `--json`: one event a line on standard output. */
export class JsonOutput implements Output {
  /** Items that have started and not completed, by the server's id. */
  readonly #open = new Map<string, NumberedItem>();
  #itemCount = 0;
  #usage: ThreadTokenUsage | null = null;

  opened({ thread }: OpenedThread): void {
    emit({ type: "thread.started", thread_id: thread.id });
  }

  warn(message: string): void {
    emit({ type: "item.completed", item: this.#numbered({ type: "error", message }) });
  }

  say(line: string): void {
    process.stderr.write(`${plainText(line)}\n`);
  }

  notify({ method, params }: Notification): void {
    switch (method) {
      case "turn/started":
        return emit({ type: "turn.started" });
      case "item/started":
        return this.#start(params.item);
      case "item/completed":
        return this.#complete(params.item);
      case "turn/plan/updated":
        return this.#plan(params.turnId, params.plan);
      case "thread/tokenUsage/updated":
        this.#usage = params.tokenUsage;
        return;
      case "error":
        return emit({ type: "error", message: params.error.message });
      case "warning":
        return this.warn(params.message);
      case "hook/completed": {
        const problem = hookRunProblem(params.run);
        if (problem !== null) process.stderr.write(`warning: ${plainText(problem)}\n`);
        return;
      }
      case "configWarning":
        // Clients take an error item for a fault of the run, which this is not.
        return void process.stderr.write(`${params.level ?? "warning"}: ${plainText(params.summary)}\n`);
      default:
    }
  }

  ended({ id, status, error }: Turn, review: ReviewReport | null): void {
    // A plan ends with its turn. A command that is still running has no result to report.
    const plan = this.#open.get(id);
    if (plan) emit({ type: "item.completed", item: plan });
    const { total = tokenUsage(), turn = total, costUsd = null, turnCostUsd = null } = this.#usage ?? {};
    const spent = {
      usage: jsonUsage(total),
      cost_usd: rounded(costUsd),
      cost_basis: costUsd === null ? null : this.#usage?.costBasis,
      turn_usage: jsonUsage(turn),
      turn_cost_usd: rounded(turnCostUsd),
      turn_cost_basis: turnCostUsd === null ? null : this.#usage?.turnCostBasis,
      uncounted_replies: this.#usage?.uncountedReplies,
    };
    if (status === "completed") return emit({ type: "turn.completed", ...spent, ...(review && { review }) });
    const info = error?.codexErrorInfo ?? "other";
    const kind = typeof info === "string" ? info : Object.keys(info)[0];
    const failure = error
      ? { message: error.message, kind }
      : { message: "The turn was interrupted.", kind: "interrupted" };
    emit({ type: "turn.failed", error: failure, ...spent });
  }

  #numbered(item: JsonItem, key?: string): NumberedItem {
    const known = key === undefined ? undefined : this.#open.get(key);
    return { id: known?.id ?? `item_${this.#itemCount++}`, ...item };
  }

  #start(item: ThreadItem): void {
    // Programs print a message for each event that has one, so it comes only once it is complete.
    if (item.type === "agentMessage") return;
    const json = jsonItem(item);
    if (json) this.#update(item.id, json);
  }

  #update(key: string, json: JsonItem): void {
    const item = this.#numbered(json, key);
    emit({ type: this.#open.has(key) ? "item.updated" : "item.started", item });
    this.#open.set(key, item);
  }

  #complete(item: ThreadItem): void {
    const json = jsonItem(item);
    if (json) emit({ type: "item.completed", item: this.#numbered(json, item.id) });
    this.#open.delete(item.id);
  }

  #plan(turnId: string, plan: PlanStep[]): void {
    const items = plan.map(({ step, status }) => ({ text: step, completed: status === "completed" }));
    this.#update(turnId, { type: "todo_list", items });
  }
}
