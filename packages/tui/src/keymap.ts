import type { TuiConfig } from "@codex/protocol";
import type { Key } from "./terminal/keys.ts";

export const DEFAULT_KEYS = {
  submit: ["enter"],
  queue: ["tab"],
  insert_newline: ["ctrl+j", "shift+enter", "alt+enter"],
  interrupt_turn: ["escape"],
  edit_queued_message: ["alt+up"],
  list_threads: ["ctrl+s"],
  send_to_background: ["ctrl+x"],
  toggle_plan_mode: ["shift+tab"],
  increase_reasoning_effort: ["alt+."],
  decrease_reasoning_effort: ["alt+,"],
  open_transcript: ["ctrl+t"],
  open_external_editor: ["ctrl+g"],
  history_search_previous: ["ctrl+r"],
  paste_image: ["ctrl+v"],
  copy: ["ctrl+o"],
  clear_terminal: ["ctrl+l"],
  move_left: ["left", "ctrl+b"],
  move_right: ["right", "ctrl+f"],
  move_up: ["up", "ctrl+p"],
  move_down: ["down", "ctrl+n"],
  move_word_left: ["alt+b", "alt+left", "ctrl+left"],
  move_word_right: ["alt+f", "alt+right", "ctrl+right"],
  move_line_start: ["ctrl+a", "home"],
  move_line_end: ["ctrl+e", "end"],
  delete_backward: ["backspace", "shift+backspace", "ctrl+h"],
  delete_forward: ["delete", "ctrl+d"],
  delete_backward_word: ["ctrl+w", "alt+backspace", "ctrl+backspace"],
  delete_forward_word: ["alt+d", "ctrl+delete"],
  kill_line_start: ["ctrl+u"],
  kill_line_end: ["ctrl+k"],
  yank: ["ctrl+y"],
  undo: ["ctrl+_", "ctrl+-", "ctrl+/", "ctrl+shift+-"],
  redo: ["alt+/"],
};
export type Action = keyof typeof DEFAULT_KEYS;

const MODIFIERS = ["ctrl", "alt", "shift"];
const SPELLINGS: Record<string, string> = {
  control: "ctrl",
  option: "alt",
  meta: "alt",
  esc: "escape",
  return: "enter",
  space: " ",
};
const KEY_NAME = /^(.|enter|tab|escape|backspace|delete|up|down|left|right|home|end|pageup|pagedown)$/u;
const RESERVED = ["ctrl+c", "ctrl+z"];

/** `Ctrl-Shift-A` as `ctrl+shift+a`. Null for what is no key. */
function normalize(written: string): string | null {
  const parts = written
    .trim()
    .toLowerCase()
    .replace(/page[-_]/, "page")
    .split(/[-+](?=.)/);
  const [name = "", ...held] = parts.map((part) => SPELLINGS[part] ?? part).toReversed();
  if (!KEY_NAME.test(name) || !held.every((part) => MODIFIERS.includes(part))) return null;
  return [...MODIFIERS.filter((modifier) => held.includes(modifier)), name].join("+");
}

/** Codex CLI groups its actions in tables such as `[tui.keymap.editor]`. Here the group makes no difference. */
function flatten(bindings: TuiConfig["keymap"] = {}): [action: string, keys: string[]][] {
  return Object.entries(bindings).flatMap(([name, value]): [string, string[]][] =>
    typeof value === "string" || Array.isArray(value) ? [[name, [value].flat()]] : flatten(value),
  );
}

export class Keymap {
  readonly problems: string[] = [];
  readonly #actions = new Map<string, Action>();

  /** An action that the user binds loses its default keys. */
  constructor(bindings?: TuiConfig["keymap"]) {
    const own = flatten(bindings);
    for (const [action, keys] of Object.entries(DEFAULT_KEYS)) {
      if (!own.some(([name]) => name === action)) for (const key of keys) this.#actions.set(key, action as Action);
    }
    for (const [action, keys] of own) {
      if (Object.hasOwn(DEFAULT_KEYS, action)) for (const key of keys) this.#bind(key, action as Action);
      else this.problems.push(`tui.keymap: there is no action "${action}".`);
    }
  }

  actionOf({ name }: Key): Action | undefined {
    return this.#actions.get(name);
  }

  keysOf(action: Action): string[] {
    return [...this.#actions].flatMap(([key, bound]) => (bound === action ? key.replace("escape", "esc") : []));
  }

  /** For hints. */
  keyOf(action: Action): string {
    return this.keysOf(action)[0] ?? "(no key)";
  }

  #bind(written: string, action: Action): void {
    const key = normalize(written);
    if (key !== null && !RESERVED.includes(key)) this.#actions.set(key, action);
    else this.problems.push(`tui.keymap: "${written}" cannot be bound to ${action}. Write a key such as "ctrl-e".`);
  }
}
