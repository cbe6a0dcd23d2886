// Keeps what a command is about to change, while the sandbox makes the command wait. That is needed only where scans and
// leases leave a gap: in a folder that is too large to follow, and for a file that is neither copied nor safely held.
import type { Stats } from "node:fs";
import { dirname, sep } from "node:path";
import { isWithin, readTextOrEmpty, withAncestors } from "@codex/host";
import type { PendingWrite } from "@codex/sandboxing";
import { couldBeWritten, isReadable, nameFromBytes, namesIn, statsAt } from "../disk.ts";
import { type ContentId, contentOf, idOfLargeFile, isLargeId, whyLeftOut } from "../file-state.ts";
import { fits, LIMITS } from "../scan/measure.ts";
import { Pacer } from "../scan/pacer.ts";
import type { Project } from "../scan/project.ts";
import { isRebuildable } from "../scan/rebuildable.ts";
import type { LargeFiles } from "../store/large-files.ts";
import type { Origins } from "./origins.ts";

export const IN_REPOSITORY = /\/\.git(\/|$)/;

/** What the user has agreed to for one command. */
export interface Consent {
  /** The user was told that these would not come back, so nothing in them is kept. */
  givenUp: string[];
  /** What cannot be kept may be destroyed. */
  mayLose: boolean;
}

/** The turn's recording, as paused writes need it. */
export interface WriteLog {
  /** Whether the path's earlier state is recorded, for the calls that are running. */
  has(path: string): boolean;
  /** Records the path's present state, with the content of a small file. */
  add(path: string): Promise<void>;
  noteGap(reason: string): void;
}

type Effect = Exclude<PendingWrite["effect"], "move">;

export function pathOf(bytes: Buffer): string {
  const names = bytes.toString("latin1").split(sep);
  return names.map((name) => nameFromBytes(Buffer.from(name, "latin1"))).join(sep);
}

const identityOf = ({ dev, ino, birthtimeMs }: Stats): string => `${dev}:${ino}:${birthtimeMs}`;

export class PausedWrites {
  readonly #project: Project;
  readonly #large: LargeFiles;
  readonly #origins: Origins;
  /** The files that were added to though they could not be kept. Their ids have changed, and they still hold what they did. */
  readonly #appended = new Set<string>();
  readonly #rebuildable = new Map<string, boolean>();
  /** Of small files. */
  #copiedBytes = 0;

  constructor(project: Project, large: LargeFiles, origins: Origins) {
    this.#project = project;
    this.#large = large;
    this.#origins = origins;
  }

  /** False if the write would destroy something for good, and the user has not agreed. Calls must not overlap. */
  keep(write: PendingWrite, consent: Consent, log: WriteLog): Promise<boolean> {
    return this.#keep(write, consent, log).catch(() => consent.mayLose || write.effect === "touch");
  }

  async #keep(write: PendingWrite, { givenUp, mayLose }: Consent, log: WriteLog): Promise<boolean> {
    const path = pathOf(write.path);
    if (givenUp.some((each) => isWithin(each, path))) return true;
    if (this.#isUncovered(path) && IN_REPOSITORY.test(path) && isGit(write.pid)) {
      // What Git does in its own folder is recorded as refs and the index.
      await this.#project.watchRepository(path.slice(0, path.search(IN_REPOSITORY)));
      return true;
    }
    const isKept =
      write.effect === "move"
        ? await this.#keepMoved(path, pathOf(write.to ?? write.path), log)
        : await this.#keepPath(path, write.effect, log);
    return isKept || mayLose;
  }

  async #keepPath(path: string, effect: Effect, log: WriteLog): Promise<boolean> {
    const { root, options } = this.#project;
    const stats = statsAt(path);
    const file = stats?.isFile() && !options.isHidden(path) ? stats : null;
    // The kernel will refuse it otherwise.
    const destroys =
      effect === "remove" ? couldBeWritten(dirname(path)) : effect === "overwrite" && couldBeWritten(path);
    if (file && isWithin(root, path) && !isReadable(path)) return !destroys || this.#origins.madePath(path);
    if (!log.has(path) && this.#isUncovered(path) && !this.#isLeftOut(path)) {
      const bytes = file && file.size <= options.maxFileBytes ? file.size : 0;
      if (bytes > 0 && !this.#large.canCopy(this.#copiedBytes + bytes)) return !destroys;
      this.#copiedBytes += bytes;
      await log.add(path);
    }
    if (!file || effect === "touch") return true;
    if (this.#appended.has(identityOf(file))) return !destroys;
    const id = this.#idsOf(path, file).find((each) => this.#origins.found(each));
    if (!id || (await this.#project.held.keep(path, id, effect === "remove"))) return true;
    if (effect === "append") this.#appended.add(identityOf(file));
    return !destroys;
  }

  /** The file may have been moved since the last scan, or its times changed. */
  #idsOf(path: string, stats: Stats): ContentId[] {
    const { tree, options } = this.#project;
    const entry = tree.entryAt(path);
    const scanned = entry?.inode === stats.ino ? contentOf(entry.state) : null;
    const own = idOfLargeFile(stats);
    return [...(isLargeId(scanned) ? [scanned] : []), own, options.originalId(own)];
  }

  async #keepMoved(from: string, to: string, log: WriteLog): Promise<boolean> {
    const { root, uncovered } = this.#project;
    const isFolder = statsAt(from)?.isDirectory() ?? false;
    const places = isFolder
      ? [...uncovered.keys(), ...this.#origins.movedTo].filter((each) => isWithin(from, each))
      : [];
    const sources = [from, ...places].filter((each) => this.#isUncovered(each) && !this.#isLeftOut(each));
    const isFollowed = isWithin(root, to) && !this.#isLeftOut(to) && !this.#isInOwnPlace(to);
    if (sources.length === 0 && !(isFollowed && this.#isUncovered(to))) return true;

    const inside = await this.#list(from);
    if (!isFollowed) {
      for (const path of inside ?? []) if (!(await this.#keepPath(path, "remove", log))) return false;
      return inside !== null;
    }
    const targetOf = (path: string): string => to + path.slice(from.length);
    for (const source of isFolder ? sources : []) this.#origins.movedTo.add(targetOf(source));
    if (!inside) log.noteGap("a folder with too many files was moved");
    for (const path of inside ?? []) {
      if (isWithin(root, path)) this.#origins.movedInodes.add(statsAt(path)?.ino ?? 0);
      for (const end of [path, targetOf(path)]) await this.#keepPath(end, "touch", log);
    }
    return true;
  }

  /** The path and all below it. Null if that is too much to record. */
  async #list(top: string): Promise<string[] | null> {
    const [paths, pacer] = [[top], new Pacer()];
    let bytes = 0;
    for (const path of paths) {
      const stats = statsAt(path);
      if (stats?.isFile() && stats.size <= this.#project.options.maxFileBytes) bytes += stats.size;
      const isEntered = stats?.isDirectory() && !this.#isLeftOut(path);
      for (const name of isEntered ? (namesIn(path) ?? []) : []) paths.push(path + sep + name);
      if (!fits({ entries: paths.length, bytes }, LIMITS.folder)) return null;
      if (pacer.step()) await pacer.rest();
    }
    return paths;
  }

  /** The folder or file around `path` that is too large for scans to follow. */
  #placeOf(path: string): string | undefined {
    const { uncovered } = this.#project;
    return withAncestors(path).find(
      (each) => this.#origins.movedTo.has(each) || whyLeftOut(uncovered.get(each) ?? "") === "large",
    );
  }

  /** Undo does not follow a folder that the turn itself has filled with too much. */
  #isInOwnPlace(path: string): boolean {
    const place = this.#placeOf(path);
    return place !== undefined && this.#origins.madePath(place);
  }

  /** Whether no scan would tell of a change to it. */
  #isUncovered(path: string): boolean {
    const { root, tree } = this.#project;
    const entry = tree.entryAt(path);
    if (!isWithin(root, path) || (entry && whyLeftOut(entry.state) !== "large")) return false;
    const place = this.#placeOf(path);
    // Past this limit, a scan does not even list the files that it leaves out.
    return place === undefined ? tree.leftOut.size > LIMITS.project.entries : !this.#origins.madePath(place);
  }

  #isLeftOut(path: string): boolean {
    const { root, options } = this.#project;
    if (isWithin(options.ownFolder, path) || options.isHidden(path)) return true;
    return withAncestors(path).some((each) => {
      if (each.length <= root.length || (each === path && statsAt(path)?.isFile())) return false;
      // A removal takes the folder's marker too, so the first answer stands.
      const answer = this.#rebuildable.get(each) ?? isRebuildable(each);
      if (answer || each !== path) this.#rebuildable.set(each, answer);
      return answer;
    });
  }
}

function isGit(pid: number): boolean {
  return /^git\b/.test(readTextOrEmpty(`/proc/${pid}/comm`));
}
