import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Pager } from "../dialogs/pager.ts";
import { oneLine } from "../text/layout.ts";
import type { Look } from "../text/theme.ts";
import { Lines } from "./lines.tsx";

export function PagerView({ pager, look, rows }: { pager: Pager; look: Look; rows: number }): ReactNode {
  const height = Math.max(1, rows - 3);
  const page = pager.page(look, height);
  return (
    <Box flexDirection="column">
      <Box height={height + 1}>
        <Lines lines={page.rows} width={look.width} />
      </Box>
      <Text>
        {look.theme.dim(oneLine(`${pager.title} · ${page.position} · q closes · ↑ ↓ space b g G move`, look.width - 1))}
      </Text>
    </Box>
  );
}
