import { fenced, scriptOf } from "@codex/ui-model";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileErrorReason, inputText, mcpCallText, mcpCallTitle, type ThreadItem, UserError } from "@codex/protocol";
import type { SlashCommand } from "./command.ts";

function itemMarkdown(item: ThreadItem): string[] {
  switch (item.type) {
    case "userMessage":
      return [item.origin ? "## Goal" : "## You", inputText(item.content), "## Codex"];
    case "agentMessage":
    case "plan":
      return [item.text];
    case "commandExecution":
      return [fenced("console", `$ ${scriptOf(item)}\n${item.aggregatedOutput ?? ""}`)];
    case "mcpToolCall":
      return [fenced("", `${mcpCallTitle(item)}\n${mcpCallText(item)}`)];
    case "fileChange":
      return item.changes.flatMap(({ path, kind, diff }) => [
        `${kind.type} \`${path}\` (${item.status})`,
        fenced(kind.type === "update" ? "diff" : "", diff),
      ]);
    default:
      return [];
  }
}

export const exportCommand: SlashCommand<"options" | "transcript" | "conversation" | "renderContext" | "notice"> = {
  name: "export",
  summary: "save the conversation as Markdown",
  argument: "[file]",
  async run(chat, name) {
    const { id, name: title } = await chat.conversation.current();
    const file = name.replace(/^~(?=\/)/, () => homedir()) || `codex-${id}.md`;
    const path = resolve(chat.options.isRemote ? "" : chat.renderContext.cwd, file);
    const parts = [`# ${title ?? `Thread ${id}`}`, ...chat.transcript.items.flatMap(({ item }) => itemMarkdown(item))];
    try {
      writeFileSync(path, `${parts.filter(Boolean).join("\n\n")}\n`, { flag: "wx" });
    } catch (error) {
      throw new UserError(
        `Cannot write ${path}: ${fileErrorReason(error)}. Give another name, as in /export notes.md.`,
      );
    }
    chat.notice("info", `Saved to ${path}`);
  },
};
