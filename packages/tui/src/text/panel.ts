import { padEnd, toRows } from "./layout.ts";
import type { Paint, RenderContext } from "./theme.ts";

/** The border and the space inside it, on both sides. */
export const PANEL_MARGIN = 4;

/** What the lines inside a panel are drawn with. */
export function insidePanel<Context extends RenderContext>(renderContext: Context): Context {
  return { ...renderContext, width: Math.max(4, renderContext.width - PANEL_MARGIN) };
}

/** A frame around lines. A screen reader gets the lines alone. */
export function panel(
  lines: string[],
  renderContext: RenderContext,
  border: Paint = renderContext.theme.border,
): string[] {
  if (renderContext.plain) return lines;
  const { width } = insidePanel(renderContext);
  const [edge, side] = ["─".repeat(width + 2), border("│")];
  return [
    border(`╭${edge}╮`),
    ...toRows(lines, width).map((row) => `${side} ${padEnd(row, width)} ${side}`),
    border(`╰${edge}╯`),
  ];
}
