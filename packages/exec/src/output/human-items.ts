// How commands, edits and plans look in the progress output.
import { relative } from "node:path";
import { scriptOf, visibleText } from "@codex/ui-model";
import { type FileUpdateChange, type ItemOf, mcpCallText, mcpCallTitle, type PlanStep } from "@codex/protocol";
import type { Screen, Style } from "./screen.ts";

const OUTPUT_LINES = 12;
const DIFF_LINES = 40;
const LINE_LENGTH = 300;
const VERBS = { add: "Added", delete: "Deleted", update: "Edited" };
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
  if (item.status !== "completed")
    screen.line(item.exitCode === null ? `  ${item.status}` : `  exit ${item.exitCode}`, "red");
}

export function showMcpCall(screen: Screen, item: ItemOf<"mcpToolCall">): void {
  const hasFailed = item.status !== "completed";
  screen.line(
    `${hasFailed ? "Failed:" : "Called"} ${mcpCallTitle(item).slice(0, LINE_LENGTH)}`,
    hasFailed ? "red" : "cyan",
  );
  const lines = excerpt(mcpCallText(item), OUTPUT_LINES);
  if (lines.length > 0) screen.line(lines.join("\n"), "dim");
}

export function showToolCall(screen: Screen, item: ItemOf<"dynamicToolCall">): void {
  const title = `${item.tool} ${JSON.stringify(item.arguments).slice(0, 200)}`;
  if (item.success) return screen.line(title, "cyan");
  screen.line(`Failed: ${title}`, "red");
  const reason = item.contentItems?.find((part) => part.type === "inputText")?.text ?? "";
  const lines = excerpt(reason, OUTPUT_LINES);
  if (lines.length > 0) screen.line(lines.join("\n"), "dim");
}

function diffStyle(line: string): Style {
  if (line.startsWith("  +")) return "green";
  return line.startsWith("  -") ? "red" : "dim";
}

function showChange(screen: Screen, { path, kind, diff }: FileUpdateChange, cwd: string): void {
  const target = kind.type === "update" && kind.move_path ? ` → ${relative(cwd, kind.move_path)}` : "";
  screen.line(`${VERBS[kind.type]} ${relative(cwd, path)}${target}`, "bold");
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
