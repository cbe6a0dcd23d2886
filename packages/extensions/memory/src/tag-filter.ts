import type { TextFilter } from "@codex/extension";

export interface Tag {
  attributes: Record<string, string>;
  text: string;
}

const OPEN = "<memory";
const CLOSE = "</memory>";
/** A tag longer than this is not a memory, and is shown as text. */
const MAX_TAG_LENGTH = 8000;
const HEAD = /^<memory((?:\s+\w+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[\w.-]+(?![\w.-])))*)\s*>/i;
const UNFINISHED_HEAD = /^<memory(\s[^<>]*)?$/i;
/** Code that names the tag, or C++'s header of that name. */
const CODE_BEFORE = /(`|include ?|import )$/;

function attributesOf(source: string): Tag["attributes"] {
  const pairs = [...source.matchAll(/(\w+)\s*=\s*(?:(["'])(.*?)\2|([\w.-]+))/gs)];
  return Object.fromEntries(
    pairs.map(([, name = "", , quoted, bare = ""]) => [name.toLowerCase(), (quoted ?? bare).trim()]),
  );
}

/** Takes `<memory …>text</memory>` out of streamed text. The outcome does not depend on where the deltas were cut. */
export class TagFilter implements TextFilter {
  readonly #onTag: (tag: Tag) => void;
  /** Starts with `<`, unless it is empty. */
  #held = "";
  #lastShown = "";

  constructor(onTag: (tag: Tag) => void) {
    this.#onTag = onTag;
  }

  push(delta: string): string {
    this.#held += delta;
    return this.#drain(false);
  }

  end(): string {
    return this.#drain(true);
  }

  #drain(isEnd: boolean): string {
    let shown = "";
    while (this.#held !== "") {
      const taken = this.#held.startsWith("<") ? this.#takeTag(isEnd) : "text";
      if (taken === "undecided") break;
      if (taken === "tag") continue;
      const next = this.#held.indexOf("<", 1);
      const text = next < 0 ? this.#held : this.#held.slice(0, next);
      this.#held = this.#held.slice(text.length);
      this.#lastShown = (this.#lastShown + text).slice(-10);
      shown += text;
    }
    return shown;
  }

  #takeTag(isEnd: boolean): "tag" | "text" | "undecided" {
    if (!OPEN.startsWith(this.#held.slice(0, OPEN.length).toLowerCase()) || CODE_BEFORE.test(this.#lastShown))
      return "text";
    const window = this.#held.slice(0, MAX_TAG_LENGTH);
    const mayGrow = !isEnd && window.length < MAX_TAG_LENGTH;
    const [head, attributes = ""] = HEAD.exec(window) ?? [];
    if (!head) return mayGrow && (window.length < OPEN.length || UNFINISHED_HEAD.test(window)) ? "undecided" : "text";
    const end = window.search(/<\/memory>/i);
    if (end < 0 && mayGrow) return "undecided";
    if (end < 0 && (attributes === "" || window.length === MAX_TAG_LENGTH)) return "text";
    // A tag that the reply left unfinished is neither shown nor saved.
    if (end >= 0) this.#onTag({ attributes: attributesOf(attributes), text: window.slice(head.length, end).trim() });
    this.#held = end < 0 ? "" : this.#held.slice(end + CLOSE.length);
    return "tag";
  }
}
