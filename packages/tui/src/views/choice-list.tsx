import { Box, Text } from "ink";
import type { ReactNode } from "react";
import stringWidth from "string-width";
import { oneLine, padEnd } from "../text/layout.ts";
import { useViewport } from "./viewport.ts";

export interface ListEntry {
  label: string;
  detail?: string;
  /** The key that picks it. */
  shortcut?: string;
}

interface Props {
  entries: ListEntry[];
  selected: number;
  maxRows: number;
}

/** The first of `size` entries that keep `index` in view. */
export function windowAround(index: number, total: number, size: number): number {
  return Math.max(0, Math.min(index - Math.floor(size / 2), total - size));
}

export function ChoiceList({ entries, selected, maxRows }: Props): ReactNode {
  const { theme, width, plain } = useViewport();
  const first = windowAround(selected, entries.length, maxRows);
  const shown = entries.slice(first, first + maxRows);
  const hasDetails = width >= 50 && shown.some((entry) => entry.detail);
  const labels = shown.map(({ label, shortcut }) =>
    oneLine(shortcut ? `${shortcut}  ${label}` : label, hasDetails ? Math.floor(width * 0.6) : width - 3),
  );
  const labelWidth = Math.max(0, ...labels.map((label) => stringWidth(label)));
  return (
    <Box flexDirection="column">
      {shown.map(({ detail }, offset) => {
        const label = padEnd(labels[offset] ?? "", hasDetails ? labelWidth + 2 : 0);
        const marked =
          first + offset === selected ? theme.bold(theme.accent(`${plain ? ">" : "▸"} ${label}`)) : `  ${label}`;
        return (
          <Text key={first + offset}>
            {marked + (hasDetails ? theme.dim(oneLine(detail ?? "", width - labelWidth - 5)) : "")}
          </Text>
        );
      })}
      {entries.length > maxRows && <Text>{theme.dim(`  ${selected + 1} of ${entries.length}`)}</Text>}
    </Box>
  );
}
