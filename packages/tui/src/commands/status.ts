import { describeSandbox, usageText } from "@codex/ui-model";
import { homePath, shortPath } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

export const statusCommand: SlashCommand<"conversation" | "showFacts"> = {
  name: "status",
  summary: "show the thread's settings and token use",
  async run(chat) {
    const { id, name, settings, usage, contextLeftPercent, opened } = await chat.conversation.current();
    const { model, modelProvider, effort, cwd, sandboxPolicy, approvalPolicy, mode } = settings;
    const window = usage?.modelContextWindow?.toLocaleString("en");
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
      ["Tokens", usage ? usageText(usage.total, usage.costUsd) : "none yet"],
      ["Last turn", usage?.turn ? usageText(usage.turn, usage.turnCostUsd) : "none yet"],
      ["Context", window ? `${contextLeftPercent}% of ${window} left` : "not known yet"],
    ]);
  },
};
