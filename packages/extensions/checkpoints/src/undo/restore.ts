// Puts files back. Each is replaced in one step, and nothing is written through a symbolic link.
import { randomBytes } from "node:crypto";
import {
  chmodSync,
  constants,
  lchownSync,
  linkSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { IS_WINDOWS, realPath, statsOf, withSlashes } from "@codex/host";
import { errorCode, fileErrorReason } from "@codex/protocol";
import { onDisk, statsAt } from "../disk.ts";
import {
  ABSENT,
  type Change,
  type ContentId,
  contentOf,
  type FileState,
  idOfLargeFile,
  isLargeId,
  isSameState,
  kindOf,
  linkTargetOf,
  modeOf,
  ownerOf,
} from "../file-state.ts";
import { fetchFromGit } from "../git/held-contents.ts";
import { Pacer } from "../scan/pacer.ts";
import type { Contents } from "../store/contents.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";

export interface Failure {
  path: string;
  reason: string;
}

const wasFolder = ({ before }: Change): boolean => kindOf(before) === "folder";
const willBeFolder = ({ after }: Change): boolean => kindOf(after) === "folder";
const hasNewContent = ({ before, after }: Change): boolean =>
  contentOf(before) === null || contentOf(before) !== contentOf(after);

/** A file with other hard links that the turn wrote in place is restored in place, so that those links go back too. */
function isWrittenInPlace({ path, before, after, isInPlace }: Change): boolean {
  return isInPlace === true && kindOf(before) === "file" && kindOf(after) === "file" && (statsAt(path)?.nlink ?? 1) > 1;
}

function remove({ path, before, after }: Change): void {
  if (kindOf(before) !== "folder") return unlinkSync(onDisk(path));
  try {
    rmdirSync(onDisk(path));
  } catch (error) {
    // A folder stays while it holds files that are not the turn's, or that were left out.
    if (after !== ABSENT || errorCode(error) !== "ENOTEMPTY") throw error;
  }
}

/** A command can write to a file in a folder in which no file can be replaced. Gives the modes to put back. */
function openReadOnlyFolders(changes: Change[]): Map<string, number> {
  const modes = new Map<string, number>();
  for (const folder of new Set(changes.map(({ path }) => dirname(path)))) {
    const stats = statsAt(folder);
    if (!stats?.isDirectory() || stats.mode & 0o200 || stats.uid !== process.geteuid?.()) continue;
    try {
      chmodSync(onDisk(folder), stats.mode | 0o200);
      modes.set(folder, stats.mode);
    } catch {
      // Each file in it then fails with its own reason.
    }
  }
  return modes;
}

/** Only root can give a file away. For anyone else it comes back as their own. */
function setRights(path: string, state: FileState): void {
  const own = [process.geteuid?.(), process.getegid?.()];
  const [uid = -1, gid = -1] =
    ownerOf(state) === "-" ? own : (/^(\d+):(\d+)$/.exec(ownerOf(state))?.slice(1).map(Number) ?? []);
  try {
    lchownSync(onDisk(path), process.geteuid?.() === 0 ? uid : -1, gid);
  } catch (error) {
    if (!["EPERM", "EINVAL", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
  }
  if (kindOf(state) !== "link") chmodSync(onDisk(path), modeOf(state));
}

/** Puts one plan's files back, and keeps what they replace. One that fails does not stop the rest. */
export class Restorer {
  readonly #store: CheckpointStore;
  readonly #contents: Contents;
  readonly #scope: Scope;
  readonly #failures = new Map<string, string>();
  /** Large files that went back by a link. The store lets go of them, since they can now be written. */
  readonly #movedOut = new Set<ContentId>();
  #inPlace = new Set<Change>();

  constructor(store: CheckpointStore, scope: Scope) {
    this.#store = store;
    this.#contents = store.contents;
    this.#scope = scope;
  }

  /** Takes each path from `before`, which is how it is now, to `after`. */
  async restore(changes: Change[]): Promise<Failure[]> {
    // A repository that the turn removed may hold the contents of the other files.
    const isInRepository = ({ path }: Change): boolean => /\/\.git(\/|$)/.test(withSlashes(path));
    const outerFirst = changes.toSorted((a, b) => a.path.length - b.path.length);
    // Keeping a large file gives it another link, so this is asked first.
    this.#inPlace = new Set(changes.filter(isWrittenInPlace));
    const read = this.#store.reader(this.#scope);
    await this.#each(outerFirst, (change) => this.#keepPresent(change, read));
    this.#contents.flush();

    await this.#each(outerFirst.filter(wasFolder), ({ path, before }) =>
      chmodSync(onDisk(path), modeOf(before) | 0o700),
    );
    const readOnly = openReadOnlyFolders(changes);
    const isInTheWay = (change: Change): boolean =>
      change.before !== ABSENT && (change.after === ABSENT || wasFolder(change) !== willBeFolder(change));
    await this.#each(outerFirst.toReversed().filter(isInTheWay), remove);
    const wanted = outerFirst.filter(({ after }) => after !== ABSENT);
    for (const round of [wanted.filter(isInRepository), wanted.filter((change) => !isInRepository(change))]) {
      await fetchFromGit(
        round.map(({ path, after }) => ({ path, state: after })),
        this.#contents,
      );
      await this.#each(round, (change) => this.#create(change));
    }
    for (const [folder, mode] of readOnly) chmodSync(onDisk(folder), mode);
    await this.#each(outerFirst.toReversed().filter(willBeFolder), ({ path, after }) => setRights(path, after));
    for (const id of this.#movedOut) this.#contents.large.remove(id);
    return [...this.#failures].map(([path, reason]) => ({ path, reason }));
  }

  async #each(changes: Change[], step: (change: Change) => void | Promise<void>): Promise<void> {
    const pacer = new Pacer();
    for (const change of changes) {
      try {
        if (!this.#failures.has(change.path)) await step(change);
      } catch (error) {
        this.#failures.set(change.path, fileErrorReason(error));
      }
      if (pacer.step()) await pacer.rest();
    }
  }

  async #keepPresent(change: Change, read: ReturnType<CheckpointStore["reader"]>): Promise<void> {
    const { path, before } = change;
    const id = contentOf(before);
    if (!id || !hasNewContent(change)) return;
    const { state, bytes } = read(path, [id]);
    if (!isSameState(state, before)) throw new Error("it has just been changed");
    if (bytes) return this.#contents.keep(id, bytes);
    const { large } = this.#contents;
    const stats = statsAt(path);
    if (large.has(id)) return;
    const link = stats && large.canLink(stats) ? large.link(id, path) : null;
    if (link) return large.adopt(id, link);
    const isIntact = (): boolean => isSameState(read(path, [id]).state, before);
    if (!(await large.copy(id, path, isIntact))) throw new Error("there is no room to keep what is there now");
  }

  async #create(change: Change): Promise<void> {
    const { path, after } = change;
    const folder = dirname(path);
    if (realPath(folder) !== folder) throw new Error("its folder has become a symbolic link");
    mkdirSync(onDisk(willBeFolder(change) ? path : folder), { recursive: true });
    if (willBeFolder(change)) return;
    if (!hasNewContent(change)) return setRights(path, after);
    const id = contentOf(after);
    const draft = join(folder, `.codex-undo-${randomBytes(6).toString("hex")}`);
    try {
      if (id === null) symlinkSync(onDisk(linkTargetOf(after)), onDisk(draft));
      else await this.#write(id, draft);
      setRights(draft, after);
      await this.#replace(draft, change);
      if (isLargeId(id)) this.#contents.addAlias(idOfLargeFile(lstatSync(onDisk(path))), id);
    } finally {
      rmSync(onDisk(draft), { force: true });
    }
  }

  async #write(id: ContentId, draft: string): Promise<void> {
    const { large } = this.#contents;
    const stats = statsOf(large.pathOf(id));
    if (!stats) {
      const bytes = this.#contents.get(id);
      if (!bytes) throw new Error("its earlier content is no longer stored");
      return writeFileSync(onDisk(draft), bytes, { flag: "wx", mode: 0o600 });
    }
    try {
      if (stats.nlink === 1 && isLargeId(id)) {
        linkSync(large.pathOf(id), onDisk(draft));
        return void this.#movedOut.add(id);
      }
    } catch {
      // It is on another file system.
    }
    await copyFile(large.pathOf(id), onDisk(draft), constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  }

  async #replace(draft: string, change: Change): Promise<void> {
    try {
      if (!this.#inPlace.has(change)) return renameSync(onDisk(draft), onDisk(change.path));
    } catch (error) {
      // A file that is mounted cannot be replaced, nor on Windows one that a program has open.
      if (errorCode(error) !== (IS_WINDOWS ? "EPERM" : "EBUSY") || kindOf(change.before) !== "file") {
        this.#movedOut.delete(contentOf(change.after) ?? "");
        throw error;
      }
    }
    await copyFile(onDisk(draft), onDisk(change.path));
  }
}
