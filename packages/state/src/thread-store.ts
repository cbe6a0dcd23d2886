import { rmSync, statSync } from "node:fs";
import { type HistoryItem, type ThreadTokenUsage, type Turn, UserError } from "@codex/protocol";
import { ThreadRecorder } from "./recorder.ts";
import type { RolloutRecord } from "./rollout/lines.ts";
import { metaRecord, type RolloutHead, type ThreadMeta } from "./rollout/meta.ts";
import { allRolloutFiles, currentFiles, newRolloutPath, type RolloutFile } from "./rollout/paths.ts";
import { RolloutReader } from "./rollout/reader.ts";
import { Replay } from "./rollout/replay.ts";
import type { StoredSettings } from "./rollout/settings.ts";
import { RolloutWriter } from "./rollout/writer.ts";
import { openingOf, readOpening, type ThreadOpening, type ThreadSummary } from "./summary.ts";
import { ThreadIndex } from "./thread-index.ts";
import { lockThread } from "./thread-lock.ts";
import { readThreadNames } from "./thread-names.ts";

export interface StoredThread {
  summary: ThreadSummary;
  history: HistoryItem[];
  settings: StoredSettings;
  usage: ThreadTokenUsage | null;
  /** Empty unless they were asked for. */
  turns: Turn[];
  damagedLines: number;
}

export interface ReadOptions {
  turns: boolean;
  /** Stop at the end of this turn. */
  lastTurnId?: string | null;
}

type Warn = (message: string) => void;

interface Reading {
  thread: StoredThread;
  head: RolloutHead;
  nextOrdinal: number | null;
}

function startsTurn({ type, payload }: RolloutRecord): boolean {
  return type === "event_msg" && (payload.type === "task_started" || payload.type === "turn_started");
}

/** The records up to the end of a turn, or all of them. */
async function* recordsThrough(reader: RolloutReader, lastTurnId?: string | null): AsyncGenerator<RolloutRecord[]> {
  if (!lastTurnId) {
    yield* reader.records();
    return;
  }
  let reached = false;
  for await (const records of reader.records()) {
    for (const record of records) {
      if (startsTurn(record) && reached) return;
      reached ||= startsTurn(record) && record.payload.turn_id === lastTurnId;
      yield [record];
    }
  }
  if (!reached) throw new UserError(`The thread has no turn ${lastTurnId}.`);
}

/** The threads in a home folder, whichever program wrote them. */
export class ThreadStore {
  readonly #home: string;
  readonly #index: ThreadIndex;

  constructor(codexHome: string) {
    this.#home = codexHome;
    this.#index = new ThreadIndex(codexHome);
  }

  /** The file appears with the first record. */
  create(meta: ThreadMeta, warn: Warn): ThreadRecorder {
    const path = newRolloutPath(this.#home, meta.id, new Date(meta.createdAtMs));
    const lock = lockThread(this.#home, meta.id);
    return new ThreadRecorder({
      writer: new RolloutWriter(path, 0, warn),
      lock,
      style: "paginated",
      deferred: [metaRecord(meta)],
    });
  }

  /** Becomes the thread's writer, then reads it. */
  async resume(
    threadId: string,
    options: ReadOptions,
    warn: Warn,
  ): Promise<StoredThread & { recorder: ThreadRecorder }> {
    const { file, allFiles } = this.#find(threadId);
    if (file.archived) throw new UserError(`Thread ${threadId} is archived. Unarchive it first.`);
    const lock = lockThread(this.#home, file.threadId);
    try {
      const { thread, head, nextOrdinal } = await this.#read(file, allFiles, options);
      const writer = new RolloutWriter(file.path, nextOrdinal, warn);
      return { ...thread, recorder: new ThreadRecorder({ writer, lock, style: head.style, deferred: [] }) };
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  async read(threadId: string, options: ReadOptions): Promise<StoredThread> {
    const { file, allFiles } = this.#find(threadId);
    return (await this.#read(file, allFiles, options)).thread;
  }

  async summary(threadId: string): Promise<ThreadSummary> {
    const { file, allFiles } = this.#find(threadId);
    const opening = await readOpening(file, allFiles);
    if (!opening) throw notARollout(file);
    return summarize(file, opening, readThreadNames(this.#home));
  }

  /** Copies a thread's records into a new rollout, which then stands alone: deleting the source cannot harm it. */
  async copy(
    sourceId: string,
    lastTurnId: string | null | undefined,
    recorder: ThreadRecorder,
    threadId: string,
  ): Promise<void> {
    const { file, allFiles } = this.#find(sourceId);
    try {
      recorder.flush();
      for await (const records of recordsThrough(new RolloutReader(file, allFiles), lastTurnId)) {
        for (const record of records) recorder.append(asRecordOf(threadId, record));
      }
    } catch (error) {
      recorder.close();
      rmSync(recorder.path, { force: true });
      throw error;
    }
  }

  /** Every thread in which the user has said something, in no order. */
  async list(archived: boolean): Promise<ThreadSummary[]> {
    const allFiles = allRolloutFiles(this.#home);
    const files = [...currentFiles(allFiles).values()].filter((file) => file.archived === archived);
    const names = readThreadNames(this.#home);
    return [...(await this.#index.openings(files, allFiles))].map(([file, opening]) => summarize(file, opening, names));
  }

  /** Adds a new thread to the index, so that no listing has to read its file. */
  index(opening: ThreadOpening): void {
    this.#index.update(new Map([[opening.meta.id, opening]]));
  }

  close(): void {
    this.#index.close();
  }

  #find(threadId: string): { file: RolloutFile; allFiles: RolloutFile[] } {
    const allFiles = allRolloutFiles(this.#home);
    const file = currentFiles(allFiles).get(threadId.toLowerCase());
    if (!file) throw new UserError(`There is no stored thread ${threadId} in ${this.#home}.`);
    return { file, allFiles };
  }

  async #read(file: RolloutFile, allFiles: RolloutFile[], options: ReadOptions): Promise<Reading> {
    const reader = new RolloutReader(file, allFiles);
    const replay = new Replay(options);
    for await (const records of recordsThrough(reader, options.lastTurnId)) {
      for (const record of records) replay.read(record);
    }
    const { head, nextOrdinal, damagedLines } = reader;
    if (!head) throw notARollout(file);
    const summary = summarize(file, openingOf(head.meta, replay), readThreadNames(this.#home));
    const { history, settings, usage } = replay;
    return { thread: { summary, history, settings, usage, turns: replay.turns(), damagedLines }, head, nextOrdinal };
  }
}

function notARollout(file: RolloutFile): UserError {
  return new UserError(`${file.path} does not begin with a session_meta line, so it cannot be read as a thread.`);
}

function asRecordOf(threadId: string, record: RolloutRecord): RolloutRecord {
  return "thread_id" in record.payload ? { ...record, payload: { ...record.payload, thread_id: threadId } } : record;
}

function summarize(file: RolloutFile, opening: ThreadOpening, names: Map<string, string>): ThreadSummary {
  const updatedAtMs = statSync(file.path, { throwIfNoEntry: false })?.mtimeMs ?? opening.meta.createdAtMs;
  return { ...opening, path: file.path, name: names.get(file.threadId) || null, archived: file.archived, updatedAtMs };
}
