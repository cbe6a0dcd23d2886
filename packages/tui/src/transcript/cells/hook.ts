import { hookRunProblem, type HookRunSummary, hookTitle } from "@codex/protocol";
import type { Cell } from "../cell.ts";
import { actionCell, noticeCell } from "./notice.ts";

/** Null for a hook that passed in silence, which shows only while it runs. */
export function hookCell(run: HookRunSummary): Cell | null {
  const problem = hookRunProblem(run);
  if (problem !== null) return noticeCell("warning", problem);
  const context = run.entries.find(({ kind }) => kind === "context");
  return context ? actionCell(`${hookTitle(run)} hook added`, context.text) : null;
}
