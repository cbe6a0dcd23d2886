import { isUtf8 } from "node:buffer";
import { relative } from "node:path";
import type { FileUpdateChange } from "@codex/protocol";
import { diffArrays } from "diff";
import type { FileEdit } from "./draft.ts";
import { sharedEnds } from "./replace.ts";
import { isBinary, splitLines } from "./text-file.ts";

/** The search for a shortest diff is quadratic. Past this time the changed region is shown as replaced whole. */
const SEARCH_LIMIT_MS = 100;
const GIT_CONTEXT_LINES = 3;

/** Old lines from `oldStart` up to `oldEnd` became the new lines from `newStart` up to `newEnd`. */
interface Change {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** The `@@` hunks of a unified diff. */
export function diffHunks(before: string, after: string, context: number): string {
  const oldLines = splitLines(before);
  const newLines = splitLines(after);
  const groups: [Change, ...Change[]][] = [];
  let previousEnd = -Infinity;
  for (const change of findChanges(oldLines, newLines)) {
    if (change.oldStart - previousEnd > 2 * context) groups.push([change]);
    else groups.at(-1)?.push(change);
    previousEnd = change.oldEnd;
  }
  return groups.map((group) => formatHunk(group, oldLines, newLines, context)).join("");
}

function findChanges(oldLines: string[], newLines: string[]): Change[] {
  const [head, tail] = sharedEnds(oldLines, newLines);
  const whole = { oldStart: head, oldEnd: oldLines.length - tail, newStart: head, newEnd: newLines.length - tail };
  const runs = diffArrays(oldLines.slice(head, whole.oldEnd), newLines.slice(head, whole.newEnd), {
    timeout: SEARCH_LIMIT_MS,
  });
  if (!runs) return [whole];
  const changes: Change[] = [];
  let [oldStart, newStart] = [head, head];
  for (const { added, removed, count } of runs) {
    const oldEnd = added ? oldStart : oldStart + count;
    const newEnd = removed ? newStart : newStart + count;
    if (added || removed) changes.push({ oldStart, oldEnd, newStart, newEnd });
    [oldStart, newStart] = [oldEnd, newEnd];
  }
  return changes;
}

function formatHunk(changes: [Change, ...Change[]], oldLines: string[], newLines: string[], context: number): string {
  const [first] = changes;
  const last = changes.at(-1) ?? first;
  const leading = Math.min(context, first.oldStart);
  const trailing = Math.min(context, oldLines.length - last.oldEnd);
  const oldRange = formatRange(first.oldStart - leading, last.oldEnd + trailing);
  const newRange = formatRange(first.newStart - leading, last.newEnd + trailing);
  let text = `@@ -${oldRange} +${newRange} @@\n`;
  let position = first.oldStart - leading;
  for (const change of changes) {
    text += marked(" ", oldLines.slice(position, change.oldStart));
    text += marked("-", oldLines.slice(change.oldStart, change.oldEnd));
    text += marked("+", newLines.slice(change.newStart, change.newEnd));
    position = change.oldEnd;
  }
  return text + marked(" ", oldLines.slice(position, position + trailing));
}

function formatRange(start: number, end: number): string {
  const count = end - start;
  if (count === 1) return `${start + 1}`;
  return `${count === 0 ? start : start + 1},${count}`;
}

function marked(mark: string, lines: string[]): string {
  return lines.map((line) => mark + line + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n")).join("");
}

/** One Git-style diff of `edits`, with paths relative to `root`. Several edits of a file, in order, count as one. */
export function unifiedDiff(edits: FileEdit[], root: string): string {
  const merged = new Map<string, FileEdit>();
  for (const edit of edits) merged.set(edit.path, { ...(merged.get(edit.path) ?? edit), after: edit.after });
  const sorted = [...merged.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  return sorted.map((edit) => fileDiff(edit, root)).join("");
}

/** An edit as front ends show it. */
export function describeEdit({ path, before, after }: FileEdit): FileUpdateChange {
  if (!before || !after)
    return { path, kind: { type: before ? "delete" : "add" }, diff: String(before ?? after ?? "") };
  return { path, kind: { type: "update", move_path: null }, diff: diffHunks(String(before), String(after), 3) };
}

function fileDiff({ path, before, after }: FileEdit, root: string): string {
  if (before === after || (before && after?.equals(before))) return "";
  const name = relative(root, path);
  const [oldName, newName] = [quoted(`a/${name}`), quoted(`b/${name}`)];
  let header = `diff --git ${oldName} ${newName}\n`;
  if (!before) header += "new file mode 100644\n";
  if (!after) header += "deleted file mode 100644\n";
  const [from, to] = [before ? oldName : "/dev/null", after ? newName : "/dev/null"];
  if ([before, after].some((bytes) => bytes && (isBinary(bytes) || !isUtf8(bytes)))) {
    return `${header}Binary files ${from} and ${to} differ\n`;
  }
  const hunks = diffHunks(before?.toString() ?? "", after?.toString() ?? "", GIT_CONTEXT_LINES);
  return hunks === "" ? header : `${header}--- ${terminated(from)}\n+++ ${terminated(to)}\n${hunks}`;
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
