import { Editor } from "../composer/editor.ts";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { oneLine } from "../text/layout.ts";
import { Dialog } from "./dialog.ts";

export interface TextPromptOptions {
  title: string;
  initial?: string;
  /** Show dots in place of the text. */
  secret?: boolean;
}

/** Asks for one line. */
export class TextPrompt extends Dialog<string> {
  readonly options: TextPromptOptions;
  readonly editor = new Editor();

  constructor(options: TextPromptOptions) {
    super();
    this.options = options;
    this.paste(options.initial ?? "");
  }

  press(key: Key, action: Action | undefined): void {
    if (key.name === "escape") this.finish(null);
    else if (key.name === "enter") this.finish(this.editor.text.trim() || null);
    else if (key.text) this.paste(key.text);
    else this.editor.perform(action);
  }

  override paste(text: string): void {
    this.editor.insert(oneLine(text, 10_000));
  }
}
