import { PastNotices, scriptOf, type ThreadState, turnEndNotice, TurnSummary } from "@codex/ui-model";
import {
  goalNotice,
  serverPortText,
  type ItemOf,
  type Notice,
  type Notification,
  type OpenedThread,
  type PlanStep,
  type ThreadItem,
  type Turn,
} from "@codex/protocol";
import { oneLine } from "../text/layout.ts";
import type { Drawing, RenderContext } from "../text/theme.ts";
import { type Cell, gapBetween } from "./cell.ts";
import { agentRowsCell } from "./cells/agents.ts";
import { checklistCell } from "./cells/checklist.ts";
import { commandCell } from "./cells/command.ts";
import { explorationCell, isExploration } from "./cells/exploration.ts";
import type { MessageItem } from "./cells/message.ts";
import { hookCell } from "./cells/hook.ts";
import { monitorEventCell } from "./cells/monitor-event.ts";
import { actionCell, answerCell, noticeCell, summaryCell } from "./cells/notice.ts";
import { teamCell } from "./cells/team.ts";
import { toolCallCell } from "./cells/tool-call.ts";
import { itemCell, type ReasoningShown } from "./item-cell.ts";
import { StreamedMessage } from "./streamed-message.ts";

const REPLAYED_TURNS = 20;
const LIVE_COMMANDS = 3;

export interface TranscriptOutput {
  renderContext(): RenderContext;
  print(drawing: Drawing): void;
}

function storedNoticeCell({ level, message, kind }: Notice): Cell {
  return kind === "approval" ? answerCell(message) : noticeCell(level, message);
}

/** Decides what goes into the scrollback and when. Each line is printed once. */
export class Transcript {
  /** All of the thread, for the pager. */
  cells: Cell[] = [];
  items: { turnId: string; item: ThreadItem }[] = [];
  readonly #output: TranscriptOutput;
  readonly #reasoning: ReasoningShown;
  #streams: StreamedMessage[] = [];
  /** Cells that arrived in the middle of a message. */
  #waiting: Cell[] = [];
  #explored: ItemOf<"commandExecution">[] = [];
  /** The ids of the turn's items as they started. Reads that run side by side end in any order. */
  #started: string[] = [];
  #silent = false;
  #summary = new TurnSummary();
  /** Undefined after a streamed message. */
  #lastPrinted: Cell | undefined;

  constructor(output: TranscriptOutput, reasoning: ReasoningShown) {
    this.#output = output;
    this.#reasoning = reasoning;
  }

  /** The running turn's plan, which stays in the live area until the turn ends. */
  get plan(): PlanStep[] {
    return this.#summary.plan;
  }

  add(cell: Cell): void {
    this.#endExploration();
    if (this.#streams.some((stream) => stream.text !== "")) return void this.#waiting.push(cell);
    this.cells.push(cell);
    if (!this.#silent) this.#print(cell);
  }

  /** Goes over to another thread. Of a long one, only the end is printed. `known` tells which items are unfinished. */
  replay(opened: OpenedThread, printedTurns = REPLAYED_TURNS, known?: ThreadState): void {
    const { turns } = opened.thread;
    const notices = new PastNotices(opened);
    this.#endStreams();
    this.cells = [];
    this.items = [];
    this.#explored = [];
    this.#summary = new TurnSummary();
    const skipped = turns.length - printedTurns;
    if (skipped > 0 && printedTurns > 0)
      this.#print(noticeCell("info", `${skipped} earlier turns: ctrl+t shows them.`));
    this.#silent = skipped > 0;
    for (const { level, message } of notices.beforeFirstTurn) this.add(noticeCell(level, message));
    for (const [index, turn] of turns.entries()) {
      this.#silent = index < skipped;
      this.#replayTurn(turn, notices, known);
    }
    this.#silent = false;
  }

  /** Call before `state` has folded the notification in. */
  apply(notification: Notification, state: ThreadState): void {
    const { method, params } = notification;
    const earlierPlan = this.plan;
    // A team's plan is its tasks, which have a cell of their own.
    if (method !== "turn/plan/updated" || !state.team?.isRunning) this.#summary.apply(notification);
    switch (method) {
      case "turn/started":
        this.#summary = new TurnSummary();
        return;
      case "approval/answered":
        return this.add(answerCell(params.message));
      case "thread/notice":
        return this.add(storedNoticeCell(params.notice));
      case "hook/completed": {
        const cell = hookCell(params.run);
        return cell ? this.add(cell) : undefined;
      }
      case "monitor/event":
        return this.add(monitorEventCell(params));
      case "thread/ports/changed":
        for (const server of params.news) this.add(noticeCell("info", serverPortText(server, `/ports ${server.port}`)));
        return;
      case "item/started":
        this.#started.push(params.item.id);
        if (params.item.type === "agentMessage" || params.item.type === "plan") this.#startStream(params.item);
        return;
      case "item/agentMessage/delta":
      case "item/plan/delta":
        this.#endExploration();
        return this.#streams.find(({ id }) => id === params.itemId)?.add(params.delta);
      case "item/completed":
        return this.#complete(params.turnId, params.item);
      case "turn/plan/updated":
        return this.plan === earlierPlan ? undefined : this.#notePlan(earlierPlan, params.explanation);
      case "goal/updated": {
        const { level, message } = goalNotice(params.goal);
        return this.add(noticeCell(level, message));
      }
      case "turn/completed":
        this.#endTurn(params.turn);
        return this.#noteRunningCommands([...state.openItems.values()]);
      default:
    }
  }

  /** Prints what has become final since the last frame. */
  advance(): void {
    for (const stream of this.#streams) this.#printParts(stream.advance());
  }

  /** Prints all that was held back. */
  finish(): void {
    this.#endStreams();
    this.#endExploration();
  }

  /** What is still changing. */
  live(state: ThreadState | null): string[] {
    const renderContext = this.#output.renderContext();
    const open = [...(state?.openItems.values() ?? [])];
    const calls = open.filter((item) => item.type === "dynamicToolCall");
    const running = open
      .filter((item) => item.type === "commandExecution")
      .filter(({ id }) => !state?.running.commands.get(id)?.isInBackground);
    const agents = [...(state?.running.agents.values() ?? [])];
    const exploring = [...this.#explored, ...running.filter(isExploration)];
    const cells = [
      ...(state?.team?.isRunning ? [teamCell(state.team)] : []),
      ...(agents.length > 0 && !state?.team?.isRunning ? [agentRowsCell(agents)] : []),
      ...(exploring.length > 0 ? [explorationCell(exploring, true)] : []),
      ...running
        .filter((item) => !isExploration(item))
        .slice(-LIVE_COMMANDS)
        .map(commandCell),
      ...calls.slice(-LIVE_COMMANDS).map(toolCallCell),
    ];
    return [
      ...this.#streams.flatMap((stream) => stream.live(renderContext)),
      ...cells.flatMap((cell, index) => [
        ...gapBetween(cells[index - 1] ?? this.#lastPrinted, cell),
        ...cell(renderContext, false),
      ]),
    ];
  }

  #print(cell: Cell): void {
    const gap = gapBetween(this.#lastPrinted, cell);
    this.#lastPrinted = cell;
    this.#output.print((renderContext) => [...gap, ...cell(renderContext, false)]);
  }

  #printParts(parts: Drawing[]): void {
    if (parts.length > 0) this.#lastPrinted = undefined;
    for (const part of parts) this.#output.print(part);
  }

  /** The pager has each version of the steps. A screen reader has no live area, so it gets them too, and each new step. */
  #notePlan(earlier: PlanStep[], explanation: string | null): void {
    const { plan } = this;
    const { plain } = this.#output.renderContext();
    const current = plan.findIndex(({ status }) => status === "inProgress");
    const isNew = plan.length !== earlier.length || plan.some(({ step }, index) => step !== earlier[index]?.step);
    if (isNew && plain) this.add(checklistCell(plan, explanation));
    else if (isNew) this.cells.push(checklistCell(plan, explanation));
    else if (plain && current >= 0)
      this.add(actionCell(`Step ${current + 1} of ${plan.length}:`, plan[current]?.step ?? ""));
  }

  #replayTurn(turn: Turn, notices: PastNotices, known?: ThreadState): void {
    for (const entry of notices.mergedInto(turn)) {
      const isLast = turn.status === "inProgress" && entry === turn.items.at(-1);
      if (!("type" in entry)) this.add(storedNoticeCell(entry));
      else if (
        isLast &&
        (entry.type === "agentMessage" || entry.type === "plan") &&
        (known?.openItems.has(entry.id) ?? true)
      )
        this.#startStream(entry);
      else if (!("status" in entry && entry.status === "inProgress")) this.#complete(turn.id, entry);
    }
    if (turn.status !== "inProgress") {
      this.#endTurn(turn);
      this.#noteRunningCommands(turn.items);
    }
    for (const notice of notices.after(turn)) this.add(storedNoticeCell(notice));
  }

  /** The message after a review says the same as its cell, in the words that the model gets. */
  #repeatsReview({ type }: ThreadItem): boolean {
    const previous = this.items.at(-1)?.item;
    return (
      type === "agentMessage" && previous?.type === "exitedReviewMode" && Boolean(previous.output?.findings.length)
    );
  }

  #startStream(item: MessageItem): void {
    if (this.#repeatsReview(item)) return;
    const stream = new StreamedMessage(item);
    stream.add(item.text);
    for (const earlier of this.#streams) this.#printParts(earlier.drain());
    this.#streams.push(stream);
  }

  #complete(turnId: string, item: ThreadItem): void {
    const isRepeat = this.#repeatsReview(item);
    this.items.push({ turnId, item });
    if (isRepeat) return;
    this.#summary.addItem(item);
    if (item.type === "commandExecution" && isExploration(item)) return void this.#explored.push(item);
    const cell = itemCell(item, this.#reasoning);
    const stream = this.#streams.find(({ id }) => id === item.id);
    if (!stream || !("text" in item)) return cell ? this.add(cell) : undefined;

    this.#streams = this.#streams.filter((other) => other !== stream);
    if (item.text.startsWith(stream.text)) {
      this.#endExploration();
      stream.add(item.text.slice(stream.text.length));
      this.#printParts(stream.drain());
      if (cell) this.cells.push(cell);
    } else {
      if (stream.hasPrinted) this.add(noticeCell("warning", "The reply above was cut off, and starts again."));
      if (cell) this.add(cell);
    }
    for (const waiting of this.#waiting.splice(0)) this.add(waiting);
  }

  #endStreams(): void {
    for (const stream of this.#streams.splice(0)) this.#printParts(stream.drain());
    for (const waiting of this.#waiting.splice(0)) this.add(waiting);
  }

  #endExploration(): void {
    const items = this.#explored.splice(0).sort((a, b) => this.#started.indexOf(a.id) - this.#started.indexOf(b.id));
    if (items.length > 0) this.add(explorationCell(items, false));
  }

  #endTurn(turn: Turn): void {
    this.finish();
    this.#started = [];
    const notice = turnEndNotice(turn);
    if (this.plan.some(({ status }) => status !== "completed")) this.add(checklistCell(this.plan));
    if (notice) this.add(noticeCell(notice.level, notice.message));
    const summary = this.#summary.text(turn);
    if (summary) this.add(summaryCell(summary));
    this.#summary = new TurnSummary();
  }

  #noteRunningCommands(items: ThreadItem[]): void {
    const scripts = items.flatMap((item) =>
      item.type === "commandExecution" && item.status === "inProgress" ? [oneLine(scriptOf(item), 60)] : [],
    );
    if (scripts.length > 0)
      this.add(noticeCell("info", `Still running: ${scripts.join(", ")}. /ps lists commands, and /stop ends them.`));
  }
}
