import { commandVerb, count, digestOutput, elapsedText, scriptOf, visibleText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ItemOf } from "@codex/protocol";
import stringWidth from "string-width";
import { highlight } from "../../text/highlight.ts";
import { hang, oneLine, wrap } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { asStep, bullet, type Cell, fold, RESULT_MARGIN, results } from "../cell.ts";

type Command = ItemOf<"commandExecution">;

const LIVE_LINES = 4;
const SCRIPT_ROWS = 4;
const OWN_COMMAND_LINES = 30;
const WORTH_TIMING_MS = 2000;
const OUTCOMES = { inProgress: "running", completed: "good", failed: "bad", declined: "bad" } as const;

/** The rows of a script that starts after `lead`, and stays clear of it. */
export function scriptLines(lead: string, script: string, { theme, width }: RenderContext): string[] {
  const styled = highlight(visibleText(script).replaceAll("\t", "    "), "bash", theme);
  return hang(lead, wrap(styled, width - stringWidth(lead)));
}

function outputLines({ aggregatedOutput }: Command): string[] {
  // A progress bar redraws its line after a carriage return. Only its last state is worth showing.
  const lines = (aggregatedOutput ?? "").trimEnd().split(/\r*\n/);
  return lines.join("") === "" ? [] : lines.map((line) => plainText(line.slice(line.lastIndexOf("\r") + 1)));
}

/** `isPartial` is set where lines are left out and nothing among those shown says so. */
function shownOutput(
  item: Command,
  lines: string[],
  renderContext: RenderContext,
): { rows: string[]; isPartial?: boolean } {
  const { theme } = renderContext;
  const width = renderContext.width - RESULT_MARGIN;
  const clipped = (line: string): string => oneLine(line.replaceAll("\t", "    "), width);
  if (item.status === "declined") return { rows: [] };
  if (item.status === "inProgress") return { rows: lines.slice(-LIVE_LINES).map((line) => theme.dim(clipped(line))) };
  if (item.source === "userShell" && !item.origin) {
    // Only the lines that stay are worth measuring.
    const stays = (index: number): boolean => index <= OWN_COMMAND_LINES || index >= lines.length - OWN_COMMAND_LINES;
    const rows = lines.map((line, index) => (stays(index) ? clipped(line) : ""));
    return { rows: fold(rows, OWN_COMMAND_LINES, OWN_COMMAND_LINES, renderContext) };
  }
  const hasFailed = item.status === "failed" && !item.stopped;
  const digest = digestOutput(lines, hasFailed);
  const totals = digest.testSummary ? wrap(theme[hasFailed ? "bad" : "good"](digest.testSummary), width) : [];
  // The cause of a failure is often at the end of a long line.
  const rowsOf = (line: string): string[] =>
    hasFailed ? wrap(oneLine(line.replaceAll("\t", "    "), width * 2), width) : [clipped(line)];
  return { rows: [...digest.lines.flatMap(rowsOf).map(theme.dim), ...totals], isPartial: digest.isPartial };
}

export function commandCell(item: Command): Cell {
  return asStep((renderContext, whole) => {
    const { theme, width, plain } = renderContext;
    const { status, exitCode, durationMs, stopped } = item;
    const lead = `${bullet(stopped ? "stopped" : OUTCOMES[status], renderContext)}${theme.bold(commandVerb(item))} `;
    const script = scriptLines(lead, scriptOf(item), renderContext);
    const heading = whole ? script : fold(script, SCRIPT_ROWS, 0, renderContext);
    const lines = outputLines(item);
    const { rows, isPartial = false } = whole
      ? { rows: lines.flatMap((line) => wrap(line.replaceAll("\t", "    "), width - RESULT_MARGIN)) }
      : shownOutput(item, lines, renderContext);
    const notes = [
      exitCode && !stopped && theme.bad(`exit ${exitCode}`),
      (durationMs ?? 0) >= WORTH_TIMING_MS && theme.dim(elapsedText(durationMs ?? 0)),
      isPartial && theme.dim(`${count(lines.length, "line")} (ctrl+t)`),
    ]
      .filter(Boolean)
      .join(plain ? ", " : theme.dim(" · "));
    if (notes === "") return [...heading, ...results(rows, renderContext)];
    const joined = `${heading[0]}${plain ? ", " : theme.dim(" · ")}${notes}`;
    if (heading.length === 1 && stringWidth(joined) <= width) return [joined, ...results(rows, renderContext)];
    return [...heading, ...results([...rows, notes], renderContext)];
  });
}
