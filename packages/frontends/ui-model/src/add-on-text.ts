// How front ends describe hooks and plugins. What the user has to judge is shown whole, with control characters visible.
import { type HookMetadata, hookTitle, type PluginReview } from "@codex/protocol";
import { visibleText } from "./visible-text.ts";

export function hookStatus({ enabled, trustStatus }: HookMetadata): string {
  return enabled ? trustStatus : "off";
}

export function hookFacts(hook: HookMetadata): string {
  const matcher = hook.matcher ? ` for ${hook.matcher}` : "";
  return visibleText(`${hookTitle(hook)}${matcher}, ${hookStatus(hook)}, from ${hook.sourcePath}\n  ${hook.command}`);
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
