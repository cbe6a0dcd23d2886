import {
  type HistoryItem,
  isToolCall,
  isToolOutput,
  pruned,
  type Pruning,
  type RequestPrefix,
  textMessage,
  textOf,
  type ToolCall,
  type ToolOutput,
  toolOutput,
} from "@codex/protocol";
import type { StoredThread, ThreadRecorder, ThreadSummary } from "@codex/state";
import type { Secrets } from "./secrets/secrets.ts";
import { answerIn } from "./turn/thoughts.ts";
import { SeenFiles } from "./tools/seen-files.ts";
import { ShownLines } from "./tools/shown-lines.ts";

const LOST_RESULT = "aborted: the program stopped before this call had a result. It may or may not have run.";

const MASKS_NOTE = `<secrets>
Secret values are shown to you as masks that begin with "[masked:" and the name. Files and programs have the real values, so nothing is broken and there is no need to reveal one. In a command, use the variable, as in "$NAME". In a file edit, leave a mask where it is and the real value stays.
</secrets>`;

/**
 * Gives each call exactly one result, and drops results that have no call. A crash can leave either, and providers
 * reject both. The outcome depends only on the items, so every resume sends the same prefix.
 */
export function withPairedCalls(items: readonly HistoryItem[]): HistoryItem[] {
  const paired: HistoryItem[] = [];
  /** The calls of one reply. Their results follow it together, once the last is in. */
  const calls = new Map<string, ToolCall>();
  const results = new Map<string, ToolOutput>();
  const endReply = (): void => {
    for (const [id, call] of calls) if (!results.has(id)) results.set(id, toolOutput(call, LOST_RESULT));
    paired.push(...results.values());
    calls.clear();
    results.clear();
  };
  for (const item of items) {
    if (isToolOutput(item)) {
      const call = results.has(item.call_id) ? undefined : calls.get(item.call_id);
      if (call) results.set(call.call_id, item.type === `${call.type}_output` ? item : toolOutput(call, item.output));
      if (results.size === calls.size) endReply();
      continue;
    }
    const isSpokenTo = item.type === "message" && item.role !== "assistant";
    if (isSpokenTo || (isToolCall(item) && calls.has(item.call_id))) endReply();
    if (isToolCall(item)) calls.set(item.call_id, item);
    paired.push(item);
  }
  endReply();
  return paired;
}

/** A history as it is stored, or the items of a new one. */
export type PastHistory = { history: readonly HistoryItem[] } & Partial<Pick<StoredThread, "prefixes" | "seenFiles">>;

/** A thread may have been stored without masks. */
export function maskedPast(
  { history, prefixes = [], seenFiles }: PastHistory,
  { secrets, summary }: { secrets: Secrets; summary: ThreadSummary },
): PastHistory {
  const items = secrets.resume([...history], summary.meta);
  const masked = prefixes.map((each) => ({
    ...each,
    instructions: secrets.mask(each.instructions),
    tools: secrets.maskTools(each.tools),
  }));
  return { history: items, prefixes: masked, seenFiles };
}

/**
 * The items sent to the model and received from it. Items are immutable, since connections compare them by identity.
 * Secrets are masked as an item is added, and nothing reaches a model except through a history.
 */
export class History {
  readonly seenFiles: SeenFiles;
  #items: HistoryItem[];
  readonly #prefixes: Map<string, RequestPrefix>;
  readonly #waiting: HistoryItem[] = [];
  readonly #recorder: ThreadRecorder | null;
  readonly #secrets: Secrets;

  /** The past has been masked already. */
  constructor(
    { history, prefixes = [], seenFiles = [] }: PastHistory,
    recorder: ThreadRecorder | null,
    secrets: Secrets,
  ) {
    this.#secrets = secrets;
    this.#items = withPairedCalls(history);
    this.#prefixes = new Map(prefixes.map((prefix) => [prefix.key, prefix]));
    this.#recorder = recorder;
    this.seenFiles = new SeenFiles(seenFiles, {
      shown: () => ShownLines.in(this.#items),
      mask: (text) => secrets.mask(text),
      record: (files) => recorder?.seenFiles(files),
    });
  }

  get items(): readonly HistoryItem[] {
    return this.#items;
  }

  /** The items as a model gets them, with masks for the secrets that were learned later too. */
  get masked(): HistoryItem[] {
    return this.#items.map((item) => this.#secrets.maskLate(item));
  }

  /** Call before each request. It explains masks to a model whose first ones are in earlier items. */
  explainLateMasks(): void {
    const isChanged = this.#items.some((item) => this.#secrets.maskLate(item) !== item);
    if (isChanged && !this.#hasMasksNote()) this.#append(textMessage("developer", MASKS_NOTE));
  }

  /** What has come before the items in a request, by key. */
  get prefixes(): ReadonlyMap<string, RequestPrefix> {
    return this.#prefixes;
  }

  /** The first prefix with a key holds until the items are replaced. */
  keepPrefix(prefix: RequestPrefix): void {
    if (this.#prefixes.has(prefix.key)) return;
    this.#prefixes.set(prefix.key, prefix);
    this.#recorder?.prefix(prefix);
  }

  /** The items that will be added between steps. */
  get waiting(): readonly HistoryItem[] {
    return this.#waiting;
  }

  /** Returns the item as it is kept. */
  add<Item extends HistoryItem>(given: Item): Item {
    const secrets = this.#secrets;
    const isTold = given.type === "message" && given.role !== "assistant";
    const item = secrets.maskItem(given, isTold ? (text) => secrets.maskFresh(text) : undefined);
    if (this.#needsMasksNote(item)) {
      if (isTold) this.#append(textMessage("developer", MASKS_NOTE));
      else this.#waiting.push(textMessage("developer", MASKS_NOTE));
    }
    if (!isTold && !isToolOutput(item)) this.seenFiles.settle();
    this.#append(item);
    return item;
  }

  /** For an item from outside the turn loop, which must not come between a call and its result. */
  addBetweenSteps(item: HistoryItem): void {
    this.#waiting.push(item);
  }

  /** Call between steps. */
  settle(): void {
    for (const item of withPairedCalls(this.#waiting.splice(0))) this.add(item);
  }

  /** The text of the model's last message at or after `start`. */
  lastReply(start: number): string {
    const reply = this.#items.slice(start).findLast((item) => item.type === "message" && item.role === "assistant");
    return reply?.type === "message" ? answerIn(textOf(reply.content, "")) : "";
  }

  prune(pruning: Pruning): void {
    this.#items = pruned(this.#items, pruning);
    this.#recorder?.pruned(pruning);
  }

  compact(items: HistoryItem[], summary: string): void {
    this.#items = items;
    this.#prefixes.clear();
    this.#recorder?.compacted(items, summary);
  }

  revert(beforeTurnId: string, { history, prefixes = [], seenFiles = [] }: PastHistory): void {
    this.#items = withPairedCalls(history);
    this.#recorder?.reverted(beforeTurnId, this.#items);
    this.seenFiles.reset(seenFiles);
    this.#prefixes.clear();
    for (const prefix of prefixes) this.keepPrefix(prefix);
  }

  #append(item: HistoryItem): void {
    this.#items.push(item);
    this.#recorder?.history(item);
  }

  #needsMasksNote(item: HistoryItem): boolean {
    if (!isToolOutput(item) && item.type !== "message") return false;
    const content = isToolOutput(item) ? item.output : item.content;
    return this.#secrets.holdsMask(textOf(content)) && !this.#hasMasksNote();
  }

  #hasMasksNote(): boolean {
    const isNote = (other: HistoryItem): boolean =>
      other.type === "message" && other.role === "developer" && textOf(other.content) === MASKS_NOTE;
    return this.#items.some(isNote) || this.#waiting.some(isNote);
  }
}
