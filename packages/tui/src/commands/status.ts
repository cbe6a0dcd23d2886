import type { ThreadTokenUsage } from "@codex/protocol";
import { contextLeftText, countText, describeSandbox, usageText } from "@codex/ui-model";
import { homePath, shortPath } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

function contextText(usage: ThreadTokenUsage | null): string {
  if (!usage?.context || !usage.modelContextWindow) return "not known yet";
  const window = `${countText(usage.modelContextWindow)}${usage.context.isWindowGuessed ? ", which is a guess" : ""}`;
  return `${contextLeftText(usage.context)} until compaction at ${countText(usage.context.compactAt)}; the window is ${window}`;
}

export const statusCommand: SlashCommand<"conversation" | "showFacts"> = {
  name: "status",
  summary: "show the thread's settings and token use",
  async run(chat) {
    const { id, name, settings, usage, opened } = await chat.conversation.current();
    const { model, modelProvider, effort, cwd, sandboxPolicy, approvalPolicy, mode } = settings;
    chat.showFacts("Status", [
      ["Thread", name ? `${name} (${id})` : id],
      ["Model", `${model} at ${modelProvider}${effort ? `, ${effort} effort` : ""}`],
      ["Folder", homePath(cwd)],
      ["Sandbox", mode === "plan" ? "read-only, while planning" : describeSandbox(sandboxPolicy)],
      ["Approval", typeof approvalPolicy === "string" ? approvalPolicy : "granular"],
      [
        "Instructions",
        opened.instructionSources.map((path) => shortPath(path, cwd)).join(", ") || "none; /init writes an AGENTS.md",
      ],
      ["Tokens", usage ? usageText(usage) : "none yet"],
      ["Last turn", usage?.turn ? usageText(usage, "turn") : "none yet"],
      ["Context", contextText(usage)],
    ]);
  },
};
