import { plainText } from "@codex/ui-model/terminal";
import type { MarkedToken, Tokens } from "marked";
import { blockLines, lex, listItemLines } from "./markdown.ts";
import type { RenderContext } from "./theme.ts";

/** Past this many lines, a code block is highlighted without its beginning. */
const CODE_CONTEXT_LINES = 200;
const MAX_LIVE_CHARACTERS = 6000;

function isOpenFence(token: MarkedToken): token is Tokens.Code {
  if (token.type !== "code" || token.codeBlockStyle === "indented") return false;
  const [opening = "", ...rest] = token.raw.trimEnd().split("\n");
  const fence = /[`~]+/.exec(opening)?.[0] ?? "```";
  const last = rest.at(-1)?.trim() ?? "";
  return !(last.startsWith(fence) && /^[`~]+$/.test(last));
}

/** Whether no more text can belong to `token`, the last block of `source`. */
function isClosed(token: MarkedToken, source: string): boolean {
  if (token.type === "code") return token.codeBlockStyle !== "indented" && !isOpenFence(token);
  return token.type === "heading" || (token.type !== "list" && source.endsWith("\n\n"));
}

/**
 * Renders Markdown as it arrives, and gives up each line as soon as no later text can change it: finished blocks,
 * finished list items, and whole lines of code. The work does not grow with what came before.
 */
export class MarkdownStream {
  /** Whole lines, from the start of the block that is still open. */
  #source = "";
  #partialLine = "";
  /** Set once lines of the open block have been given out. `skip` of them are still in the source. */
  #begun: { skip: number } | null = null;
  #hasOutput = false;

  /** Returns the lines that have become final. */
  push(delta: string, renderContext: RenderContext): string[] {
    const end = delta.lastIndexOf("\n") + 1;
    if (end === 0) {
      this.#partialLine += delta;
      return [];
    }
    this.#source += plainText(this.#partialLine + delta.slice(0, end));
    this.#partialLine = delta.slice(end);
    const tokens = lex(this.#source);
    const open = tokens.pop();
    if (!open) return [];
    if (isClosed(open, this.#source)) {
      this.#source = "";
      return [...tokens, open].flatMap((token) => this.#finish(token, renderContext));
    }
    const start = this.#source.lastIndexOf(open.raw.trimEnd());
    if (start === -1) return [];
    const lines = tokens.flatMap((token) => this.#finish(token, renderContext));
    this.#source = this.#source.slice(start);
    if (open.type === "list") return [...lines, ...this.#advanceList(open, renderContext)];
    return isOpenFence(open) ? [...lines, ...this.#advanceCode(open, renderContext)] : lines;
  }

  /** The rest, as it looks for now. */
  live(renderContext: RenderContext): string[] {
    const rest = this.#source + plainText(this.#partialLine.slice(-MAX_LIVE_CHARACTERS));
    const copy = new MarkdownStream();
    copy.#begun = this.#begun;
    copy.#hasOutput = this.#hasOutput;
    copy.#source = this.#begun || rest.length <= MAX_LIVE_CHARACTERS ? rest : rest.slice(-MAX_LIVE_CHARACTERS);
    return copy.end(renderContext);
  }

  end(renderContext: RenderContext): string[] {
    return lex(this.#source + plainText(this.#partialLine)).flatMap((token) => this.#finish(token, renderContext));
  }

  #finish(token: MarkedToken, renderContext: RenderContext): string[] {
    const lines = this.#give(blockLines(token, renderContext).slice(this.#begun?.skip ?? 0));
    this.#begun = null;
    return lines;
  }

  #give(lines: string[]): string[] {
    const gap = this.#hasOutput && !this.#begun ? [""] : [];
    this.#hasOutput = true;
    return [...gap, ...lines];
  }

  #advanceList({ items }: Tokens.List, renderContext: RenderContext): string[] {
    const start = this.#source.lastIndexOf(items.at(-1)?.raw.trimEnd() ?? "");
    if (items.length < 2 || start <= 0) return [];
    const lines = this.#give(items.slice(0, -1).flatMap((item) => listItemLines(item, renderContext)));
    this.#source = this.#source.slice(start);
    this.#begun = { skip: 0 };
    return lines;
  }

  #advanceCode(code: Tokens.Code, renderContext: RenderContext): string[] {
    // Blank lines wait for the line after them, since the parser drops some at the end of the text.
    const settled = code.text.trimEnd();
    const lineCount = settled === "" ? 0 : settled.split("\n").length;
    const skip = this.#begun?.skip ?? 0;
    if (lineCount <= skip) return [];
    const lines = this.#give(blockLines(code, renderContext).slice(skip, lineCount));
    this.#begun = { skip: lineCount };
    if (lineCount > CODE_CONTEXT_LINES) {
      const [fence, ...body] = this.#source.split("\n");
      this.#source = [fence, ...body.slice(lineCount - 1)].join("\n");
      this.#begun = { skip: 1 };
    }
    return lines;
  }
}
