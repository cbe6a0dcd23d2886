import { plainText } from "@codex/ui-model/terminal";
import type { ItemOf } from "@codex/protocol";
import { callOutput, hasFailed, itemTitle } from "@codex/ui-model";
import { oneLine, wrap } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { asStep, type Cell, fold, RESULT_MARGIN, results } from "../cell.ts";
import { actionCell } from "./notice.ts";

const HEAD_LINES = 3;
const TAIL_LINES = 1;

/** A result under its heading, dimmed, and folded unless `whole`. */
export function resultLines(result: string, renderContext: RenderContext, whole: boolean): string[] {
  const { theme } = renderContext;
  const width = renderContext.width - RESULT_MARGIN;
  const text = plainText(result).trim();
  const lines = text === "" ? [] : text.split("\n");
  if (whole)
    return results(
      lines.flatMap((line) => wrap(theme.dim(line), width)),
      renderContext,
    );
  const clipped = lines.map((line) => theme.dim(oneLine(line, width)));
  return results(fold(clipped, HEAD_LINES, TAIL_LINES, renderContext), renderContext);
}

/** The cell of an MCP tool, or of a tool that has no item of its own. */
export function toolCallCell(item: ItemOf<"dynamicToolCall" | "mcpToolCall">): Cell {
  const { verb, object } = itemTitle(item);
  const outcome = hasFailed(item) ? "bad" : "good";
  const title = actionCell(verb, object, item.status === "inProgress" ? "running" : outcome);
  const code = item.type === "dynamicToolCall" ? (item.display?.source ?? "") : "";
  return asStep((renderContext, whole) => [
    ...title(renderContext, whole),
    ...resultLines(code, renderContext, whole),
    ...resultLines(callOutput(item), renderContext, whole),
  ]);
}
