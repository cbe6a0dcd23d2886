import { MarkdownStream } from "../text/markdown-stream.ts";
import type { RenderContext } from "../text/theme.ts";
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
  advance(renderContext: RenderContext): string[] {
    const lines = this.#markdown.push(this.#unparsed, renderContext);
    this.#unparsed = "";
    return this.#given(lines, renderContext);
  }

  live(renderContext: RenderContext): string[] {
    return this.#headed(this.#markdown.live(renderContext), renderContext);
  }

  /** All that is left. More text after this starts a new block. */
  drain(renderContext: RenderContext): string[] {
    const lines = [...this.advance(renderContext), ...this.#given(this.#markdown.end(renderContext), renderContext)];
    this.#markdown = new MarkdownStream();
    this.#needsHeading = true;
    return lines;
  }

  #headed(lines: string[], renderContext: RenderContext): string[] {
    return this.#needsHeading && lines.length > 0
      ? ["", ...messageHeading(this.#type, renderContext), ...lines]
      : lines;
  }

  #given(lines: string[], renderContext: RenderContext): string[] {
    const headed = this.#headed(lines, renderContext);
    if (lines.length > 0) {
      this.#needsHeading = false;
      this.hasPrinted = true;
    }
    return headed;
  }
}
