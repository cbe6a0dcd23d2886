// Changes as front ends show them: files only, with renames, and with diffs up to a limit.
import { readFileSync } from "node:fs";
import { describeEdit } from "@codex/apply-patch";
import { type ChangePage, type FileUpdateChange, MAX_DIFFED_BYTES } from "@codex/protocol";
import {
  ABSENT,
  type Change,
  contentOf,
  type FileState,
  kindOf,
  linkTargetOf,
  sizeOf,
  whyLeftOut,
} from "../file-state.ts";
import { fetchFromGit, type Version } from "../git/held-contents.ts";
import { GIT } from "../git/refs.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";

/** The most that one answer compares. */
const PAGE_LIMITS = { files: 500, bytes: MAX_DIFFED_BYTES };
/** With more files removed or added than this, only those with the same content count as renamed. */
const MAX_COMPARED_FILES = 50;
const MIN_SHARED_LINES = 0.5;

/** A side is null where there is no file. */
export interface FileChange {
  from: Version | null;
  to: Version | null;
}

function versionOf(path: string, state: FileState): Version | null {
  return state === ABSENT || kindOf(state) === "folder" ? null : { path, state };
}

const pathOf = ({ from, to }: FileChange): string => (from ?? to)?.path ?? "";

/** The files among `changes`, by path. A file that was moved as it is counts once. */
export function fileChanges(changes: Change[]): FileChange[] {
  const files = changes
    .filter(({ path, before, after }) => !path.startsWith(GIT.any) && !whyLeftOut(before) && !whyLeftOut(after))
    .map(({ path, before, after }) => ({ from: versionOf(path, before), to: versionOf(path, after) }))
    .filter(({ from, to }) => from ?? to);
  const added = new Map<string, FileChange[]>();
  for (const file of files) {
    const id = file.from ? null : contentOf(file.to?.state ?? ABSENT);
    if (!id || sizeOf(id) === 0) continue;
    if (!added.has(id)) added.set(id, []);
    added.get(id)?.push(file);
  }
  for (const file of files.toReversed()) {
    const renameTarget = file.to ? undefined : added.get(contentOf(file.from?.state ?? ABSENT) ?? "")?.pop();
    if (renameTarget) [file.to, renameTarget.to] = [renameTarget.to, null];
  }
  return files.filter(({ from, to }) => from ?? to).toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
}

function bytesOf({ from, to }: FileChange): number {
  return [from, to].reduce((sum, version) => sum + sizeOf(contentOf(version?.state ?? ABSENT) ?? ".0"), 0);
}

const isTooLarge = (file: FileChange): boolean => bytesOf(file) > MAX_DIFFED_BYTES;

/** The first files, as far as one answer can compare them. */
function firstPage(files: FileChange[]): FileChange[] {
  let bytes = 0;
  return files
    .slice(0, PAGE_LIMITS.files)
    .filter((file) => (bytes += isTooLarge(file) ? 0 : bytesOf(file)) <= PAGE_LIMITS.bytes);
}

function sharedLines(a: Set<string>, b: Set<string>): number {
  return [...a].filter((line) => b.has(line)).length / Math.max(a.size, b.size, 1);
}

export class Preview {
  readonly #store: CheckpointStore;
  readonly #read: ReturnType<CheckpointStore["reader"]>;

  constructor(store: CheckpointStore, scope: Scope) {
    this.#store = store;
    this.#read = store.reader(scope);
  }

  /** Like `fileChanges`, but a file that was moved and edited counts once too. */
  async files(changes: Change[]): Promise<FileChange[]> {
    const files = fileChanges(changes);
    const compared = firstPage(files.filter(({ from, to }) => !from || !to)).filter((file) => !isTooLarge(file));
    const [removed, added] = [compared.filter(({ to }) => !to), compared.filter(({ from }) => !from)];
    if ([removed, added].some(({ length }) => length === 0 || length > MAX_COMPARED_FILES)) return files;
    await this.#fetch([...removed, ...added]);
    const linesOf = (version: Version | null): Set<string> =>
      new Set(
        String(this.#textOf(version) ?? "")
          .split("\n")
          .filter((line) => line.trim()),
      );
    const candidates = new Map(added.map((file) => [file, linesOf(file.to)]));
    for (const file of removed) {
      const lines = linesOf(file.from);
      const [best] = [...candidates]
        .map(([renameTarget, other]) => ({ renameTarget, share: sharedLines(lines, other) }))
        .toSorted((a, b) => b.share - a.share);
      if (!best || best.share < MIN_SHARED_LINES) continue;
      [file.to, best.renameTarget.to] = [best.renameTarget.to, null];
      candidates.delete(best.renameTarget);
    }
    return files.filter(({ from, to }) => from ?? to);
  }

  /** The page of `files` that begins at the index `start`. */
  async page(files: FileChange[], start: number): Promise<ChangePage> {
    const page = firstPage(files.slice(start));
    const end = start + page.length;
    return {
      changes: await this.describe(page),
      tooLarge: page.filter(isTooLarge).map(pathOf),
      fileCount: files.length,
      nextCursor: end < files.length ? String(end) : null,
    };
  }

  /** Only the files of the first page have a diff. */
  async describe(files: FileChange[]): Promise<FileUpdateChange[]> {
    const diffed = firstPage(files).filter((file) => !isTooLarge(file));
    await this.#fetch(diffed);
    const isDiffed = new Set(diffed);
    return files.map((file) => {
      const { from, to } = file;
      const texts = isDiffed.has(file) ? [from, to].map((version) => version && this.#textOf(version)) : [];
      const isShown = texts.length > 0 && (!from || texts[0]) && (!to || texts[1]);
      const [before = null, after = null] = isShown ? texts : [from, to].map((version) => version && Buffer.alloc(0));
      const change = describeEdit({ path: pathOf(file), before, after });
      return from && to && from.path !== to.path ? { ...change, kind: { type: "update", move_path: to.path } } : change;
    });
  }

  async #fetch(files: FileChange[]): Promise<void> {
    const versions = files.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
    await fetchFromGit(versions, this.#store.contents).catch(() => {});
  }

  /** Null if it is binary or not at hand. */
  #textOf(version: Version | null): Buffer | null {
    if (!version) return null;
    const id = contentOf(version.state);
    if (id === null) return Buffer.from(`(a link to ${linkTargetOf(version.state)})\n`);
    const present = (): Buffer | undefined => {
      const { state, bytes } = this.#read(version.path, [id]);
      return contentOf(state) === id ? (bytes ?? readFileSync(version.path)) : undefined;
    };
    const bytes = this.#store.contents.get(id) ?? present();
    return bytes && !bytes.includes(0) ? bytes : null;
  }
}
