import { Pager } from "../dialogs/pager.ts";
import { allKeys, SIGNS } from "../key-help.ts";
import { factsCell, noticeCell } from "../transcript/cells/notice.ts";
import type { AnySlashCommand, SlashCommand } from "./command.ts";

export function helpCommand(commands: () => AnySlashCommand[]): SlashCommand<"keymap" | "dialogs"> {
  return {
    name: "help",
    summary: "list the keys and commands",
    async run(chat) {
      const cells = [
        noticeCell("info", "The commands follow the keys. For the same threads in a browser, run: codex web"),
        factsCell("In a message", SIGNS),
        factsCell("Keys", allKeys(chat.keymap)),
        factsCell(
          "Commands",
          commands().map(({ name, argument = "", summary }) => [`/${name} ${argument}`, summary]),
        ),
      ];
      await chat.dialogs.show(new Pager("Help", cells, "start"));
    },
  };
}
