import type { ReactNode } from "react";
import stringWidth from "string-width";
import type { Pager } from "../dialogs/pager.ts";
import { fill, oneLine, padEnd } from "../text/layout.ts";
import { editorLines } from "./editor-lines.ts";
import { Lines } from "./lines.tsx";
import { useViewport } from "./viewport.ts";

export function PagerView({ pager }: { pager: Pager }): ReactNode {
  const viewport = useViewport();
  const { theme, width, rows, plain } = viewport;
  const height = Math.max(1, rows - 3);
  const page = pager.page(viewport, height);
  const title = oneLine([pager.title, page.section].filter(Boolean).join(" · "), width - page.position.length - 5);
  const status = plain
    ? `${title} · ${page.position}`
    : fill(
        `  ${padEnd(theme.bold(title), width - stringWidth(page.position) - 3)}${page.position}`,
        width,
        theme.tints.band ?? theme.inverse,
      );
  const keys = pager.query
    ? editorLines({ editor: pager.query, maxRows: 1, placeholder: "type to search" }, viewport)
    : [theme.dim(`  ${oneLine(pager.hint, width - 3)}`)];
  const blanks = Array.from({ length: height - page.rows.length }, () => "");
  return <Lines lines={[...page.rows, ...blanks, status, ...keys]} />;
}
