import { stillMatches } from "@codex/ui-model";
import type { Editor } from "./editor.ts";

export interface Suggestion {
  /** Takes the place of the word being completed. */
  text: string;
  label: string;
  detail?: string;
  /** Arguments are to follow, so Enter only completes it. */
  takesMore?: boolean;
}

export interface CompletionSource {
  /** Matches, at the end of the text before the cursor, the word to complete. Its first group is the query. */
  pattern: RegExp;
  /** True where Enter also sends what it completes. */
  submits: boolean;
  suggest(query: string): Suggestion[] | Promise<Suggestion[]>;
  /** Added below the others, which do not wait for them. One that is just what was typed goes first. */
  suggestMore?(query: string): Promise<Suggestion[]>;
}

/** The suggestions for the word at the cursor. */
export class Completion {
  suggestions: Suggestion[] = [];
  selected = 0;
  readonly #editor: Editor;
  readonly #sources: CompletionSource[];
  readonly #changed: () => void;
  #word: { source: CompletionSource; start: number; text: string } | null = null;

  constructor(editor: Editor, sources: CompletionSource[], changed: () => void) {
    this.#editor = editor;
    this.#sources = sources;
    this.#changed = changed;
  }

  get isOpen(): boolean {
    return this.suggestions.length > 0;
  }

  /** True also while nothing has been found for it. */
  get hasWord(): boolean {
    return this.#word !== null;
  }

  /** Call after typing. */
  update(): void {
    const { text, cursor } = this.#editor;
    const before = text.slice(0, cursor);
    const source = this.#sources.find(({ pattern }) => pattern.test(before));
    const match = source?.pattern.exec(before);
    if (!source || !match) return this.close();
    if (this.#word?.start === match.index && this.#word.text === match[0]) return;
    const word = { source, start: match.index, text: match[0] };
    this.#word = word;
    const show = (suggestions: Suggestion[]): void => {
      if (this.#word !== word) return;
      this.suggestions = suggestions;
      this.selected = 0;
      this.#changed();
    };
    const found = source.suggest(match[1] ?? "");
    if (Array.isArray(found)) show(found);
    else {
      show(this.suggestions.filter(({ label }) => stillMatches(label, match[1] ?? "")));
      found.then(show, () => show([]));
    }
    void source.suggestMore?.(match[1] ?? "").then((more) => {
      if (this.#word !== word || more.length === 0) return;
      const exact = more.filter((each) => each.text === word.text);
      this.suggestions = [...exact, ...this.suggestions, ...more.filter((each) => !exact.includes(each))];
      this.#changed();
    });
  }

  close(): void {
    this.#word = null;
    this.suggestions = [];
  }

  move(step: number): void {
    this.selected = (this.selected + step + this.suggestions.length) % this.suggestions.length;
  }

  /** Returns whether Enter should go on to send the message. */
  accept(): boolean {
    const [word, suggestion] = [this.#word, this.suggestions[this.selected]];
    this.close();
    if (!word || !suggestion) return false;
    this.#editor.replace(word.start, this.#editor.cursor, `${suggestion.text} `);
    return word.source.submits && !suggestion.takesMore;
  }
}
