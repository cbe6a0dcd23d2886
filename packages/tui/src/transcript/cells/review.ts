import { count, type Finding, findingsOf } from "@codex/ui-model";
import type { ReviewOutput } from "@codex/protocol";
import { hang, oneLine, wrap } from "../../text/layout.ts";
import { markdownLines } from "../../text/markdown.ts";
import type { RenderContext } from "../../text/theme.ts";
import type { Cell } from "../cell.ts";

const PRIORITY_ROLES = ["bad", "bad", "warning", "accent"] as const;

function findingLines({ priority, title, place, body }: Finding, renderContext: RenderContext): string[] {
  const { theme, plain } = renderContext;
  const paint = theme[PRIORITY_ROLES[priority] ?? "accent"];
  const badge = paint(theme.bold(priority === 0 ? theme.inverse("P0") : `P${priority}`));
  const inner = { ...renderContext, width: renderContext.width - 3 };
  const lines = [
    ...wrap(theme.bold(`${plain ? `Priority ${priority}: ` : ""}${oneLine(title, 500)}`), inner.width),
    ...wrap(theme.accent(theme.underline(oneLine(place, 500))), inner.width),
    ...markdownLines(body, inner),
  ];
  return plain ? lines : hang(`${badge} `, lines);
}

export function reviewCell(output: ReviewOutput): Cell {
  return (renderContext) => {
    const findings = findingsOf(output, renderContext.cwd);
    return [
      renderContext.theme.bold(`Review: ${count(findings.length, "finding")}`),
      ...markdownLines(output.overall_explanation, renderContext),
      ...findings.flatMap((finding) => ["", ...findingLines(finding, renderContext)]),
    ];
  };
}
