import { Box, Text } from "ink";
import type { ReactNode } from "react";
import type { Pager } from "../dialogs/pager.ts";
import { oneLine } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { Lines } from "./lines.tsx";

export function PagerView({
  pager,
  renderContext,
  rows,
}: {
  pager: Pager;
  renderContext: RenderContext;
  rows: number;
}): ReactNode {
  const height = Math.max(1, rows - 3);
  const page = pager.page(renderContext, height);
  return (
    <Box flexDirection="column">
      <Box height={height + 1}>
        <Lines lines={page.rows} width={renderContext.width} />
      </Box>
      <Text>
        {renderContext.theme.dim(
          oneLine(`${pager.title} · ${page.position} · q closes · ↑ ↓ space b g G move`, renderContext.width - 1),
        )}
      </Text>
    </Box>
  );
}
