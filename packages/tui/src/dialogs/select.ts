import { Editor } from "../composer/editor.ts";
import type { Action } from "../keymap.ts";
import type { Key } from "../terminal/keys.ts";
import { oneLine } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { Dialog } from "./dialog.ts";

const PAGE = 8;

export interface Choice<Value> {
  label: string;
  value: Value;
  detail?: string;
  /** A letter that picks it at once, as its number does. */
  key?: string;
  isCurrent?: boolean;
}

export interface SelectOptions<Value> {
  title: string;
  /** `room` is how many rows the window has for it. */
  body?: (renderContext: RenderContext, room: number) => string[];
  /** Its panel stands out, since a yes grants something. */
  isApproval?: boolean;
  /** As a function of what the user types, it makes the list a search. */
  choices: Choice<Value>[] | ((query: string) => Choice<Value>[] | Promise<Choice<Value>[]>);
  /** More about the selected choice. */
  preview?: (value: Value, renderContext: RenderContext) => string[];
  /** It has no choices, and only says what is going on. */
  isWaiting?: boolean;
  /** What Escape does. */
  dismissal?: string;
}

export function matching<Value>(choices: Choice<Value>[], query: string): Choice<Value>[] {
  const words = query.toLowerCase().split(" ");
  return choices.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
}

/** A list that the user narrows by typing. */
export function searchList<Value>(title: string, choices: Choice<Value>[]): Select<Value> {
  return new Select({ title, choices: (query) => matching(choices, query) });
}

export class Select<Value> extends Dialog<Value> {
  readonly options: SelectOptions<Value>;
  /** Null unless the list is a search. */
  readonly query: Editor | null;
  /** Null while they are being looked up for the first time. */
  choices: Choice<Value>[] | null = null;
  selected = 0;
  #searching: Promise<void> | null = null;

  constructor(options: SelectOptions<Value>) {
    super();
    this.options = options;
    this.query = Array.isArray(options.choices) ? null : new Editor();
    this.#search();
  }

  numberOf(index: number): string {
    return index < 9 ? String(index + 1) : "";
  }

  press(key: Key, action: Action | undefined): void {
    const steps: Record<string, number> = { move_up: -1, move_down: 1, pageup: -PAGE, pagedown: PAGE };
    const step = steps[action ?? key.name];
    const last = Math.max((this.choices?.length ?? 0) - 1, 0);
    if (key.name === "escape") this.finish(null);
    else if (key.name === "enter") this.#pick(this.selected);
    else if (step) this.selected = Math.min(Math.max(this.selected + step, 0), last);
    else if (!this.query)
      this.#pick(
        this.choices?.findIndex((choice, index) =>
          [choice.key ?? null, this.numberOf(index)].some((name) => name === key.text?.toLowerCase()),
        ) ?? -1,
      );
    else if (key.text) this.paste(key.text);
    else if (action === "history_search_previous") this.selected = Math.min(this.selected + 1, last);
    else if (this.query.perform(action)) this.#search();
  }

  override paste(text: string): void {
    this.query?.insert(oneLine(text, 200));
    if (this.query) this.#search();
  }

  /** Enter straight after typing means the best match for what was typed, so it waits for the search. */
  #pick(index: number): void {
    if (this.#searching) return void this.#searching.then(() => this.#pick(this.selected));
    const choice = this.choices?.[index];
    if (choice) this.finish(choice.value);
  }

  #search(): void {
    const { choices } = this.options;
    const found = Array.isArray(choices) ? choices : choices(this.query?.text ?? "");
    if (Array.isArray(found)) return this.#show(found);
    const settle = (list: Choice<Value>[]): void => {
      if (this.#searching !== searching) return;
      this.#searching = null;
      this.#show(list);
    };
    const searching: Promise<void> = found.then(settle, () => settle([]));
    this.#searching = searching;
  }

  #show(choices: Choice<Value>[]): void {
    this.choices = choices;
    this.selected = Math.max(
      0,
      choices.findIndex((choice) => choice.isCurrent),
    );
    this.changed();
  }
}
