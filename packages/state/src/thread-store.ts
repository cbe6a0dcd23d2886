import { rmSync, statSync } from "node:fs";
import {
  DecisionRecord,
  type HistoryItem,
  type PlacedNotice,
  type RequestPrefix,
  type SeenFile,
  type ThreadTokenUsage,
  type Turn,
  UserError,
} from "@codex/protocol";
import { ThreadRecorder } from "./recorder.ts";
import { type Cut, recordsUpTo } from "./rollout/cut.ts";
import { DECISION } from "./rollout/events.ts";
import type { RolloutRecord } from "./rollout/lines.ts";
import { metaRecord, type RolloutHead, type ThreadMeta } from "./rollout/meta.ts";
import { Notices } from "./rollout/notices.ts";
import { allRolloutFiles, currentFiles, moveRollout, newRolloutPath, type RolloutFile } from "./rollout/paths.ts";
import { findDependent, RolloutReader } from "./rollout/reader.ts";
import { Replay } from "./rollout/replay.ts";
import type { StoredSettings } from "./rollout/settings.ts";
import { RolloutWriter } from "./rollout/writer.ts";
import { headerOf, readHeader, type ThreadHeader, type ThreadSummary } from "./summary.ts";
import { MessageQueue } from "./message-queue.ts";
import { AnnotationStore } from "./annotations.ts";
import { ThreadIndex } from "./thread-index.ts";
import { ThreadSearch } from "./thread-search.ts";
import { lockThread } from "./thread-lock.ts";
import { appendThreadName, readThreadNames } from "./thread-names.ts";

export interface StoredThread {
  summary: ThreadSummary;
  history: HistoryItem[];
  seenFiles: SeenFile[];
  prefixes: RequestPrefix[];
  settings: StoredSettings;
  usage: ThreadTokenUsage | null;
  /** Empty unless they were asked for. */
  turns: Turn[];
  notices: PlacedNotice[];
  damagedLines: number;
}

export interface ReadOptions extends Cut {
  turns: boolean;
}

type Warn = (message: string) => void;

interface ReadResult {
  thread: StoredThread;
  head: RolloutHead;
  nextOrdinal: number | null;
  notices: Notices;
}

/** The threads in a home folder, whichever program wrote them. */
export class ThreadStore {
  readonly annotations: AnnotationStore;
  readonly queue: MessageQueue;
  readonly #home: string;
  readonly #index: ThreadIndex;
  readonly #search: ThreadSearch;

  constructor(codexHome: string) {
    this.annotations = new AnnotationStore(codexHome);
    this.queue = new MessageQueue(codexHome);
    this.#home = codexHome;
    this.#index = new ThreadIndex(codexHome);
    this.#search = new ThreadSearch(codexHome);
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
      notices: new Notices(),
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
      const { thread, head, nextOrdinal, notices } = await this.#read(file, allFiles, options);
      const writer = new RolloutWriter(file.path, nextOrdinal, warn);
      return { ...thread, recorder: new ThreadRecorder({ writer, lock, style: head.style, deferred: [], notices }) };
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
    const opening = await readHeader(file, allFiles);
    if (!opening) throw notARollout(file);
    return summarize(file, opening, readThreadNames(this.#home));
  }

  /** A thread's lines, in batches. */
  records(threadId: string): AsyncGenerator<RolloutRecord[]> {
    const { file, allFiles } = this.#find(threadId);
    return new RolloutReader(file, allFiles).records();
  }

  async decisions(threadId: string): Promise<DecisionRecord[]> {
    const decisions: DecisionRecord[] = [];
    for await (const records of this.records(threadId)) {
      const stored = records.filter(({ type }) => type === DECISION);
      decisions.push(...stored.flatMap(({ payload }) => DecisionRecord().safeParse(payload).data ?? []));
    }
    return decisions;
  }

  /** Copies a thread's records into a new rollout, which then stands alone: deleting the source cannot harm it. */
  async copy(sourceId: string, cut: Cut, recorder: ThreadRecorder, threadId: string): Promise<void> {
    const { file, allFiles } = this.#find(sourceId);
    try {
      recorder.flush();
      for await (const records of recordsUpTo(new RolloutReader(file, allFiles), cut)) {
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
    return [...(await this.#index.headers(files, allFiles))].map(([file, opening]) => summarize(file, opening, names));
  }

  /** By thread id, a part of a message that holds every word of `query`. */
  search(query: string): Promise<Map<string, string>> {
    const allFiles = allRolloutFiles(this.#home);
    return this.#search.find(query, [...currentFiles(allFiles).values()], allFiles);
  }

  setName(threadId: string, name: string): void {
    appendThreadName(this.#home, threadId, name);
  }

  /** Whether a thread is archived, or null if it is not stored. */
  archiveStates(): (threadId: string) => boolean | null {
    const files = currentFiles(allRolloutFiles(this.#home));
    return (threadId) => files.get(threadId)?.archived ?? null;
  }

  setArchived(threadId: string, archived: boolean): void {
    this.#withFiles(threadId, (files) => {
      const moving = files.filter((file) => file.archived !== archived);
      if (moving.length === 0) throw new UserError(`Thread ${threadId} is ${archived ? "already" : "not"} archived.`);
      for (const file of moving) moveRollout(this.#home, file, archived);
    });
  }

  async delete(threadId: string): Promise<void> {
    const { file, allFiles } = this.#find(threadId);
    const dependent = await findDependent(file.threadId, allFiles);
    if (dependent) {
      throw new UserError(
        `Thread ${dependent} was forked from ${threadId} by Codex CLI and needs its file. Delete that first, or archive this one.`,
      );
    }
    this.#withFiles(threadId, (files) => files.forEach(({ path }) => rmSync(path, { force: true })));
    this.#index.update(
      new Map(),
      allFiles.filter((each) => each.threadId === file.threadId).map((each) => each.segmentId),
    );
    this.#search.forget(file.threadId);
    this.annotations.forget(file.threadId);
    this.queue.forget(file.threadId);
    if (readThreadNames(this.#home).get(file.threadId)) this.setName(file.threadId, "");
  }

  /** Adds a new thread to the index, so that no listing has to read its file. */
  index(opening: ThreadHeader): void {
    this.#index.update(new Map([[opening.meta.id, opening]]));
  }

  close(): void {
    this.#index.close();
    this.#search.close();
    this.annotations.close();
    this.queue.close();
  }

  /** Works on all of a thread's files, while no process has it open. */
  #withFiles(threadId: string, work: (files: RolloutFile[]) => void): void {
    const { file, allFiles } = this.#find(threadId);
    const lock = lockThread(this.#home, file.threadId);
    try {
      work(allFiles.filter((each) => each.threadId === file.threadId));
    } finally {
      lock.release();
    }
  }

  #find(threadId: string): { file: RolloutFile; allFiles: RolloutFile[] } {
    const allFiles = allRolloutFiles(this.#home);
    const file = currentFiles(allFiles).get(threadId.toLowerCase());
    if (!file) throw new UserError(`There is no stored thread ${threadId} in ${this.#home}.`);
    return { file, allFiles };
  }

  async #read(file: RolloutFile, allFiles: RolloutFile[], options: ReadOptions): Promise<ReadResult> {
    const reader = new RolloutReader(file, allFiles);
    const replay = new Replay(options);
    for await (const records of recordsUpTo(reader, options)) {
      for (const record of records) replay.read(record);
    }
    const { head, nextOrdinal, damagedLines } = reader;
    if (!head) throw notARollout(file);
    const summary = summarize(file, headerOf(head.meta, replay), readThreadNames(this.#home));
    const { history, usage, notices } = replay;
    const settings = { dynamicTools: head.dynamicTools, ...replay.settings };
    const seenFiles = [...replay.seenFiles.values()];
    const thread = {
      summary,
      history,
      seenFiles,
      prefixes: replay.prefixes,
      settings,
      usage,
      turns: replay.turns(),
      notices: notices.all,
      damagedLines,
    };
    return { thread, head, nextOrdinal, notices };
  }
}

function notARollout(file: RolloutFile): UserError {
  return new UserError(`${file.path} does not begin with a session_meta line, so it cannot be read as a thread.`);
}

function asRecordOf(threadId: string, record: RolloutRecord): RolloutRecord {
  return "thread_id" in record.payload ? { ...record, payload: { ...record.payload, thread_id: threadId } } : record;
}

function summarize(file: RolloutFile, opening: ThreadHeader, names: Map<string, string>): ThreadSummary {
  const updatedAtMs = statSync(file.path, { throwIfNoEntry: false })?.mtimeMs ?? opening.meta.createdAtMs;
  return { ...opening, path: file.path, name: names.get(file.threadId) || null, archived: file.archived, updatedAtMs };
}
