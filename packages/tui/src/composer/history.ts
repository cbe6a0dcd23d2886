import type { Draft, Message } from "./draft.ts";

/** Up and Down through earlier messages. The unsent draft is kept below the newest. */
export class PromptHistory {
  /** Oldest first. */
  entries: string[] = [];
  #browsing: { index: number; unsent: Message; shown: string } | null = null;

  /** The stored entries arrive after start-up, perhaps after the first message. */
  prepend(stored: string[]): void {
    this.entries = [...stored, ...this.entries].filter((entry, index, all) => entry !== all[index - 1]);
    this.#browsing = null;
  }

  add(text: string): void {
    if (text !== "" && this.entries.at(-1) !== text) this.entries.push(text);
    this.#browsing = null;
  }

  /** True while the draft is a recalled message, with the cursor still at its end. */
  isShownIn(draft: Draft): boolean {
    const { text, cursor } = draft.editor;
    return this.#browsing?.shown === text && cursor === text.length;
  }

  step(direction: 1 | -1, draft: Draft): void {
    const browsing = this.#browsing ?? { index: this.entries.length, unsent: draft.message };
    const index = browsing.index + direction;
    if (index < 0 || index > this.entries.length) return;
    const text = this.entries[index];
    draft.load(text === undefined ? browsing.unsent : { text, images: [] });
    this.#browsing = text === undefined ? null : { ...browsing, index, shown: draft.editor.text };
  }
}
