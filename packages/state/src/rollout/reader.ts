import { fileErrorReason, UserError } from "@codex/protocol";
import { readRecords, type RolloutRecord } from "./lines.ts";
import { readHead, type RolloutHead } from "./meta.ts";
import type { RolloutFile } from "./paths.ts";

/** A thread's records in order, across the earlier files that its own file builds on. */
export class RolloutReader {
  /** Those of the thread's own file. They are known once the records have been read. */
  head: RolloutHead | null = null;
  nextOrdinal: number | null = null;
  damagedLines = 0;
  readonly #file: RolloutFile;
  readonly #allFiles: RolloutFile[];

  constructor(file: RolloutFile, allFiles: RolloutFile[]) {
    this.#file = file;
    this.#allFiles = allFiles;
  }

  /** Batches of records, without the `session_meta` lines. */
  async *records(): AsyncGenerator<RolloutRecord[]> {
    try {
      yield* this.#read([this.#file], Infinity);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(`Cannot read ${this.#file.path}: ${fileErrorReason(error)}.`);
    }
  }

  /** `chain` is the file to read, then those that build on it. */
  async *#read(chain: [RolloutFile, ...RolloutFile[]], endOffset: number): AsyncGenerator<RolloutRecord[]> {
    const [file] = chain;
    let head: RolloutHead | null = null;
    for await (const batch of readRecords(file.path, endOffset)) {
      const records = batch.filter((record) => record !== "damaged");
      this.damagedLines += batch.length - records.length;
      if (!head && records[0]) {
        head = readHead(records[0]);
        this.head ??= head;
        if (head?.base) yield* this.#read([this.#baseFile(head.base.segmentId, chain), ...chain], head.base.endOffset);
      }
      const ordinal = records.findLast((record) => record.ordinal !== undefined)?.ordinal;
      if (file === this.#file && ordinal !== undefined) this.nextOrdinal = ordinal + 1;
      yield records.filter((record) => record.type !== "session_meta");
    }
  }

  #baseFile(segmentId: string, chain: RolloutFile[]): RolloutFile {
    const file = this.#allFiles.find((each) => each.segmentId === segmentId && !chain.includes(each));
    if (file) return file;
    throw new UserError(
      `Thread ${this.#file.threadId} goes on from the rollout ${segmentId}, which is missing. Restore that file.`,
    );
  }
}

async function readFileHead({ path }: RolloutFile): Promise<RolloutHead | null> {
  for await (const [first] of readRecords(path)) {
    if (first) return first === "damaged" ? null : readHead(first);
  }
  return null;
}

/** Another thread whose history lies in a file of this one. */
export async function findDependent(threadId: string, allFiles: RolloutFile[]): Promise<string | null> {
  const segments = allFiles.filter((file) => file.threadId === threadId).map((file) => file.segmentId);
  // Ids sort by time, and a fork is younger than its source.
  for (const file of allFiles.filter((each) => each.threadId > threadId)) {
    const base = (await readFileHead(file).catch(() => null))?.base;
    if (base && segments.includes(base.segmentId)) return file.threadId;
  }
  return null;
}
