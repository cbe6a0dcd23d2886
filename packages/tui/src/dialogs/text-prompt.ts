import { plainText } from "@codex/ui-model/terminal";
import { Editor } from "../composer/editor.ts";
import { EDITOR_MARGIN, verticalTarget } from "../composer/rows.ts";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { oneLine } from "../text/layout.ts";
import { Dialog } from "./dialog.ts";

export interface TextPromptOptions {
  title: string;
  /** A line under the title. */
  note?: string;
  initial?: string;
  /** Shown until the user types. Enter takes it, and Tab puts it in the editor. */
  suggestion?: string;
  /** Enter alone answers with the empty text, and does not dismiss the prompt. */
  allowsEmpty?: boolean;
  /** Show dots in place of the text. */
  secret?: boolean;
  isMultiline?: boolean;
  hint?: string;
  /** Called for the key that opens the user's own editor. */
  editExternally?: (editor: Editor) => void;
}

/** Asks for one line, or for a longer text. */
export class TextPrompt extends Dialog<string> {
  readonly options: TextPromptOptions;
  readonly editor = new Editor();
  /** As it was last drawn. */
  width = 80;

  constructor(options: TextPromptOptions) {
    super();
    this.options = options;
    this.paste(options.initial ?? "");
  }

  press(key: Key, action: Action | undefined): void {
    const { suggestion, allowsEmpty } = this.options;
    if (key.name === "escape") this.finish(null);
    else if (key.name === "enter") this.finish(this.editor.text.trim() || suggestion || (allowsEmpty ? "" : null));
    else if (key.name === "tab" && suggestion && this.editor.text === "") this.paste(suggestion);
    else if (key.text) this.paste(key.text);
    else if (action === "insert_newline" && this.options.isMultiline) this.paste("\n");
    else if (action === "open_external_editor") this.options.editExternally?.(this.editor);
    else if (action === "move_up" || action === "move_down") this.#moveVertically(action === "move_up" ? -1 : 1);
    else this.editor.perform(action);
  }

  override paste(text: string): void {
    this.editor.insert(this.options.isMultiline ? plainText(text) : oneLine(text, 10_000));
  }

  #moveVertically(step: 1 | -1): void {
    const { text, cursor } = this.editor;
    this.editor.cursor = verticalTarget(text, cursor, this.width - EDITOR_MARGIN, step) ?? cursor;
  }
}
