import { plainText } from "@codex/ui-model/terminal";
import type { Action, Keymap } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { PANEL_MARGIN } from "../text/panel.ts";
import { Completion, type CompletionSource } from "./completion.ts";
import { Draft, type Message } from "./draft.ts";
import { PromptHistory } from "./history.ts";
import { imagePathIn } from "./images.ts";
import { EDITOR_MARGIN, verticalTarget } from "./rows.ts";
import { Vim } from "./vim.ts";

/** Where the user writes: the draft, its completions, history and Vim mode. */
export class Composer {
  readonly draft = new Draft();
  readonly history = new PromptHistory();
  readonly completion: Completion;
  vim: Vim | null = null;
  readonly #keymap: Keymap;

  constructor(keymap: Keymap, sources: CompletionSource[], changed: () => void) {
    this.#keymap = keymap;
    this.completion = new Completion(this.draft.editor, sources, changed);
  }

  setVim(on: boolean): void {
    this.vim = on ? new Vim(this.draft.editor) : null;
  }

  paste(text: string, cwd: string): void {
    const path = imagePathIn(text, cwd);
    if (path) this.draft.attach({ type: "localImage", path });
    else this.draft.paste(text);
    this.completion.close();
  }

  /** Empties the composer, and returns what it held. Up brings that back. */
  take(): Message {
    const { message } = this.draft;
    this.history.add(message.text);
    this.draft.editor.set("");
    this.completion.close();
    if (this.vim) this.vim.mode = "insert";
    return message;
  }

  /** Puts messages that were not sent back, before what is being written. */
  restore(messages: Message[]): void {
    const all = [...messages, this.draft.message];
    const texts = all.map(({ text }) => text).filter(Boolean);
    if (messages.length > 0) this.draft.load({ text: texts.join("\n\n"), images: all.flatMap(({ images }) => images) });
  }

  /** False for a key that is the chat's to act on. */
  press(key: Key, width: number): boolean {
    const action = this.#keymap.actionOf(key);
    if (this.completion.isOpen) {
      const outcome = this.#pressInCompletion(key, action);
      if (outcome !== null) return outcome;
    }
    if (key.name === "escape") return this.vim?.escape() ?? false;
    if (action === "move_up" || action === "move_down")
      return this.#moveVertically(action === "move_up" ? -1 : 1, width);
    if (!this.#edit(key, action)) return false;
    if (this.vim?.mode === "normal") this.completion.close();
    else this.completion.update();
    return true;
  }

  #edit(key: Key, action: Action | undefined): boolean {
    const { editor } = this.draft;
    const isNormalMode = this.vim?.mode === "normal";
    if (isNormalMode && key.name === "ctrl+r") return editor.perform("redo");
    if (isNormalMode && key.text) this.vim?.press(key.text);
    else if (action === "insert_newline") editor.insert("\n");
    else if (action === "submit" && editor.text[editor.cursor - 1] === "\\")
      editor.replace(editor.cursor - 1, editor.cursor, "\n");
    else if (key.text && !action) editor.insert(plainText(key.text));
    else return editor.perform(action);
    return true;
  }

  /** Null for a key that the list of suggestions does not use. */
  #pressInCompletion(key: Key, action: Action | undefined): boolean | null {
    if (action === "submit") return !this.completion.accept();
    if (key.name === "tab") this.completion.accept();
    else if (key.name === "escape") this.completion.close();
    else if (action === "move_up" || action === "move_down") this.completion.move(action === "move_up" ? -1 : 1);
    else return null;
    return true;
  }

  #moveVertically(step: 1 | -1, width: number): true {
    const { editor } = this.draft;
    const target = verticalTarget(editor.text, editor.cursor, width - PANEL_MARGIN - EDITOR_MARGIN, step);
    if (target === null || this.history.isShownIn(this.draft)) this.history.step(step, this.draft);
    else editor.cursor = target;
    return true;
  }
}
