// Changes as front ends show them: files only, with renames, and with diffs up to a limit.
import { describeEdit } from "@codex/apply-patch";
import type { FileUpdateChange } from "@codex/protocol";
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

const MAX_DIFFED = { files: 500, bytesEach: 256 * 1024, bytes: 8 * 1024 * 1024 };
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
    const [removed, added] = [files.filter(({ to }) => !to), files.filter(({ from }) => !from)];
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

  async describe(files: FileChange[]): Promise<FileUpdateChange[]> {
    let bytes = 0;
    const diffed = files.slice(0, MAX_DIFFED.files).filter(({ from, to }) => {
      const sizes = [from, to].map((version) => sizeOf(contentOf(version?.state ?? ABSENT) ?? ".0"));
      return Math.max(...sizes) <= MAX_DIFFED.bytesEach && (bytes += Math.max(...sizes)) <= MAX_DIFFED.bytes;
    });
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
    await fetchFromGit(
      versions.filter(({ state }) => sizeOf(contentOf(state) ?? ".0") <= MAX_DIFFED.bytesEach),
      this.#store.contents,
    ).catch(() => {});
  }

  /** Null if it is large, binary or not at hand. */
  #textOf(version: Version | null): Buffer | null {
    if (!version) return null;
    const id = contentOf(version.state);
    if (id === null) return Buffer.from(`(a link to ${linkTargetOf(version.state)})\n`);
    if (sizeOf(id) > MAX_DIFFED.bytesEach) return null;
    const present = (): Buffer | undefined => {
      const { state, bytes } = this.#read(version.path, [id]);
      return contentOf(state) === id ? bytes : undefined;
    };
    const bytes = this.#store.contents.get(id) ?? present();
    return bytes && !bytes.includes(0) ? bytes : null;
  }
}
