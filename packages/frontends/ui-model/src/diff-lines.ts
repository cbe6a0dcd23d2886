import type { FileUpdateChange } from "@codex/protocol";

export interface DiffLine {
  /** A `gap` is the head of a hunk. */
  kind: "same" | "add" | "remove" | "gap";
  text: string;
  oldNumber: number | null;
  newNumber: number | null;
}

/** One row of the side-by-side view. */
export type LinePair = [before: DiffLine | null, after: DiffLine | null];

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

function hunkLines(hunks: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [oldNumber, newNumber] = [0, 0];
  for (const line of linesOf(hunks)) {
    const head = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (head) {
      [oldNumber, newNumber] = [Number(head[1]), Number(head[2])];
      lines.push({ kind: "gap", text: line, oldNumber: null, newNumber: null });
    } else if (line.startsWith("+")) lines.push({ kind: "add", text, oldNumber: null, newNumber: newNumber++ });
    else if (line.startsWith("-")) lines.push({ kind: "remove", text, oldNumber: oldNumber++, newNumber: null });
    else if (line.startsWith(" ")) lines.push({ kind: "same", text, oldNumber: oldNumber++, newNumber: newNumber++ });
  }
  return lines;
}

export function diffLines({ kind, diff }: Pick<FileUpdateChange, "kind" | "diff">): DiffLine[] {
  if (kind.type === "update") return hunkLines(diff);
  return linesOf(diff).map((text, index) =>
    kind.type === "add"
      ? { kind: "add", text, oldNumber: null, newNumber: index + 1 }
      : { kind: "remove", text, oldNumber: index + 1, newNumber: null },
  );
}

/** Puts each run of removed lines beside the added ones that follow it. */
export function paired(lines: DiffLine[]): LinePair[] {
  const pairs: LinePair[] = [];
  let firstUnmatched = 0;
  for (const line of lines) {
    const partner = pairs[firstUnmatched];
    if (line.kind === "remove") pairs.push([line, null]);
    else if (line.kind === "add" && partner) {
      partner[1] = line;
      firstUnmatched++;
    } else {
      pairs.push([line.kind === "add" ? null : line, line]);
      firstUnmatched = pairs.length;
    }
  }
  return pairs;
}
