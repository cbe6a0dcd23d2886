import type { ReactNode } from "react";
import stringWidth from "string-width";
import { fill, hang, oneLine, padEnd, wrap } from "../text/layout.ts";
import { type RenderContext, unpainted } from "../text/theme.ts";
import { Lines } from "./lines.tsx";
import { useViewport } from "./viewport.ts";

export interface ListEntry {
  label: string;
  detail?: string;
  /** The number that picks it. A numbered label is wrapped and not cut, since it is an answer. */
  number?: string;
  /** The letter that picks it. */
  shortcut?: string;
}

interface Props {
  entries: ListEntry[];
  selected: number;
  maxRows: number;
}

const MAX_LABEL_ROWS = 3;

/** The first of `size` entries that keep `index` in view. */
export function windowAround(index: number, total: number, size: number): number {
  return Math.max(0, Math.min(index - Math.floor(size / 2), total - size));
}

export function choiceLines({ entries, selected, maxRows }: Props, { theme, width, plain }: RenderContext): string[] {
  const first = windowAround(selected, entries.length, maxRows);
  const shown = entries.slice(first, first + maxRows);
  const hasDetails = width >= 46 && shown.some((entry) => entry.detail);
  const room = hasDetails ? Math.floor(width * 0.6) : width - 2;
  const labels = shown.map(({ label, number, shortcut }, offset) => {
    // Ink loses bold next to dim, so the selected row has only one of them.
    const [text, aside] = first + offset === selected ? [theme.bold, unpainted] : [unpainted, theme.dim];
    if (number === undefined) return [text(oneLine(label, room))];
    const key = shortcut ? ` ${aside(`(${shortcut})`)}` : "";
    const rows = wrap(text(oneLine(label, (room - 3) * MAX_LABEL_ROWS)) + key, room - 3);
    return hang(`${aside(number.padEnd(1))}  `, rows);
  });
  const labelWidth = Math.max(0, ...labels.flat().map((row) => stringWidth(row)));
  const lines = shown.flatMap(({ detail }, offset) => {
    const isSelected = first + offset === selected;
    const rows = (labels[offset] ?? []).map((label, index) => {
      if (!hasDetails || !detail || index > 0) return label;
      return padEnd(label, labelWidth + 2) + theme.dim(oneLine(detail, width - labelWidth - 5));
    });
    if (!isSelected) return hang("  ", rows);
    if (plain) return hang("> ", rows);
    return hang(`${theme.tints.band ? theme.accent("▸") : "▸"} `, rows).map((row) => fill(row, width, theme.selection));
  });
  return entries.length > maxRows ? [...lines, theme.dim(`  ${selected + 1} of ${entries.length}`)] : lines;
}

export function ChoiceList(props: Props): ReactNode {
  return <Lines lines={choiceLines(props, useViewport())} />;
}
