import { MarkdownStream } from "../text/markdown-stream.ts";
import type { Look } from "../text/theme.ts";
import { messageHeading, type MessageItem } from "./cells/message.ts";

/** A message or plan that is arriving. Deltas are gathered, and parsed once for each frame. */
export class StreamedMessage {
  readonly id: string;
  /** All that has arrived. */
  text = "";
  hasPrinted = false;
  readonly #type: MessageItem["type"];
  #markdown = new MarkdownStream();
  #unparsed = "";
  #needsHeading = true;

  constructor({ id, type }: Pick<MessageItem, "id" | "type">) {
    this.id = id;
    this.#type = type;
  }

  add(delta: string): void {
    this.text += delta;
    this.#unparsed += delta;
  }

  /** The lines that have become final. */
  advance(look: Look): string[] {
    const lines = this.#markdown.push(this.#unparsed, look);
    this.#unparsed = "";
    return this.#given(lines, look);
  }

  live(look: Look): string[] {
    return this.#headed(this.#markdown.live(look), look);
  }

  /** All that is left. More text after this starts a new block. */
  drain(look: Look): string[] {
    const lines = [...this.advance(look), ...this.#given(this.#markdown.end(look), look)];
    this.#markdown = new MarkdownStream();
    this.#needsHeading = true;
    return lines;
  }

  #headed(lines: string[], look: Look): string[] {
    return this.#needsHeading && lines.length > 0 ? ["", ...messageHeading(this.#type, look), ...lines] : lines;
  }

  #given(lines: string[], look: Look): string[] {
    const headed = this.#headed(lines, look);
    if (lines.length > 0) {
      this.#needsHeading = false;
      this.hasPrinted = true;
    }
    return headed;
  }
}
