import { scriptOf } from "@codex/ui-model";
import { oneLine } from "../text/layout.ts";
import type { Cell } from "../transcript/cell.ts";
import type { SlashCommand } from "./command.ts";

const OUTPUT_LINES = 4;

interface Listed {
  processId: string;
  command: string;
  lastOutput?: string | undefined;
}

function commandsCell(commands: Listed[], ports: number[]): Cell {
  return ({ theme, width }) => {
    const rows = commands.flatMap((each) => {
      // A progress bar redraws its line after a carriage return.
      const lines = (each.lastOutput ?? "")
        .split(/\r*\n/)
        .map((line) => oneLine(line.split("\r").at(-1) ?? "", width - 4));
      const last = lines.filter((line) => line.trim() !== "").slice(-OUTPUT_LINES);
      return [
        `  ${theme.accent(each.processId)}  ${oneLine(scriptOf(each), width - each.processId.length - 4)}`,
        ...(last.length > 0 ? last : ["(no output yet)"]).map((line) => `    ${theme.dim(line)}`),
      ];
    });
    const notes = [ports.length > 0 && `Listening on ${ports.join(", ")}.`, "/stop NUMBER ends one."].filter(Boolean);
    return [theme.bold("Running commands"), ...rows, theme.dim(`  ${notes.join(" ")}`)];
  };
}

export const psCommand: SlashCommand<"client" | "conversation" | "notice" | "show"> = {
  name: "ps",
  summary: "list the commands that are still running, with their last output",
  async run(chat) {
    const { id: threadId, running } = await chat.conversation.current();
    const { data } = await chat.client.request("thread/backgroundTerminals/list", { threadId, limit: 100 });
    if (data.length === 0) return chat.notice("info", "No command is running.");
    chat.show(commandsCell(data, running.ports));
  },
};
