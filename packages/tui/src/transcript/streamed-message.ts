import { MarkdownStream } from "../text/markdown-stream.ts";
import type { Drawing, RenderContext } from "../text/theme.ts";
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

  /** The parts that have become final. */
  advance(): Drawing[] {
    const parts = this.#markdown.push(this.#unparsed);
    this.#unparsed = "";
    return this.#given(parts);
  }

  live(renderContext: RenderContext): string[] {
    const lines = this.#markdown.live(renderContext);
    return this.#needsHeading && lines.length > 0 ? [...this.#heading(renderContext), ...lines] : lines;
  }

  /** All that is left. More text after this starts a new block. */
  drain(): Drawing[] {
    const parts = [...this.advance(), ...this.#given(this.#markdown.end())];
    this.#markdown = new MarkdownStream();
    this.#needsHeading = true;
    return parts;
  }

  readonly #heading: Drawing = (renderContext) => ["", ...messageHeading(this.#type, renderContext)];

  #given(parts: Drawing[]): Drawing[] {
    if (parts.length === 0) return parts;
    const headed = this.#needsHeading ? [this.#heading, ...parts] : parts;
    this.#needsHeading = false;
    this.hasPrinted = true;
    return headed;
  }
}
