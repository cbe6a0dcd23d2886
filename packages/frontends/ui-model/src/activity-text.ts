import { hookTitle, type Progress } from "@codex/protocol";
import type { ThreadState } from "./thread-state.ts";
import { elapsedText } from "./time-text.ts";

function progressText({ label, done, total, unit }: Progress): string {
  if (unit === "seconds") return `${label}: ${elapsedText(((total ?? done) - done) * 1000)}`;
  const megabytes = unit === "bytes" ? ` of ${Math.round((total ?? done) / 1e6)} MB` : "";
  return total ? `${label}: ${Math.floor((100 * done) / total)}%${megabytes}` : label;
}

/** What the running turn is doing, in a few words. */
export function activityText({ progress, retry, openItems, runningHooks, running }: ThreadState): string {
  const [hook] = runningHooks.values();
  if (hook) return hook.statusMessage ?? `Running a ${hookTitle(hook)} hook`;
  if (progress) return progressText(progress);
  if (retry) return "Reconnecting";
  const item = [...openItems.values()].findLast(({ id }) => !running.commands.get(id)?.isInBackground);
  switch (item?.type) {
    case "reasoning":
      return /\*\*([^*\n]+)\*\*/.exec(item.summary.at(-1)?.slice(0, 200) ?? "")?.[1] ?? "Thinking";
    case "agentMessage":
    case "plan":
      return "Writing";
    case "commandExecution":
      return "Running";
    case "mcpToolCall":
      return `Calling ${item.server}.${item.tool}`;
    case "contextCompaction":
      return "Compacting";
    default:
      return "Working";
  }
}
