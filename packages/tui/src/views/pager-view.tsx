import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Pager } from "../dialogs/pager.ts";
import { oneLine } from "../text/layout.ts";
import { Lines } from "./lines.tsx";
import { useViewport } from "./viewport.ts";

export function PagerView({ pager }: { pager: Pager }): ReactNode {
  const viewport = useViewport();
  const { theme, width, rows } = viewport;
  const height = Math.max(1, rows - 3);
  const page = pager.page(viewport, height);
  return (
    <Box flexDirection="column">
      <Box height={height + 1}>
        <Lines lines={page.rows} />
      </Box>
      <Text>
        {theme.dim(oneLine(`${pager.title} · ${page.position} · q closes · ↑ ↓ space b g G move`, width - 1))}
      </Text>
    </Box>
  );
}
