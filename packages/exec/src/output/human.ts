import { describeSandbox, usageText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import {
  finalMessage,
  goalText,
  hookRunProblem,
  type ItemOf,
  type Notification,
  type OpenedThread,
  type ThreadItem,
  type ThreadTokenUsage,
  type Turn,
} from "@codex/protocol";
import type { ExecOptions } from "../options.ts";
import type { ReviewReport } from "../review/report.ts";
import { sarifLog } from "../review/sarif.ts";
import { commandTitle, showAction, showCommandEnd, showFileChange, showPlan } from "./human-items.ts";
import { printJsonLine } from "./json.ts";
import type { Output } from "./output.ts";
import { Screen } from "./screen.ts";

export interface HumanOptions {
  color: ExecOptions["color"];
  reviewFormat: ExecOptions["reviewFormat"];
  showsReasoning: boolean;
  showsRawReasoning: boolean;
}

/** Progress on standard error, and the final message alone on standard output. */
export class HumanOutput implements Output {
  readonly #options: HumanOptions;
  readonly #screen: Screen;
  /** Where both streams are the terminal, messages are shown as they arrive, and the last is not printed again. */
  readonly #streams: boolean;
  #cwd = "";
  #resumeAdvice = "";
  #usage: ThreadTokenUsage | null = null;
  /** A message that may turn out to be the final one. */
  #heldMessage = "";
  #lastTitledId = "";
  /** The running command whose title is the last line. */
  #awaitedId: string | null = null;
  /** Commands that ran beside it and ended first. They wait, so that each is named once, above its own output. */
  readonly #heldCommands: ItemOf<"commandExecution">[] = [];

  constructor(options: HumanOptions) {
    this.#options = options;
    this.#screen = new Screen(options.color);
    this.#streams = this.#screen.isTerminal && process.stdout.isTTY && !options.reviewFormat;
  }

  opened({ thread, model, modelProvider, sandbox, cwd }: OpenedThread): void {
    this.#cwd = cwd;
    if (thread.path) this.#resumeAdvice = ` To go on: codex exec resume ${thread.id} PROMPT`;
    this.#screen.line(
      `${model} (${modelProvider}) · ${describeSandbox(sandbox)} · ${cwd}\nsession id: ${thread.id}`,
      "dim",
    );
  }

  warn(message: string): void {
    this.#screen.line(`warning: ${message}`, "yellow");
  }

  say(line: string): void {
    this.#screen.line(line, "dim");
  }

  notify({ method, params }: Notification): void {
    switch (method) {
      case "item/started":
        return this.#start(params.item);
      case "item/completed":
        return this.#complete(params.item);
      case "item/agentMessage/delta":
        if (this.#streams) this.#screen.append(params.delta);
        return;
      case "turn/plan/updated":
        this.#releaseMessage();
        return showPlan(this.#screen, params.plan);
      case "turn/progress":
        return this.#screen.progress(params);
      case "thread/tokenUsage/updated":
        this.#usage = params.tokenUsage;
        // The model has replied again, so a command that still runs is in the background.
        return this.#releaseCommands();
      case "error":
        if (params.willRetry) this.warn(params.error.message);
        return;
      case "warning":
        return this.warn(params.message);
      case "memory/saved": {
        const { id, status, text, replaces } = params.memory;
        const instead = replaces ? ` in place of "${replaces.text}"` : "";
        const line =
          status === "pending"
            ? `To remember "${text}"${instead}, run: codex memory accept ${id}`
            : `Remembered: ${text}${instead}`;
        return this.#screen.line(line, "dim");
      }
      case "hook/completed": {
        const problem = hookRunProblem(params.run);
        return problem === null ? undefined : this.warn(problem);
      }
      case "goal/updated":
        this.#releaseMessage();
        return this.#screen.line(goalText(params.goal), "bold");
      case "configWarning":
        return params.level ? this.#screen.line(params.summary, "dim") : this.warn(params.summary);
      default:
    }
  }

  ended(turn: Turn, review: ReviewReport | null): void {
    const { reviewFormat } = this.#options;
    this.#releaseCommands();
    if (turn.status !== "completed" || reviewFormat) this.#releaseMessage();
    if (this.#usage) this.#screen.line(`tokens used: ${usageText(this.#usage, "turn")}`, "dim");
    if (turn.status === "interrupted") return this.#screen.line(`Interrupted.${this.#resumeAdvice}`, "yellow");
    if (turn.error) return this.#screen.line(`error: ${turn.error.message}`, "red");

    this.#screen.endLine();
    if (review && reviewFormat) return printJsonLine(reviewFormat === "sarif" ? sarifLog(review) : review);
    const message = finalMessage(turn);
    if (message === null || this.#streams) return;
    const text = process.stdout.isTTY ? plainText(message) : message;
    process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
  }

  #releaseMessage(): void {
    if (this.#heldMessage) this.#screen.line(this.#heldMessage);
    this.#heldMessage = "";
  }

  #start(item: ThreadItem): void {
    this.#releaseMessage();
    if (item.type !== "commandExecution") return this.#releaseCommands();
    if (this.#awaitedId !== null) return;
    this.#awaitedId = item.id;
    this.#title(item);
  }

  #releaseCommands(): void {
    this.#awaitedId = null;
    for (const item of this.#heldCommands.splice(0)) {
      this.#title(item);
      showCommandEnd(this.#screen, item);
    }
  }

  /** A command that went on in the background is named again above its output. */
  #title(item: Extract<ThreadItem, { type: "commandExecution" }>): void {
    if (this.#lastTitledId !== item.id) this.#screen.line(commandTitle(item), "cyan");
    this.#lastTitledId = item.id;
  }

  #complete(item: ThreadItem): void {
    switch (item.type) {
      case "agentMessage":
        this.#releaseMessage();
        if (!this.#streams) this.#heldMessage = item.text;
        return this.#screen.endLine();
      case "reasoning": {
        const { showsReasoning, showsRawReasoning } = this.#options;
        const text = [...item.summary, ...(showsRawReasoning ? item.content : [])].join("\n").trim();
        if (showsReasoning && text) this.#screen.line(text, "dim");
        return;
      }
      case "commandExecution":
        if (item.id === this.#awaitedId) this.#heldCommands.unshift(item);
        else this.#heldCommands.push(item);
        return (this.#awaitedId ?? item.id) === item.id ? this.#releaseCommands() : undefined;
      case "fileChange":
        return showFileChange(this.#screen, item, this.#cwd);
      default:
        return showAction(this.#screen, item);
    }
  }
}
