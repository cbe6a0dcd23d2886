// Keeps large files from being lost while commands run, without copying them in advance.
//
// An open file outlasts its name, so what a command removes can still be copied afterwards. A lease makes a command that
// wants to write wait until the file has been copied. A hard link saves the copy, but programs notice one, and gzip refuses
// such a file. So links are for a command that is likely to remove the file, and for where files cannot be held open.
import { closeSync, fstatSync, rmSync, type Stats } from "node:fs";
import { isLeaseIntact, statsOf, takeReadLease } from "@codex/host";
import { isOnLocalDisk, openExactly, statsAt } from "../disk.ts";
import { type Change, type ContentId, contentOf, idOfLargeFile, isLargeId, sizeOf } from "../file-state.ts";
import type { LargeFiles } from "../store/large-files.ts";

const MAX_OPEN_FILES = 1000;
const UNLEASED = { bytesEach: 32 * 1024 * 1024, bytesPerTurn: 256 * 1024 * 1024 };
/** How long a writer waits before the copy begins. */
const POLL = { leastMs: 10, msPerFile: 0.1 };

interface Held {
  path: string;
  /** Its id on disk, which differs from the recorded one if an undo has copied it back. */
  diskId: ContentId;
  file: number | null;
  isLeased: boolean;
  link: string | null;
  saving?: Promise<boolean>;
}

export class HeldFiles {
  readonly #store: LargeFiles;
  readonly #held = new Map<ContentId, Held>();
  readonly #localDevices = new Map<number, boolean>();
  #openFiles = 0;
  #unleasedBytes = 0;
  #isPollDue = false;

  constructor(store: LargeFiles) {
    this.#store = store;
  }

  /** Call before a command. `effect` is what its text says will happen to the file. */
  async hold(path: string, id: ContentId, effect: "removed" | "overwritten" | null): Promise<void> {
    if (!this.#held.has(id) && !this.#store.has(id)) this.#open(path, id, effect === null);
    const held = this.#held.get(id);
    if (!held) return;
    if (effect === "removed") held.link ??= this.#store.link(id, path);
    // Some programs, such as truncate, give up rather than wait for a lease.
    const isUnheld = effect === "removed" && held.link === null && held.file === null;
    if (effect === "overwritten" || isUnheld || (effect === null && this.#needsCopy(id, held)))
      await this.#save(id, held);
  }

  /** Stores the content of each large file that has changed, unless the same changes show it at another path, as after a move. */
  async saveDestroyed(changes: Change[]): Promise<void> {
    if (this.#held.size === 0 || changes.length === 0) return;
    const surviving = new Set(
      changes.filter(({ before, after }) => before !== after).map(({ after }) => contentOf(after)),
    );
    for (const { before, after } of changes) {
      const id = contentOf(before);
      const held = isLargeId(id) && id !== contentOf(after) && !surviving.has(id) ? this.#held.get(id) : undefined;
      if (id && held) await this.#save(id, held);
    }
  }

  /** Call before this process writes the file itself, since it would wait for its own lease. */
  async saveNow(path: string): Promise<void> {
    const stats = this.#held.size > 0 ? statsAt(path) : null;
    for (const [id, held] of stats ? this.#held : [])
      if (stats && held.diskId === idOfLargeFile(stats)) await this.#save(id, held);
  }

  /** Links that stand in for an open file are costly to make, so they stay until `isFinal`. */
  releaseAll(isFinal: boolean): void {
    if (isFinal) this.#unleasedBytes = 0;
    for (const [id, held] of this.#held) if (!held.saving && (isFinal || held.file !== null)) this.#release(id, held);
  }

  /** Without a lease nothing delays a writer, so such files are copied beforehand, as far as that is cheap. */
  #needsCopy(id: ContentId, { isLeased }: Held): boolean {
    const size = sizeOf(id);
    if (isLeased || size > UNLEASED.bytesEach || this.#unleasedBytes + size > UNLEASED.bytesPerTurn) return false;
    this.#unleasedBytes += size;
    return true;
  }

  #open(path: string, id: ContentId, mayLink: boolean): void {
    const stats = statsAt(path);
    if (!stats?.isFile()) return;
    const held: Held = { path, diskId: idOfLargeFile(stats), file: null, isLeased: false, link: null };
    this.#held.set(id, held);
    try {
      // A network file system cannot remove the folder of an open file.
      if (this.#openFiles < MAX_OPEN_FILES && this.#isLocal(path, stats)) held.file = openExactly(path);
    } catch {
      // A link may do.
    }
    if (held.file === null) {
      if (mayLink) held.link = this.#store.link(id, path);
      return;
    }
    this.#openFiles++;
    held.isLeased = takeReadLease(held.file);
    this.#pollSoon();
  }

  #isLocal(path: string, { dev }: Stats): boolean {
    const isLocal = this.#localDevices.get(dev) ?? isOnLocalDisk(path);
    this.#localDevices.set(dev, isLocal);
    return isLocal;
  }

  #pollSoon(): void {
    if (this.#isPollDue) return;
    this.#isPollDue = true;
    setTimeout(
      () => {
        this.#isPollDue = false;
        for (const [id, held] of this.#held) {
          if (held.file === null || held.saving) continue;
          // A file that has lost its last name would be gone if this process were killed.
          const isDue = (held.isLeased && !isLeaseIntact(held.file)) || fstatSync(held.file).nlink === 0;
          if (isDue) void this.#save(id, held);
          else this.#pollSoon();
        }
      },
      Math.max(POLL.leastMs, this.#openFiles * POLL.msPerFile),
    ).unref();
  }

  /** Never rejects. */
  #save(id: ContentId, held: Held): Promise<boolean> {
    const { path, file, link, diskId } = held;
    const stats = (): Stats | null | undefined => (file === null ? statsAt(link ?? path) : fstatSync(file));
    const isIntact = (): boolean => {
      const now = stats();
      return (file !== null && held.isLeased && isLeaseIntact(file)) || (!!now && idOfLargeFile(now) === diskId);
    };
    const save = async (): Promise<boolean> => {
      if (!isIntact()) return false;
      if (link === null || statsOf(link)?.nlink !== 1)
        return this.#store.copy(id, file === null ? (link ?? path) : `/proc/self/fd/${file}`, isIntact);
      this.#store.adopt(id, link);
      return true;
    };
    held.saving ??= save()
      .catch(() => false)
      .finally(() => this.#release(id, held));
    return held.saving;
  }

  #release(id: ContentId, { file, link }: Held): void {
    this.#held.delete(id);
    if (link !== null) rmSync(link, { force: true });
    if (file === null) return;
    closeSync(file);
    this.#openFiles--;
  }
}
