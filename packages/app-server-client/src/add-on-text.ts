// How front ends describe hooks and plugins. What the user has to judge is shown whole, with control characters visible.
import type { HookMetadata, HookRunSummary, PluginReview } from "@codex/protocol";
import { visibleText } from "./visible-text.ts";

export function hookTitle({ eventName }: Pick<HookMetadata, "eventName">): string {
  return eventName.charAt(0).toUpperCase() + eventName.slice(1);
}

export function hookStanding({ enabled, trustStatus }: HookMetadata): string {
  return enabled ? trustStatus : "off";
}

export function hookFacts(hook: HookMetadata): string {
  const matcher = hook.matcher ? ` for ${hook.matcher}` : "";
  return visibleText(`${hookTitle(hook)}${matcher}, ${hookStanding(hook)}, from ${hook.sourcePath}\n  ${hook.command}`);
}

/** Null for a run that the user need not hear of. */
export function hookRunProblem(run: HookRunSummary): string | null {
  const said = run.entries.filter(({ kind }) => kind !== "context").map(({ text }) => text);
  return said.length > 0 ? `${hookTitle(run)} hook ${run.status} (${run.sourcePath}): ${said.join(" ")}` : null;
}

export function pluginFacts({
  pluginId,
  version,
  description,
  contents,
  disabledParts,
  problems,
}: PluginReview): string {
  const lines = contents.map(({ part, name, runs }) => {
    const state = disabledParts.includes(part) ? " (off)" : "";
    return `  ${part}${state}: ${name}${runs === null ? "" : ` runs ${runs}`}`;
  });
  const title = `${pluginId} ${version}${description ? `: ${description}` : ""}`;
  return visibleText([title, ...lines, ...problems.map((problem) => `  problem: ${problem}`)].join("\n"));
}
