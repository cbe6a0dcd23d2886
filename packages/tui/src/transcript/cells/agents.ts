import { type AgentReport, type AgentRow, elapsedText } from "@codex/ui-model";
import { oneLine, padEnd } from "../../text/layout.ts";
import { markdownLines } from "../../text/markdown.ts";
import { bullet, type Cell, fold } from "../cell.ts";

const REPORT_LINES = 12;
const NAME_WIDTH = 20;

/** A row for each sub-agent that is working. */
export function agentRowsCell(agents: AgentRow[]): Cell {
  return (renderContext) => {
    const { theme, width } = renderContext;
    const nameWidth = Math.min(NAME_WIDTH, Math.max(...agents.map(({ name }) => name.length)));
    const rows = agents.map(({ name, step, startedAtMs }) => {
      const time = elapsedText(Date.now() - startedAtMs);
      const doing = oneLine(step, Math.max(8, width - nameWidth - time.length - 6));
      return `  ${theme.accent(padEnd(oneLine(name, nameWidth), nameWidth))}  ${doing} ${theme.dim(time)}`;
    });
    return [bullet("running", renderContext) + theme.bold("Agents") + theme.dim(" · /agents opens one"), ...rows];
  };
}

export function agentReportsCell(reports: AgentReport[]): Cell {
  return (renderContext, whole) =>
    reports.flatMap(({ name, hasFailed, text }, index) => {
      const { theme, width } = renderContext;
      const heading = hasFailed ? `Failure of ${name}` : `Report of ${name}`;
      const lines = markdownLines(text, { ...renderContext, width: width - 2 }).map((line) => line && `  ${line}`);
      return [
        ...(index > 0 ? [""] : []),
        bullet(hasFailed ? "bad" : "good", renderContext) + theme.bold(oneLine(heading, width - 2)),
        ...(whole ? lines : fold(lines, REPORT_LINES, 0, renderContext)),
      ];
    });
}
