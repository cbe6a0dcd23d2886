import {
  type HistoryItem,
  isRecord,
  isUsersOwn,
  ownInput,
  pruned,
  Pruning,
  RequestPrefix,
  SeenFile,
  textInput,
  type ThreadTokenUsage,
  type Turn,
  type UserInput,
} from "@codex/protocol";
import { COMMAND_STARTED, PREFIX, PRUNING, REVERT, SEEN_FILES } from "./events.ts";
import { withNamedImages } from "./kept-images.ts";
import { itemFromHistory, restoreLegacyItem } from "./legacy-items.ts";
import { type RolloutRecord, startsTurn } from "./lines.ts";
import { Notices } from "./notices.ts";
import { readSettings, type StoredSettings } from "./settings.ts";
import { afterSummary, restoreHistory } from "./stored-history.ts";
import { restoreItem } from "./stored-items.ts";
import { restoreThreadUsage } from "./stored-usage.ts";
import { TurnBuilder } from "./turns.ts";

/** The state that a rollout's records add up to. Records of types that it does not know change nothing. */
export class Replay {
  history: HistoryItem[] = [];
  settings: StoredSettings = {};
  usage: ThreadTokenUsage | null = null;
  readonly seenFiles = new Map<string, SeenFile>();
  prefixes: RequestPrefix[] = [];
  readonly notices = new Notices();
  readonly #turns: TurnBuilder | null;
  /** Where each turn since the last compaction begins in `history`. */
  #turnStarts: number[] = [];
  /** The oldest rollouts mark a turn only by its message. */
  #marksTurns = false;
  /** For a rollback past the last compaction. Keeping the earlier ones too would hold the whole file in memory. */
  #beforeCompaction: { history: HistoryItem[]; turnStarts: number[] } | null = null;
  #firstUserInput: UserInput[] | null = null;

  /** Turns hold every command's output, so they are built only for a caller that wants them. */
  constructor(options: { turns: boolean }) {
    this.#turns = options.turns ? new TurnBuilder() : null;
  }

  read(record: RolloutRecord): void {
    const { type, payload } = record;
    this.notices.read(record);
    if (type === "response_item") this.history.push(...restoreHistory(payload));
    else if (type === "event_msg") this.#readEvent(payload);
    else if (type === "compacted") this.#readCompaction(payload);
    else if (type === PRUNING) this.history = pruned(this.history, Pruning().safeParse(payload).data ?? {});
    else if (type === PREFIX) this.prefixes.push(...(RequestPrefix().array().safeParse([payload]).data ?? []));
    else if (type === COMMAND_STARTED) this.#turns?.startCommand(payload);
    else if (type === REVERT) this.#readRevert(payload);
    else if (type === SEEN_FILES) this.#readSeenFiles(payload);
    this.settings = readSettings(this.settings, record);
  }

  #readRevert(payload: RolloutRecord["payload"]): void {
    this.#turns?.dropFrom(payload.before_turn_id);
    this.seenFiles.clear();
  }

  #readSeenFiles({ files }: RolloutRecord["payload"]): void {
    for (const file of SeenFile().array().safeParse(files).data ?? []) this.seenFiles.set(file.path, file);
  }

  /** Whether an event has told of a user message. */
  get hasUserMessage(): boolean {
    return this.#firstUserInput !== null;
  }

  firstUserInput(): UserInput[] | null {
    if (this.#firstUserInput) return this.#firstUserInput;
    const items = this.history.map((item) => itemFromHistory(item, ""));
    return items.find((item) => item?.type === "userMessage")?.content ?? null;
  }

  turns(): Turn[] {
    const builder = this.#turns;
    if (!builder) return [];
    if (builder.turns.length === 0) {
      this.history.forEach((item, index) => builder.add(itemFromHistory(item, `item-${index + 1}`)));
    }
    return builder.turns;
  }

  #readEvent(payload: Record<string, unknown>): void {
    this.#turns?.read(payload);
    if (!this.#firstUserInput) {
      const item = payload.type === "item_completed" ? restoreItem(payload.item) : restoreLegacyItem(payload, "");
      if (item?.type === "userMessage") this.#firstUserInput = ownInput(item);
      if (item?.type === "enteredReviewMode") this.#firstUserInput = [textInput(`Review: ${item.review}`)];
    }
    if (startsTurn(payload)) {
      this.#marksTurns = true;
      this.#turnStarts.push(this.history.length);
    } else if (payload.type === "user_message" && !this.#marksTurns) {
      const last = this.history.at(-1);
      this.#turnStarts.push(this.history.length - (last && isUsersOwn(last) ? 1 : 0));
    }
    if (payload.type === "thread_rolled_back" && typeof payload.num_turns === "number")
      this.#rollBack(payload.num_turns);
    if (payload.type === "token_count" && isRecord(payload.info)) this.usage = restoreThreadUsage(payload.info);
  }

  #readCompaction({ replacement_history: replacement, message }: Record<string, unknown>): void {
    this.#beforeCompaction = { history: this.history, turnStarts: this.#turnStarts };
    if (Array.isArray(replacement)) this.history = withNamedImages(replacement.flatMap(restoreHistory), this.history);
    else if (typeof message === "string") this.history = afterSummary(this.history, message);
    this.#turnStarts = [];
    this.prefixes = [];
  }

  #rollBack(count: number): void {
    let left = count;
    if (left > this.#turnStarts.length && this.#beforeCompaction) {
      left -= this.#turnStarts.length;
      ({ history: this.history, turnStarts: this.#turnStarts } = this.#beforeCompaction);
      this.#beforeCompaction = null;
    }
    const [start] = this.#turnStarts.splice(Math.max(0, this.#turnStarts.length - left));
    if (start !== undefined) this.history.length = start;
    this.#turns?.dropLast(count);
  }
}
