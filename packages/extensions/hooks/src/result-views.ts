// A call's result as `PostToolUse` hooks know it.
import type { ToolUse } from "@codex/extension";
import { isRecord } from "@codex/protocol";
import type { ToolResult } from "@codex/tools";
import { claudeResponse } from "./claude-view.ts";
import { type ToolView, toolView } from "./tool-view.ts";

const OUTPUT_LABEL = "\nOutput:\n";

/** Of a command, only what it printed. */
function toolResponse({ name }: ToolUse, text: string): string {
  const start = name === "exec_command" ? text.indexOf(OUTPUT_LABEL) : -1;
  return start === -1 ? text : text.slice(start + OUTPUT_LABEL.length);
}

function resultView(use: ToolUse, { text, value }: ToolResult, cwd: string): ToolView {
  const output = toolResponse(use, text);
  const view = toolView(use, cwd, (call) =>
    claudeResponse(call, output, isRecord(value) ? value.exit_code : undefined),
  );
  return { ...view, fields: { ...view.fields, tool_response: output } };
}

function sessionIdIn(value: unknown): number | null {
  return isRecord(value) && typeof value.session_id === "number" ? value.session_id : null;
}

/** A command that outlasts its call is shown once, with the `write_stdin` call that reports its end. */
export class ResultViews {
  /** The calls that started the commands whose end the model has not been told, by session id. */
  readonly #unfinished = new Map<number, ToolUse>();

  /** Null for a command that is still running. */
  view(use: ToolUse, result: ToolResult, cwd: string): ToolView | null {
    const runningId = sessionIdIn(result.value);
    if (use.name === "exec_command" && runningId !== null) {
      this.#unfinished.set(runningId, use);
      return null;
    }
    const endedId = use.name === "write_stdin" && runningId === null ? sessionIdIn(use.input) : null;
    const command = endedId === null ? undefined : this.#unfinished.get(endedId);
    if (endedId === null || !command) return resultView(use, result, cwd);
    this.#unfinished.delete(endedId);
    const view = resultView(command, result, cwd);
    return { ...view, subjects: [...view.subjects, use.name] };
  }
}
