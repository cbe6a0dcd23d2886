import type { HeldFile } from "@codex/protocol";
import { visibleText } from "./visible-text.ts";

export const HELD_FILES_TEXT =
  "A file that changed while sandboxed commands could write it counts only once you agree. Settings can widen the sandbox, and scripts run outside it.";

export function heldFileChange({ usedBy, isRemoved, text }: HeldFile): string {
  if (isRemoved) return "It was removed. Its earlier version still holds.";
  const use = usedBy === "settings" ? "It holds settings." : `It is run by ${usedBy}.`;
  return visibleText(text === null ? `${use} It is too large to show, or not text.` : use);
}

/** Safe to print: the file's name and text may be a command's. */
export function heldFileFacts(file: HeldFile): string {
  const lines = file.text?.trimEnd().split(/\r?\n/) ?? [];
  const path = visibleText(file.path).replaceAll("\n", "\\n");
  return [path, heldFileChange(file), ...lines.map((line) => `  | ${visibleText(line)}`)].join("\n");
}

/** What trusting a folder puts into effect, for every place that asks. */
export const TRUSTED_FILES = "its .codex and .claude settings and its .mcp.json, which can start programs";
