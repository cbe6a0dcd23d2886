// Keeps large files, and the files of large folders, from being lost while commands run, without copying them in advance.
//
// An open file outlasts its name, so what a command removes can still be copied afterwards. A lease makes a command that
// wants to write wait until the file has been copied. A hard link saves the copy, but programs notice one, and gzip refuses
// such a file. So links are for a command that is likely to remove the file, and for where files cannot be held open.
// A file that gets no lease is copied once, beforehand.
//
// A lease delays a writer for only 45 seconds. So commands are stopped while this process is suspended, and a file that may
// take longer to copy has the sandbox pause the writer.
import { closeSync, fstatSync, rmSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurnOfEventLoop } from "node:timers/promises";
import {
  beforeSuspend,
  isLeaseInForce,
  isLeaseIntact,
  onLeaseBreak,
  openFileLimit,
  statsOf,
  takeReadLease,
} from "@codex/host";
import { lazy } from "@codex/protocol";
import { couldBeWritten, isOnLocalDisk, openExactly, statsAt } from "../disk.ts";
import { type Change, type ContentId, contentOf, idOfLargeFile, isLargeId, sizeOf } from "../file-state.ts";
import type { LargeFiles } from "../store/large-files.ts";

/** The rest of the program needs descriptors too. */
const maxOpenFiles = lazy(() => Math.max(openFileLimit() - 4096, openFileLimit() / 2));
/** More than this take too long to open for each command, and stay open until the turn ends. */
const FEW_FILES = 1000;
/** Each turn may copy this much of what has no lease, however full the store is. */
const MIN_SPARE_BYTES = 256 * 1024 * 1024;
/** A slow disk copies this much within the time of a lease. */
const MAX_QUICK_BYTES = 256 * 1024 * 1024;
const POLL = { leastMs: 10, msPerFile: 0.1 };
const LEASES_PER_LOOK = 500;
const COPIES_AT_ONCE = 32;

/** In all projects. */
let openFiles = 0;

interface Held {
  path: string;
  /** Its id on disk, which differs from the recorded one if an undo has copied it back. */
  diskId: ContentId;
  ctimeMs: number;
  file: number | null;
  isLeased: boolean;
  link: string | null;
  saving?: Promise<boolean>;
}

function sourceOf({ path, file, link }: Held): string {
  return file === null ? (link ?? path) : `/proc/self/fd/${file}`;
}

function isIntact({ path, file, link, diskId, ctimeMs, isLeased }: Held): boolean {
  const hasLease = file !== null && isLeased;
  if (hasLease && isLeaseIntact(file)) return true;
  const hasRunOut = hasLease && !isLeaseInForce(file);
  const now = file === null ? statsAt(link ?? path) : fstatSync(file);
  // A writer can set the modification time back, but not the time of the last change.
  return !!now && idOfLargeFile(now) === diskId && (!hasRunOut || now.ctimeMs === ctimeMs);
}

/** Whether a writer waits for it. */
function isWanted({ file, isLeased, saving }: Held): boolean {
  return file !== null && isLeased && !saving && !isLeaseIntact(file);
}

export class HeldFiles {
  readonly #store: LargeFiles;
  readonly #freezeCommands: () => () => void;
  readonly #held = new Map<ContentId, Held>();
  readonly #localDevices = new Map<number, boolean>();
  /** In the order in which they were taken, which is that of their folders. */
  #leases: [ContentId, Held][] = [];
  #stopListening: (() => void) | null = null;
  #stopFreezing: (() => void) | null = null;
  /** Which of the leases was last found broken, and how many searches have begun. */
  readonly #search = { start: 0, count: 0 };
  #spareBytes: number | undefined;
  #isPollDue = false;

  /** `freezeCommands` stops the commands that run in the project, and gives a function that continues them. */
  constructor(store: LargeFiles, freezeCommands: () => () => void) {
    this.#store = store;
    this.#freezeCommands = freezeCommands;
  }

  /** Whether a lease could run out before its file is copied. */
  get hasSlowCopies(): boolean {
    return this.#leases.some(([id]) => sizeOf(id) > MAX_QUICK_BYTES && this.#held.has(id));
  }

  /** Call before a command. `effect` is what its text says will happen to the file. A small one is one of very many. */
  async hold(path: string, id: ContentId, effect: "removed" | "overwritten" | null, isSmall = false): Promise<void> {
    const isNew = !this.#held.has(id) && !this.#store.has(id);
    const isSurplus = isSmall && openFiles >= maxOpenFiles();
    if (isNew) this.#open(path, id);
    const held = this.#held.get(id);
    if (!held) return;
    // Some programs, such as truncate, give up rather than wait for a lease.
    if (effect === "overwritten") {
      await this.#save(id, held);
      return;
    }
    if (isNew && effect === null && !held.isLeased && !isSurplus && (await this.#copySpare(id, held))) return;
    const needsLink =
      effect === "removed" || (isNew && (held.file === null || !(isSmall || this.#store.canCopy(sizeOf(id)))));
    if (needsLink) held.link ??= this.#store.link(id, path);
    if (needsLink && held.link === null && held.file === null) await this.#save(id, held);
  }

  /** Of files that `hold` was given, those that a program could still destroy for good. */
  exposed(files: { path: string; id: ContentId }[]): string[] {
    const unstored = files.filter(({ id }) => this.#held.has(id) || !this.#store.has(id));
    const bytes = unstored.reduce((sum, { id }) => sum + sizeOf(id), 0);
    const hasRoom = bytes === 0 || bytes <= this.#store.roomOnDisk();
    const isSafe = ({ path, id }: (typeof files)[number]): boolean => {
      const held = this.#held.get(id);
      if (held?.isLeased) return hasRoom && sizeOf(id) <= this.#store.maxCopyBytes;
      // Another user's file can only be removed.
      if (couldBeWritten(path)) return false;
      const isHeld = !!held && (held.link !== null || (held.file !== null && this.#store.canCopy(sizeOf(id))));
      return isHeld || !couldBeWritten(dirname(path));
    };
    return unstored.filter((file) => !isSafe(file)).map(({ path }) => path);
  }

  /** Call while a command waits to remove the file or write to it. False if its content would be lost. */
  async keep(path: string, id: ContentId, isRemoved: boolean): Promise<boolean> {
    if (this.#store.has(id)) return true;
    if (!this.#held.has(id)) this.#open(path, id);
    const held = this.#held.get(id);
    if (!held) return false;
    if (!held.saving) held.path = path;
    if (isRemoved && !held.saving && isIntact(held)) {
      held.link ??= this.#store.link(id, path);
      if (held.link !== null && statsOf(held.link)?.nlink === 2) return true;
    }
    return this.#save(id, held);
  }

  /** Stores the content of each large file that has changed, unless the same changes show it at another path, as after a move. */
  async saveDestroyed(changes: Change[]): Promise<void> {
    if (this.#held.size === 0 || changes.length === 0) return;
    const surviving = new Set(
      changes.filter(({ before, after }) => before !== after).map(({ after }) => contentOf(after)),
    );
    const saving: Promise<boolean>[] = [];
    for (const { before, after } of changes) {
      const id = contentOf(before);
      const held = isLargeId(id) && id !== contentOf(after) && !surviving.has(id) ? this.#held.get(id) : undefined;
      if (id && held) saving.push(this.#save(id, held));
      if (saving.length === COPIES_AT_ONCE) await Promise.all(saving.splice(0));
    }
    await Promise.all(saving);
  }

  /** Call before this process writes the file itself, since it would wait for its own lease. */
  async saveNow(path: string): Promise<void> {
    const stats = this.#held.size > 0 ? statsAt(path) : null;
    const diskId = stats && idOfLargeFile(stats);
    for (const [id, held] of diskId ? this.#held : []) if (held.diskId === diskId) await this.#save(id, held);
  }

  /** Links that stand in for an open file are costly to make, so they stay until `isFinal`. */
  releaseAll(isFinal: boolean): void {
    if (isFinal) this.#spareBytes = undefined;
    else if (this.#leases.length > FEW_FILES) return;
    for (const [id, held] of this.#held) if (!held.saving && (isFinal || held.file !== null)) this.#release(id, held);
    this.#stopListening?.();
    this.#stopFreezing?.();
    [this.#leases, this.#stopListening, this.#stopFreezing] = [[], null, null];
  }

  /** Without a lease nothing delays a writer, so the file is copied beforehand. False if it is not. */
  async #copySpare(id: ContentId, held: Held): Promise<boolean> {
    if (!couldBeWritten(held.path)) return false;
    this.#spareBytes ??= Math.max(this.#store.roomForSpares(), MIN_SPARE_BYTES);
    const hasRoom = sizeOf(id) <= this.#spareBytes;
    if (hasRoom) this.#spareBytes -= sizeOf(id);
    const isCopied = await this.#store.copy(id, sourceOf(held), () => isIntact(held), hasRoom);
    if (isCopied && !held.saving) this.#release(id, held);
    return isCopied;
  }

  #open(path: string, id: ContentId): void {
    const stats = statsAt(path);
    if (!stats?.isFile()) return;
    const held: Held = {
      path,
      diskId: idOfLargeFile(stats),
      ctimeMs: stats.ctimeMs,
      file: null,
      isLeased: false,
      link: null,
    };
    this.#held.set(id, held);
    try {
      // A network file system cannot remove the folder of an open file.
      if (openFiles < maxOpenFiles() && this.#isLocal(path, stats)) held.file = openExactly(path);
    } catch {
      // A link may do.
    }
    if (held.file === null) return;
    openFiles++;
    this.#stopListening ??= onLeaseBreak(() => void this.#saveWanted());
    held.isLeased = takeReadLease(held.file);
    if (held.isLeased) {
      this.#leases.push([id, held]);
      this.#stopFreezing ??= beforeSuspend(this.#freezeCommands);
    }
    this.#pollSoon();
  }

  /** The notice does not say which file a writer waits for. It is mostly the one after the last, so the search starts there. */
  async #saveWanted(): Promise<void> {
    const [leases, { start }, count] = [this.#leases, this.#search, ++this.#search.count];
    for (let step = 1; step <= leases.length && count === this.#search.count; step++) {
      const at = (start + step) % leases.length;
      const [id = "", held] = leases[at] ?? [];
      if (held && this.#held.get(id) === held && isWanted(held)) {
        this.#search.start = at;
        void this.#save(id, held);
      }
      if (step % LEASES_PER_LOOK === 0) await nextTurnOfEventLoop();
    }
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
          if (isWanted(held) || fstatSync(held.file).nlink === 0) void this.#save(id, held);
          else this.#pollSoon();
        }
      },
      Math.max(POLL.leastMs, this.#held.size * POLL.msPerFile),
    ).unref();
  }

  /** Never rejects. */
  #save(id: ContentId, held: Held): Promise<boolean> {
    const { link } = held;
    const save = async (): Promise<boolean> => {
      if (!isIntact(held)) return false;
      if (link === null || statsOf(link)?.nlink !== 1)
        return this.#store.copy(id, sourceOf(held), () => isIntact(held));
      this.#store.adopt(id, link);
      return true;
    };
    held.saving ??= save()
      .catch(() => false)
      .finally(() => this.#release(id, held));
    return held.saving;
  }

  #release(id: ContentId, held: Held): void {
    const { file, link } = held;
    if (this.#held.get(id) !== held) return;
    this.#held.delete(id);
    if (link !== null) rmSync(link, { force: true });
    if (file === null) return;
    closeSync(file);
    openFiles--;
  }
}
