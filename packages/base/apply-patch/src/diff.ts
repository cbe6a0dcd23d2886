import type { FileUpdateChange } from "@codex/protocol";
import { diffArrays } from "diff";
import type { FileEdit } from "./draft.ts";
import { sharedEnds } from "./replace.ts";
import { splitLines } from "./text-file.ts";

/** The search for a shortest diff is quadratic. Past this time the changed region is shown as replaced whole. */
const SEARCH_LIMIT_MS = 100;
export const GIT_CONTEXT_LINES = 3;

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

/** An edit as front ends show it. */
export function describeEdit({ path, before, after }: FileEdit): FileUpdateChange {
  if (!before || !after)
    return { path, kind: { type: before ? "delete" : "add" }, diff: String(before ?? after ?? "") };
  return { path, kind: { type: "update", move_path: null }, diff: diffHunks(String(before), String(after), 3) };
}
