import type { Notification, PlanStep, ThreadItem, ThreadTokenUsage, Turn } from "@codex/protocol";
import { elapsedText } from "./time-text.ts";
import { count, markedCost } from "./usage-text.ts";

const ACTIONS = new Set<ThreadItem["type"]>(["fileChange", "mcpToolCall", "dynamicToolCall", "collabAgentToolCall"]);

/** Thoughts are no reply, nor is a message that held only what is not shown, such as a memory. */
function isResponse(item: ThreadItem): boolean {
  if (item.type === "agentMessage" || item.type === "plan") return item.text.trim() !== "";
  return item.type !== "userMessage" && item.type !== "reasoning";
}

/** Gathers what one turn did, for the line that closes it. */
export class TurnSummary {
  plan: PlanStep[] = [];
  readonly #editedPaths = new Set<string>();
  /** From the turn's checkpoint, which also sees what commands changed. A stored turn has only its edits. */
  #changedFiles: number | null = null;
  #usage: ThreadTokenUsage | null = null;
  #hasActed = false;
  #wasAsked = false;
  #hasResponded = false;

  addItem(item: ThreadItem): void {
    this.#wasAsked ||= item.type === "userMessage";
    this.#hasResponded ||= isResponse(item);
    this.#hasActed ||= item.type === "commandExecution" ? item.source !== "userShell" : ACTIONS.has(item.type);
    if (item.type === "fileChange" && item.status === "completed")
      for (const { path } of item.changes) this.#editedPaths.add(path);
  }

  /** Takes each notification about the thread. Items go to `addItem`. */
  apply({ method, params }: Notification): void {
    if (method === "turn/plan/updated") this.plan = params.plan;
    if (method === "checkpoint/recorded") this.#changedFiles = params.fileCount;
    if (method === "thread/tokenUsage/updated") this.#usage = params.tokenUsage;
  }

  /** Null for a turn that only talked. */
  text({ durationMs, status }: Turn): string | null {
    if (status === "completed" && this.#wasAsked && !this.#hasResponded) return "The model gave no reply.";
    if (!this.#hasActed) return null;
    const [edited, changed] = [this.#editedPaths.size, this.#changedFiles ?? 0];
    const done = this.plan.filter(({ status }) => status === "completed").length;
    const parts = [
      durationMs !== null && `Worked ${elapsedText(Math.max(durationMs, 1000))}`,
      this.plan.length > 0 && `${done} of ${count(this.plan.length, "step")}`,
      changed > 0 ? `${count(changed, "file")} changed` : edited > 0 && `${count(edited, "file")} edited`,
      markedCost(this.#usage?.turnCostUsd, this.#usage?.turnCostBasis),
    ];
    return parts.filter(Boolean).join(" · ") || null;
  }
}
