import { Box, Text } from "ink";
import type { ReactNode } from "react";
import { toRows } from "../text/layout.ts";
import { useViewport } from "./viewport.ts";

/** Styled lines, broken where the terminal would break them. With `lastRows`, only their end. */
export function Lines({ lines, lastRows }: { lines: string[]; lastRows?: number }): ReactNode {
  const { width } = useViewport();
  const tail = (all: string[]): string[] =>
    lastRows === undefined ? all : all.slice(Math.max(0, all.length - lastRows));
  const clipped = tail(lines).map((line) =>
    lastRows !== undefined && line.length > 4000 ? `${line.slice(0, 4000).replace(/\p{Cc}[\d;[]*$/u, "")}…` : line,
  );
  const rows = tail(toRows(clipped, width));
  return rows.length === 0 ? null : (
    <Box height={rows.length} flexShrink={0}>
      <Text wrap="truncate-end">{rows.join("\n")}</Text>
    </Box>
  );
}
