import { visibleText } from "@codex/ui-model";
import type { FileUpdateChange } from "@codex/protocol";
import type { RenderContext } from "./theme.ts";

export interface DiffRow {
  /** `gap` stands between two hunks. */
  kind: "added" | "removed" | "kept" | "gap";
  /** In the new file, or for a removed line in the old one. */
  number: number;
  text: string;
}

function hunkRows(diff: string): DiffRow[] {
  const rows: DiffRow[] = [];
  let position: { old: number; new: number } | null = null;
  for (const line of diff.split("\n")) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (header) {
      if (position) rows.push({ kind: "gap", number: 0, text: "" });
      position = { old: Number(header[1]), new: Number(header[2]) };
    } else if (position && line.startsWith("-")) {
      rows.push({ kind: "removed", number: position.old++, text });
    } else if (position && /^[+ ]/.test(line)) {
      if (line.startsWith(" ")) position.old++;
      rows.push({ kind: line.startsWith("+") ? "added" : "kept", number: position.new++, text });
    }
  }
  return rows;
}

export function diffRows({ kind, diff }: Pick<FileUpdateChange, "kind" | "diff">): DiffRow[] {
  if (kind.type === "update") return hunkRows(diff);
  const lines = diff === "" ? [] : diff.replace(/\n$/, "").split("\n");
  return lines.map((text, index) => ({ kind: kind.type === "add" ? "added" : "removed", number: index + 1, text }));
}

/** Control characters are shown, not dropped: they are part of what would be written. */
export function diffLines(rows: DiffRow[], { theme }: RenderContext): string[] {
  const digits = String(rows.reduce((highest, row) => Math.max(highest, row.number), 0)).length;
  return rows.map(({ kind, number, text }) => {
    if (kind === "gap") return theme.dim(`  ${"⋮".padStart(digits)}`);
    const gutter = theme.dim(`  ${String(number).padStart(digits)} `);
    const content = visibleText(text.replace(/\r$/, ""));
    return gutter + (kind === "kept" ? ` ${content}` : theme[kind](`${kind === "added" ? "+" : "-"}${content}`));
  });
}
