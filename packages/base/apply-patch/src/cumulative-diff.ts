// One Git-style diff of many edits.
import { isUtf8 } from "node:buffer";
import { relative } from "node:path";
import { withSlashes } from "@codex/host";
import { diffHunks, GIT_CONTEXT_LINES } from "./diff.ts";
import type { FileEdit } from "./draft.ts";
import { isBinary } from "./text-file.ts";

const MB = 1024 * 1024;
/** Past one of these, a file is named as a binary one is. So `git apply` refuses the diff, and does not apply a part. */
const LIMITS = { keptBytes: 64 * MB, fileHunks: MB, allHunks: 4 * MB };

/** Null where there is no file. */
type Content = Buffer | "dropped" | null;

/** A file as it was before the first edit, and as it is now. It is replaced, never changed. */
interface Version {
  path: string;
  before: Content;
  after: Content;
  movedFrom: string | undefined;
}

interface FileDiff {
  header: string;
  /** Null if they cannot be shown. */
  hunks: string | null;
  /** What stands in for the hunks. */
  summary: string;
}

function bytesIn(version: Version | undefined): number {
  return [version?.before, version?.after].reduce((sum, each) => sum + (Buffer.isBuffer(each) ? each.length : 0), 0);
}

export class CumulativeDiff {
  readonly #root: string;
  readonly #files = new Map<string, Version>();
  /** Kept, so that an edit costs the diff of its own files only. */
  readonly #diffs = new WeakMap<Version, { source: Version; diff: FileDiff }>();
  #keptBytes = 0;

  /** Paths are shown relative to `root`. */
  constructor(root: string) {
    this.#root = root;
  }

  /** Takes the edits of one commit. */
  add(edits: FileEdit[]): void {
    const versions = edits.map(({ path, before, after, movedFrom = path }): Version => {
      const source = this.#files.get(movedFrom);
      const origin = source?.movedFrom ?? (movedFrom === path ? undefined : movedFrom);
      const earlier = this.#files.get(path);
      return { path, before: earlier ? earlier.before : before, after, movedFrom: after ? origin : undefined };
    });
    for (const version of versions) {
      const { path, before, after } = version;
      this.#keptBytes -= bytesIn(this.#files.get(path));
      const fits = this.#keptBytes + bytesIn(version) <= LIMITS.keptBytes;
      const kept: Version = fits ? version : { ...version, before: before && "dropped", after: after && "dropped" };
      this.#keptBytes += bytesIn(kept);
      this.#files.set(path, kept);
    }
  }

  text(): string {
    const files = [...this.#files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    const sources = new Map(files.map((file) => [file, this.#renamedFrom(file)]));
    const renamed = new Set(sources.values());
    let room = LIMITS.allHunks;
    const texts = files.map((file) => {
      if (renamed.has(file)) return "";
      const { header, hunks, summary } = this.#diffOf(sources.get(file) ?? file, file);
      if (hunks === null || hunks.length > room) return header + summary;
      room -= hunks.length;
      return header + hunks;
    });
    return texts.join("");
  }

  /** A move is a rename while its old name stays free, and if its new one was. */
  #renamedFrom({ movedFrom, before }: Version): Version | undefined {
    const source = movedFrom === undefined || before ? undefined : this.#files.get(movedFrom);
    return source?.before && !source.after ? source : undefined;
  }

  #diffOf(source: Version, file: Version): FileDiff {
    const known = this.#diffs.get(file);
    if (known?.source === source) return known.diff;
    const diff = fileDiff(
      withSlashes(relative(this.#root, source.path)),
      withSlashes(relative(this.#root, file.path)),
      source.before,
      file.after,
    );
    this.#diffs.set(file, { source, diff });
    return diff;
  }
}

function fileDiff(oldName: string, newName: string, before: Content, after: Content): FileDiff {
  const isSame = Buffer.isBuffer(before) && Buffer.isBuffer(after) ? before.equals(after) : !before && !after;
  if (isSame && oldName === newName) return { header: "", hunks: "", summary: "" };
  const [a, b] = [quoted(`a/${oldName}`), quoted(`b/${newName}`)];
  let header = `diff --git ${a} ${b}\n`;
  if (!before) header += "new file mode 100644\n";
  if (!after) header += "deleted file mode 100644\n";
  if (oldName !== newName) header += `rename from ${quoted(oldName)}\nrename to ${quoted(newName)}\n`;
  const [from, to] = [before ? a : "/dev/null", after ? b : "/dev/null"];
  const hunks = isSame ? "" : hunksOf(before, after);
  const summary = `Binary files ${from} and ${to} differ\n`;
  return { header, hunks: hunks && `--- ${terminated(from)}\n+++ ${terminated(to)}\n${hunks}`, summary };
}

function hunksOf(before: Content, after: Content): string | null {
  const sides = [before, after].map((side) => side ?? Buffer.alloc(0));
  if (!sides.every((side) => side !== "dropped") || sides.some((side) => isBinary(side) || !isUtf8(side))) return null;
  const [oldText = "", newText = ""] = sides.map(String);
  if (Math.abs(oldText.length - newText.length) > LIMITS.fileHunks) return null;
  const hunks = diffHunks(oldText, newText, GIT_CONTEXT_LINES);
  return hunks.length > LIMITS.fileHunks ? null : hunks;
}

/** Git's quoting for a name that holds a quote, a backslash or a control character. */
function quoted(name: string): string {
  const toOctal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  const escaped = name.replace(/["\\\p{Cc}]/gu, (character) => [...Buffer.from(character)].map(toOctal).join(""));
  return escaped === name ? name : `"${escaped}"`;
}

/** A tab tells `patch` where a name with spaces ends. */
function terminated(name: string): string {
  return name.includes(" ") ? `${name}\t` : name;
}
