import type { FileUpdateChange } from "@codex/protocol";
import { diffHunks } from "./diff.ts";
import type { FileEntry } from "./disk.ts";
import { Draft, type FileEdit, type Overwrite } from "./draft.ts";
import { applyHunks } from "./hunks.ts";
import { type Hunk, isFilePath, parsePatch, type Section } from "./parse.ts";
import { PatchError } from "./patch-error.ts";
import { refusePlaceholder } from "./placeholders.ts";
import { insertLines, inStyleOf, type Replacement, replaceText } from "./replace.ts";
import { decodeTextFile, decodeUtf16, isBinary, isUtf16 } from "./text-file.ts";
import type { WriteOptions } from "./write.ts";

const CONTEXT_LINES = 1;

/** One edit of one file, by someone who saw the file with some text replaced by masks. Both methods throw to refuse. */
export interface Unmasking {
  /** A piece of the edit, with the real text in place of each mask. */
  restore(text: string): string;
  /** Gets the file's whole new text. */
  check(after: string): void;
}

/** `path` is the real path of the file that the edit calls `name`, and `before` is its text. */
export type Unmask = (name: string, path: string, before: string) => Unmasking;

type Restore = (text: string) => string;

const NO_MASKS: Unmasking = { restore: (text) => text, check: () => {} };

/** Works out changes to files without writing, so that they can be shown and approved before `commit`. */
export class EditPlan {
  readonly #draft: Draft;
  readonly #changes: FileUpdateChange[] = [];
  readonly #summary = { A: new Set<string>(), M: new Set<string>(), D: new Set<string>() };
  readonly #overwritten: string[] = [];
  /** By path, since a patch may delete a file and add it again. */
  readonly #deleted = new Map<string, Buffer>();
  readonly #unmask: Unmask | undefined;

  /** Relative paths start at `cwd`. */
  constructor(cwd: string, unmask?: Unmask) {
    this.#unmask = unmask;
    this.#draft = new Draft(cwd);
  }

  /** The real paths that the plan has read or would change. After a failure, those whose text the error may quote. */
  get paths(): string[] {
    return this.#draft.paths;
  }

  get changes(): FileUpdateChange[] {
    return this.#changes.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  }

  get overwrites(): Overwrite[] {
    return this.#draft.overwrites;
  }

  addPatch(patch: string): void {
    for (const section of parsePatch(patch)) {
      if (section.type === "add") this.#add(section);
      else if (section.type === "delete") this.#delete(section.path);
      else this.#update(section);
    }
  }

  /** Sets a file's whole text. An existing file keeps its BOM and line endings. */
  addWrite(name: string, content: string): void {
    checkFilePath(name);
    const previous = this.#draft.read(name).file?.bytes ?? null;
    const bytes = this.#unmasked(name, (restore) => inStyleOf(name, previous, restore(content)));
    this.#write(name, bytes, "replace");
  }

  addReplacement(name: string, { oldText, newText, ...which }: Replacement): void {
    checkFilePath(name);
    const file = decodeTextFile(name, this.#existing(name).bytes);
    const bytes = this.#unmasked(name, (restore) =>
      replaceText(file, { oldText: restore(oldText), newText: restore(newText), ...which }),
    );
    this.#write(name, bytes, "edit");
  }

  addInsertion(name: string, afterLine: number, text: string): void {
    checkFilePath(name);
    const file = decodeTextFile(name, this.#existing(name).bytes);
    const bytes = this.#unmasked(name, (restore) => insertLines(file, afterLine, restore(text)));
    this.#write(name, bytes, "edit");
  }

  /** Writes all of the files or none. Refuses if any is no longer as it was when the plan read it. */
  commit(options: WriteOptions): { summary: string; edits: FileEdit[] } {
    const edits = this.#draft.commit(options);
    const files = Object.entries(this.#summary).flatMap(([mark, names]) => [...names].map((name) => `${mark} ${name}`));
    const notes = this.#overwritten.map((name) => `Note: ${name} already existed and was overwritten.`);
    return { summary: ["Success. Updated the following files:", ...files, ...notes, ""].join("\n"), edits };
  }

  #add({ path: name, lines }: Extract<Section, { type: "add" }>): void {
    if (this.#draft.read(name).file) this.#overwritten.push(name);
    const bytes = this.#unmasked(name, (restore) => Buffer.from(lines.map((line) => `${restore(line)}\n`).join("")));
    this.#write(name, bytes, "replace");
  }

  #delete(name: string): void {
    const { path, bytes } = this.#draft.remove(name);
    this.#deleted.set(path, bytes);
    this.#changes.push({ path, kind: { type: "delete" }, diff: shownText(bytes) });
    this.#summary.D.add(name);
  }

  #update({ path: name, moveTo, hunks }: Extract<Section, { type: "update" }>): void {
    const file = this.#existing(name);
    const apply = (restore: Restore): Buffer =>
      applyHunks(
        decodeTextFile(name, file.bytes),
        hunks.map((hunk) => restored(hunk, restore)),
      );
    const bytes = hunks.length === 0 ? file.bytes : this.#unmasked(name, apply);
    if (moveTo === null || this.#draft.read(moveTo).path === this.#draft.read(name).path) {
      this.#write(name, bytes, "edit");
      return;
    }
    const destination = this.#draft.read(moveTo);
    if (destination.file) {
      this.#overwritten.push(moveTo);
      this.#changes.push({ path: destination.path, kind: { type: "delete" }, diff: shownText(destination.file.bytes) });
    }
    const { from, to } = this.#draft.move(name, moveTo, bytes);
    this.#changes.push({ path: from, kind: { type: "update", move_path: to }, diff: shownDiff(file.bytes, bytes) });
    this.#summary.M.add(moveTo);
  }

  #unmasked(name: string, edit: (restore: Restore) => Buffer): Buffer {
    const { path, file } = this.#draft.read(name);
    const unmasking = this.#unmask?.(name, path, file ? shownText(file.bytes) : "") ?? NO_MASKS;
    const written: string[] = [];
    const bytes = edit((text) => {
      written.push(text);
      return unmasking.restore(text);
    });
    const before = file?.bytes ?? this.#deleted.get(path);
    if (before) refusePlaceholder(name, written.join("\n"), () => [shownText(before), shownText(bytes)]);
    unmasking.check(shownText(bytes));
    return bytes;
  }

  #write(name: string, bytes: Buffer, how: "edit" | "replace"): void {
    const { path, file } = this.#draft.read(name);
    this.#draft[how](name, bytes);
    if (file)
      this.#changes.push({ path, kind: { type: "update", move_path: null }, diff: shownDiff(file.bytes, bytes) });
    else this.#changes.push({ path, kind: { type: "add" }, diff: shownText(bytes) });
    this.#summary[file ? "M" : "A"].add(name);
  }

  #existing(name: string): FileEntry {
    const { file } = this.#draft.read(name);
    if (!file) throw new PatchError(`${name}: no such file. Check the path, or create the file instead.`);
    return file;
  }
}

function restored(hunk: Hunk, restore: Restore): Hunk {
  const lines = hunk.lines.map((line) => ({ ...line, text: restore(line.text) }));
  return { ...hunk, anchors: hunk.anchors.map(restore), lines };
}

function checkFilePath(name: string): void {
  if (!isFilePath(name)) throw new PatchError(`${JSON.stringify(name)} is not the path of a file. Name the file.`);
}

function shownText(bytes: Buffer): string {
  if (isUtf16(bytes)) return decodeUtf16(bytes);
  return isBinary(bytes) ? "" : bytes.toString();
}

function shownDiff(before: Buffer, after: Buffer): string {
  return diffHunks(shownText(before), shownText(after), CONTEXT_LINES);
}
