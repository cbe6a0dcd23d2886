import type { Action } from "../keymap.ts";
import type { AnySlashCommand, SlashCommand } from "./command.ts";

const KEYS: [Action, string][] = [
  ["submit", "send; during a turn, steer it"],
  ["queue", "during a turn, send when it ends"],
  ["insert_newline", "new line"],
  ["interrupt_turn", "interrupt; twice when idle, edit an earlier message"],
  ["toggle_plan_mode", "plan mode on or off"],
  ["open_transcript", "the whole transcript"],
  ["history_search_previous", "search your messages"],
  ["open_external_editor", "write in your editor"],
  ["paste_image", "paste an image"],
  ["undo", "undo an edit"],
];

export function helpCommand(commands: () => AnySlashCommand[]): SlashCommand<"keymap" | "showFacts"> {
  return {
    name: "help",
    summary: "list the commands and keys",
    run(chat) {
      chat.showFacts(
        "Commands",
        commands().map(({ name, argument = "", summary }) => [`/${name} ${argument}`, summary]),
      );
      const keys = KEYS.map(([action, effect]): [string, string] => [chat.keymap.keyOf(action), effect]);
      chat.showFacts("Keys", [...keys, ["ctrl+c", "clear, then interrupt, then quit"]]);
    },
  };
}
