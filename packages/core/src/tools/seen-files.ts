// What a model has seen of files, so that it does not replace text that it knows nothing of.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { ToolUse } from "@codex/extension";
import { resolvePath, statsOf } from "@codex/host";
import { decodeText, type SeenFile, tryOr } from "@codex/protocol";
import { type FileEdit, type Overwrite, resolveToolPath, ToolError } from "@codex/tools";
import { linesOf, ShownLines } from "./shown-lines.ts";

/** No model takes in more than this. */
const MAX_READ_BYTES = 1024 * 1024;
const MAX_WORDS = 64;
const MAX_PARTLY_READ = 16;
const WORD = /'([^'\n]+)'|"([^"\n]+)"|([^\s'"`;|&<>()=]+)/g;
const READ_IT = "Read all of it and try again, or edit only the lines that you mean to change.";

export interface SeenFilesSources {
  /** All that the model had been told, or had written, when it made its latest calls. */
  shown: () => ShownLines;
  mask: (text: string) => string;
  record: (files: SeenFile[]) => void;
}

function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("base64url").slice(0, 22);
}

function readSmallFile(path: string): Buffer | null {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size === 0 || stats.size > MAX_READ_BYTES) return null;
  // If we cannot read it, no call has shown it either.
  return tryOr(() => readFileSync(path), null);
}

/**
 * A version of a file is seen once calls that name the file have shown each of its lines, whichever tool or program
 * printed them, or once the model has written it.
 */
export class SeenFiles {
  /** The files that edit tools have changed since the thread was loaded. */
  readonly editedPaths = new Set<string>();
  readonly #sources: SeenFilesSources;
  /** Digests by real path. */
  #seen: Map<string, string>;
  /** Shown in results that the model has not got yet. */
  readonly #pending = new Map<string, string>();
  readonly #partlyRead = new Map<string, { digest: string; unseen: string[] }>();

  constructor(stored: readonly SeenFile[], sources: SeenFilesSources) {
    this.#seen = new Map(stored.map(({ path, digest }) => [path, digest]));
    this.#sources = sources;
  }

  /** For a conversation that goes back to an earlier point. */
  reset(files: SeenFile[]): void {
    this.#pending.clear();
    this.#partlyRead.clear();
    this.#seen = new Map();
    this.#add(files);
  }

  /** Call when the model answers, since it then has all results so far. */
  settle(): void {
    this.#add([...this.#pending].map(([path, digest]) => ({ path, digest })));
    this.#pending.clear();
  }

  /** `output` is the part of the call's result that its caller gets. */
  noteCall({ access }: ToolUse, output: string): void {
    if (access.kind === "read") this.#noteShown(access.paths, output);
    // A script holds what it writes with a here-document.
    if (access.kind === "command") this.#noteShown(this.#namedIn(access), `${access.script}\n${output}`);
  }

  /** A partial edit does not change whether the file counts as seen. */
  noteEdits(edits: FileEdit[]): void {
    for (const { path } of edits) this.editedPaths.add(path);
    const before = new Map(edits.map((edit) => [edit.path, edit.before]));
    const turnState = (known: Map<string, string>): SeenFile[] =>
      edits.flatMap(({ path, after, movedFrom = path, isWrittenWhole }) => {
        const [digest, old] = [known.get(movedFrom), before.get(movedFrom)];
        if (!after || (!isWrittenWhole && !digest)) return [];
        return { path, digest: isWrittenWhole || (old && digestOf(old) === digest) ? digestOf(after) : (digest ?? "") };
      });
    for (const { path, digest } of turnState(this.#pending)) this.#pending.set(path, digest);
    this.#add(turnState(this.#seen));
  }

  /** Throws a `ToolError` if the write would destroy something that the model has not seen. */
  check({ name, path, before, after, isDeletedFirst }: Overwrite): void {
    const digest = this.#seen.get(path);
    if (before.equals(after) || digest === digestOf(before)) return;
    const refusal = (problem: string, wayOut: string): ToolError =>
      new ToolError(`${name} ${problem}. No file was changed. ${wayOut}`);
    const [oldLines, newLines] = [before, after].map((bytes) => linesOf(this.#sources.mask(decodeText(bytes))));
    if (!oldLines?.length) return;
    const isReadable = before.length <= MAX_READ_BYTES && !oldLines.some((line) => line.includes("\0"));
    const wayOut = isReadable ? READ_IT : "If it should go, delete it in a call of its own first.";
    if (digest)
      throw refusal("has changed since you last read or wrote it, and replacing it would undo that change", wayOut);
    if (isDeletedFirst) return;
    // It may know the text in some other way: from the user, from a search, or from a command with a wildcard.
    const kept = new Set(newLines);
    const dropped = oldLines.filter((line) => !kept.has(line));
    const lost = dropped.length > 0 ? this.#sources.shown().missingOf(dropped).length : 0;
    if (lost === 0) return;
    if (!isReadable) throw refusal("already exists, and is binary or too large to read", wayOut);
    throw refusal(
      `already exists, and replacing it would destroy ${lost} ${lost === 1 ? "line" : "lines"} that you have not read`,
      `${READ_IT} If its content does not matter, delete it first.`,
    );
  }

  #add(files: SeenFile[]): void {
    const changed = files.filter(({ path, digest }) => this.#seen.get(path) !== digest);
    for (const { path, digest } of changed) this.#seen.set(path, digest);
    if (changed.length > 0) this.#sources.record(changed);
  }

  /** A guess is enough, since the output decides. Known files count by their names too, as after a `cd`. */
  #namedIn({ script, cwd }: { script: string; cwd: string }): string[] {
    const words: string[] = [];
    for (const [, single, double, bare] of script.matchAll(WORD))
      if (words.push(single ?? double ?? bare ?? "") === MAX_WORDS) break;
    const named = words
      .filter((word) => !/^-|\0/.test(word) && statsOf(resolvePath(cwd, word)))
      .map((word) => resolveToolPath(cwd, word));
    return [...new Set([...named, ...[...this.#seen.keys()].filter((path) => script.includes(basename(path)))])];
  }

  #noteShown(paths: string[], text: string): void {
    let shown: ShownLines | undefined;
    for (const path of paths) {
      const bytes = readSmallFile(path);
      const digest = bytes && digestOf(bytes);
      if (!bytes || !digest || digest === (this.#pending.get(path) ?? this.#seen.get(path))) continue;
      const earlier = this.#partlyRead.get(path);
      const lines = earlier?.digest === digest ? earlier.unseen : linesOf(decodeText(bytes));
      const unseen = (shown ??= new ShownLines([text])).missingOf(lines);
      if (unseen.length === lines.length) continue;
      this.#partlyRead.delete(path);
      if (unseen.length === 0) this.#pending.set(path, digest);
      else this.#partlyRead.set(path, { digest, unseen });
    }
    for (const path of [...this.#partlyRead.keys()].slice(0, -MAX_PARTLY_READ)) this.#partlyRead.delete(path);
  }
}
