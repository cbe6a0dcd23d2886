// What each key does, for `/help` and `?`.
import type { Action, Keymap } from "./keymap.ts";

type Entry = [keys: string, effect: string];

const EFFECTS: Record<Action, string> = {
  submit: "send; during a turn, steer it",
  queue: "during a turn, send when it ends",
  insert_newline: "new line",
  interrupt_turn: "interrupt the turn",
  edit_queued_message: "take the last queued message back",
  list_threads: "list the threads, and go to one",
  send_to_background: "send the running command to the background",
  toggle_plan_mode: "plan mode on or off",
  increase_reasoning_effort: "more reasoning effort",
  decrease_reasoning_effort: "less reasoning effort",
  open_transcript: "the whole transcript",
  open_external_editor: "write in your editor",
  history_search_previous: "search your messages",
  paste_image: "paste an image",
  copy: "copy the last answer",
  clear_terminal: "clear the screen",
  move_left: "back a character",
  move_right: "forward a character",
  move_up: "up a line, or an earlier message",
  move_down: "down a line, or a later message",
  move_word_left: "back a word",
  move_word_right: "forward a word",
  move_line_start: "to the line's start",
  move_line_end: "to the line's end",
  delete_backward: "delete the character before",
  delete_forward: "delete the character after",
  delete_backward_word: "delete the word before",
  delete_forward_word: "delete the word after",
  kill_line_start: "cut to the line's start",
  kill_line_end: "cut to the line's end",
  yank: "paste what was cut",
  undo: "undo an edit",
  redo: "redo an edit",
};

const FIXED_KEYS: Entry[] = [
  ["esc esc", "when idle, edit an earlier message"],
  ["ctrl+c", "clear, then interrupt, then quit"],
  ["ctrl+d", "quit an idle, empty chat"],
  ["ctrl+z", "suspend"],
];

export const SIGNS: Entry[] = [
  ["@file", "attach a file; @file:10-20 attaches those lines"],
  ["!command", "run your own command, with no sandbox"],
  ["$skill", "use a skill"],
  ["?", "in an empty message, show the main keys"],
];

export function allKeys(keymap: Keymap): Entry[] {
  const bound = (Object.keys(EFFECTS) as Action[]).map((action): Entry => {
    const others = keymap.keysOf(action).slice(1);
    return [keymap.keyOf(action), EFFECTS[action] + (others.length > 0 ? ` (also ${others.join(", ")})` : "")];
  });
  return [...bound, ...FIXED_KEYS];
}

/** Short enough for columns. The most needed come first, since a small window shows only those. */
export function mainKeys(keymap: Keymap): Entry[] {
  const key = (action: Action): string => keymap.keyOf(action);
  return [
    ["/help", "all keys"],
    ["@", "attach a file"],
    ["!", "shell command"],
    [key("interrupt_turn"), "interrupt"],
    [key("queue"), "queue"],
    [key("insert_newline"), "new line"],
    [key("list_threads"), "threads"],
    [key("send_to_background"), "background"],
    [key("toggle_plan_mode"), "plan mode"],
    [key("increase_reasoning_effort"), "more effort"],
    [key("decrease_reasoning_effort"), "less effort"],
    [key("open_transcript"), "transcript"],
    [key("history_search_previous"), "history"],
    [key("open_external_editor"), "editor"],
    [key("paste_image"), "paste image"],
    ["ctrl+c", "quit"],
  ];
}
