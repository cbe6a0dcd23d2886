import type { FileLock } from "@codex/host";
import type {
  DecisionRecord,
  HistoryItem,
  ItemOf,
  Notice,
  PlacedNotice,
  Pruning,
  RequestPrefix,
  SeenFile,
  ThreadTokenUsage,
  Turn,
} from "@codex/protocol";
import {
  CALL_ENDED,
  COMMAND_STARTED,
  type CompletedItem,
  DECISION,
  itemRecord,
  NOTICE,
  ownRecord,
  PREFIX,
  PRUNING,
  replacementRecord,
  REVERT,
  SEEN_FILES,
  turnEndedRecord,
  turnStartedRecord,
  usageRecord,
} from "./rollout/events.ts";
import { withImageNames } from "./rollout/kept-images.ts";
import type { RolloutRecord } from "./rollout/lines.ts";
import type { RolloutHead } from "./rollout/meta.ts";
import type { Notices } from "./rollout/notices.ts";
import {
  changedSettingsRecord,
  type ClientSettings,
  clientSettingsRecord,
  type TurnContext,
  turnContextRecord,
} from "./rollout/settings.ts";
import { storeCommand } from "./rollout/stored-command.ts";
import type { RolloutWriter } from "./rollout/writer.ts";

export interface RecorderParts {
  writer: RolloutWriter;
  lock: FileLock;
  style: RolloutHead["style"];
  /** Records that wait for the first real one, so that a thread which is never used leaves no file. */
  deferred: RolloutRecord[];
  notices: Notices;
}

/** Writes one thread's rollout, as its only writer. No method throws. */
export class ThreadRecorder {
  readonly #parts: RecorderParts;
  /** How many records have been appended. */
  count = 0;
  #closed = false;
  #hasClientSettings = false;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
  }

  get path(): string {
    return this.#parts.writer.path;
  }

  get #hasFile(): boolean {
    return !this.#parts.deferred.some(({ type }) => type === "session_meta");
  }

  /** True while the thread has nothing that a fork would copy. */
  get isEmpty(): boolean {
    return !this.#hasFile && !this.#hasClientSettings;
  }

  get notices(): PlacedNotice[] {
    return this.#parts.notices.all;
  }

  /** A notice about a thread that has only been opened is held back, so that viewing a thread does not change its file. */
  notice(notice: Notice): void {
    const record = ownRecord(NOTICE, notice);
    if (this.count > 0) return this.append(record);
    this.#parts.notices.read(record);
    this.#parts.deferred.push(record);
  }

  clientSettings(settings: ClientSettings): void {
    this.#hasClientSettings = true;
    this.#parts.deferred.push(clientSettingsRecord(settings));
  }

  /** A thread that has no file yet stores its settings with its first turn. */
  settingsChanged(context: TurnContext): void {
    if (this.#hasFile) this.append(changedSettingsRecord(context));
  }

  turnStarted(turn: Turn, context: TurnContext): void {
    this.append(turnStartedRecord(turn));
    this.append(turnContextRecord(turn.id, context));
  }

  history(item: HistoryItem): void {
    this.append({ type: "response_item", payload: item });
  }

  compacted(history: readonly HistoryItem[], summary: string): void {
    this.append(replacementRecord(withImageNames(history), summary));
  }

  pruned(pruning: Pruning): void {
    this.append(ownRecord(PRUNING, pruning));
  }

  prefix(prefix: RequestPrefix): void {
    this.append(ownRecord(PREFIX, prefix));
  }

  seenFiles(files: SeenFile[]): void {
    this.append(ownRecord(SEEN_FILES, { files }));
  }

  /** The dropped turns stay in the file. Codex CLI still shows them, but gives the model `history` as we do. */
  reverted(beforeTurnId: string, history: readonly HistoryItem[]): void {
    this.append(replacementRecord(history, ""));
    this.append(ownRecord(REVERT, { before_turn_id: beforeTurnId }));
  }

  item(completed: CompletedItem): void {
    this.append(itemRecord(completed, this.#parts.style));
  }

  commandStarted(turnId: string, item: ItemOf<"commandExecution">): void {
    this.append(ownRecord(COMMAND_STARTED, { turn_id: turnId, item: storeCommand(item) }));
  }

  callEnded(callId: string, startedAtMs: number): void {
    this.append(ownRecord(CALL_ENDED, { call_id: callId, started_at_ms: startedAtMs }));
  }

  decision(decision: DecisionRecord): void {
    this.append(ownRecord(DECISION, decision));
  }

  usage(usage: ThreadTokenUsage): void {
    this.append(usageRecord(usage));
  }

  turnEnded(turn: Turn): void {
    this.append(turnEndedRecord(turn));
  }

  append(record: RolloutRecord): void {
    if (this.#closed) return;
    this.flush();
    this.count++;
    this.#parts.notices.read(record);
    this.#parts.writer.append(record);
  }

  flush(): void {
    for (const record of this.#parts.deferred.splice(0)) this.#parts.writer.append(record);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#parts.writer.close();
    this.#parts.lock.release();
  }
}
