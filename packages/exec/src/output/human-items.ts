// How commands, edits and plans look in the progress output.
import { relative } from "node:path";
import { callOutput, CHANGE_VERBS, hasFailed, scriptOf, titleLine, visibleText } from "@codex/ui-model";
import type { FileUpdateChange, ItemOf, PlanStep, ThreadItem } from "@codex/protocol";
import type { Screen, Style } from "./screen.ts";

const OUTPUT_LINES = 12;
const DIFF_LINES = 40;
const LINE_LENGTH = 300;
const PLAN_MARKS = { pending: "[ ]", inProgress: "[>]", completed: "[x]" };

/** The first and last lines of `text`, indented. */
function excerpt(text: string, maxLines: number): string[] {
  const lines = text.trimEnd().split("\n");
  const half = maxLines / 2;
  const gap = `… ${lines.length - maxLines} more lines`;
  const kept = lines.length > maxLines + 1 ? [...lines.slice(0, half), gap, ...lines.slice(-half)] : lines;
  return text.trim() === "" ? [] : kept.map((line) => `  ${line.slice(0, LINE_LENGTH)}`);
}

export function commandTitle(item: ItemOf<"commandExecution">): string {
  return `$ ${visibleText(scriptOf(item))}`;
}

export function showCommandEnd(screen: Screen, item: ItemOf<"commandExecution">): void {
  const onlyLooked = item.status === "completed" && item.commandActions.every(({ type }) => type !== "unknown");
  const lines = onlyLooked ? [] : excerpt(item.aggregatedOutput ?? "", OUTPUT_LINES);
  if (lines.length > 0) screen.line(lines.join("\n"), "dim");
  if (item.stopped) screen.line("  stopped", "dim");
  else if (item.status !== "completed")
    screen.line(item.exitCode === null ? `  ${item.status}` : `  exit ${item.exitCode}`, "red");
}

/** An action that is neither a command nor an edit. The output of a tool of ours is shown only if it failed. */
export function showAction(screen: Screen, item: ThreadItem): void {
  const title = titleLine(item)?.slice(0, LINE_LENGTH);
  if (!title) return;
  const failed = hasFailed(item);
  screen.line(failed ? `Failed: ${title}` : title, failed ? "red" : "cyan");
  const hasOutput = item.type === "mcpToolCall" || (item.type === "dynamicToolCall" && failed);
  const lines = hasOutput ? excerpt(callOutput(item), OUTPUT_LINES) : [];
  if (lines.length > 0) screen.line(lines.join("\n"), "dim");
}

function diffStyle(line: string): Style {
  if (line.startsWith("  +")) return "green";
  return line.startsWith("  -") ? "red" : "dim";
}

function showChange(screen: Screen, { path, kind, diff }: FileUpdateChange, cwd: string): void {
  const target = kind.type === "update" && kind.move_path ? ` → ${relative(cwd, kind.move_path)}` : "";
  screen.line(`${CHANGE_VERBS[kind.type]} ${relative(cwd, path)}${target}`, "bold");
  if (kind.type === "delete") return;
  const shown = kind.type === "add" ? diff.trimEnd().replaceAll(/^/gm, "+") : diff;
  for (const line of excerpt(shown, DIFF_LINES)) screen.line(line, diffStyle(line));
}

export function showFileChange(screen: Screen, { changes, status }: ItemOf<"fileChange">, cwd: string): void {
  if (status !== "completed") {
    return screen.line(`Not changed (${status}): ${changes.map(({ path }) => relative(cwd, path)).join(", ")}`, "red");
  }
  for (const change of changes) showChange(screen, change, cwd);
}

export function showPlan(screen: Screen, plan: PlanStep[]): void {
  screen.line("Plan", "bold");
  for (const { step, status } of plan)
    screen.line(`  ${PLAN_MARKS[status]} ${step}`, status === "inProgress" ? "cyan" : "dim");
}
