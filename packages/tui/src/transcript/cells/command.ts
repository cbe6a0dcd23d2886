import { elapsedText, scriptOf, visibleText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ItemOf } from "@codex/protocol";
import { highlight } from "../../text/highlight.ts";
import { oneLine } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { bullet, type Cell, fold } from "../cell.ts";

type Command = ItemOf<"commandExecution">;

const LIVE_LINES = 4;
const WORTH_TIMING_MS = 2000;

/** Never broken into lines by us, so that it can be copied. */
export function scriptLines(script: string, { theme }: RenderContext): string[] {
  return highlight(visibleText(script), "bash", theme).split("\n");
}

function verb({ status, source }: Command): string {
  if (status === "inProgress") return "Running";
  if (status === "declined") return "Did not run";
  return source === "userShell" ? "You ran" : "Ran";
}

function outputLines({ aggregatedOutput }: Command): string[] {
  // A progress bar redraws its line after a carriage return. Only its last state is worth showing.
  const lines = (aggregatedOutput ?? "").trimEnd().split(/\r*\n/);
  return lines.join("") === "" ? [] : lines.map((line) => plainText(line.slice(line.lastIndexOf("\r") + 1)));
}

function shownOutput(item: Command, renderContext: RenderContext, whole: boolean): string[] {
  const lines = outputLines(item);
  if (whole) return lines.map((line) => `  ${line}`);
  const clipped = (line: string): string =>
    renderContext.theme.dim(`  ${oneLine(line.replaceAll("\t", "    "), renderContext.width - 2)}`);
  if (item.status === "inProgress") return lines.slice(-LIVE_LINES).map(clipped);
  const [head, tail] = item.source === "userShell" ? [30, 30] : [2, item.status === "completed" ? 3 : 8];
  // Only the lines that stay are worth measuring.
  const styled = lines.map((line, index) => (index <= head || index >= lines.length - tail ? clipped(line) : ""));
  return fold(styled, head, tail, renderContext);
}

export function commandCell(item: Command): Cell {
  return (renderContext, whole) => {
    const { theme } = renderContext;
    const { status, exitCode, durationMs } = item;
    const outcome = { inProgress: "running", completed: "good", failed: "bad", declined: "bad" } as const;
    const script = scriptLines(scriptOf(item), renderContext);
    const [first = "", ...rest] = whole ? script : fold(script, 4, 0, renderContext);
    const notes = [
      ...(exitCode ? [theme.bad(`exit ${exitCode}`)] : []),
      ...((durationMs ?? 0) >= WORTH_TIMING_MS ? [theme.dim(elapsedText(durationMs ?? 0))] : []),
    ];
    const output = status === "declined" && !whole ? [] : shownOutput(item, renderContext, whole);
    const heading = `${bullet(outcome[status], renderContext)}${theme.bold(verb(item))} ${first}`;
    return [heading, ...rest, ...output, ...(notes.length > 0 ? [`  ${notes.join(theme.dim(" · "))}`] : [])];
  };
}
