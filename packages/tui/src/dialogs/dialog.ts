import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";

/** Something that takes the composer's place until it has an answer. */
export abstract class Dialog<Answer = unknown> {
  /** Null if it was dismissed. */
  readonly answer: Promise<Answer | null>;
  isFinished = false;
  /** Asks for a new frame, after a change that no key caused. */
  changed: () => void = () => {};
  #resolve: (answer: Answer | null) => void = () => {};

  constructor() {
    this.answer = new Promise((resolve) => (this.#resolve = resolve));
  }

  abstract press(key: Key, action: Action | undefined): void;

  paste(_text: string): void {}

  finish(answer: Answer | null): void {
    this.isFinished = true;
    this.#resolve(answer);
  }
}

/** Shows one dialog at a time, in the order in which they were opened. */
export class Dialogs {
  #open: Pick<Dialog, "isFinished" | "press" | "paste">[] = [];
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get current(): Dialog | undefined {
    this.#open = this.#open.filter((dialog) => !dialog.isFinished);
    return this.#open[0] as Dialog | undefined;
  }

  /** `withdrawn` dismisses the dialog. `onTop` shows it at once, over one that is waiting for an answer. */
  async show<Answer>(
    dialog: Dialog<Answer>,
    { withdrawn, onTop }: { withdrawn?: AbortSignal; onTop?: boolean } = {},
  ): Promise<Answer | null> {
    if (withdrawn?.aborted) return null;
    withdrawn?.addEventListener("abort", () => dialog.finish(null));
    dialog.changed = this.#changed;
    this.#open = onTop ? [dialog, ...this.#open] : [...this.#open, dialog];
    this.#changed();
    return dialog.answer.finally(this.#changed);
  }
}
