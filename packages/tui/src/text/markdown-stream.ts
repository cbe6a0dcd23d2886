import { plainText } from "@codex/ui-model/terminal";
import type { MarkedToken, Tokens } from "marked";
import { blockLines, CODE_HEAD_ROWS, lex, listItemLines } from "./markdown.ts";
import type { Drawing, RenderContext } from "./theme.ts";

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

  /** Returns the parts that have become final. */
  push(delta: string): Drawing[] {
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
      return [...tokens, open].map((token) => this.#finish(token));
    }
    const start = this.#source.lastIndexOf(open.raw.trimEnd());
    if (start === -1) return [];
    const parts = tokens.map((token) => this.#finish(token));
    this.#source = this.#source.slice(start);
    if (open.type === "list") return [...parts, ...this.#advanceList(open)];
    return isOpenFence(open) ? [...parts, ...this.#advanceCode(open)] : parts;
  }

  /** The rest, as it looks for now. */
  live(renderContext: RenderContext): string[] {
    const rest = this.#source + plainText(this.#partialLine.slice(-MAX_LIVE_CHARACTERS));
    const copy = new MarkdownStream();
    copy.#begun = this.#begun;
    copy.#hasOutput = this.#hasOutput;
    copy.#source = this.#begun || rest.length <= MAX_LIVE_CHARACTERS ? rest : rest.slice(-MAX_LIVE_CHARACTERS);
    return copy.end().flatMap((part) => part(renderContext));
  }

  end(): Drawing[] {
    return lex(this.#source + plainText(this.#partialLine)).map((token) => this.#finish(token));
  }

  #finish(token: MarkedToken): Drawing {
    const skip = this.#begun?.skip ?? 0;
    const part = this.#give((renderContext) => blockLines(token, renderContext).slice(skip));
    this.#begun = null;
    return part;
  }

  #give(part: Drawing): Drawing {
    const gap = this.#hasOutput && !this.#begun ? [""] : [];
    this.#hasOutput = true;
    return (renderContext) => [...gap, ...part(renderContext)];
  }

  #advanceList({ items }: Tokens.List): Drawing[] {
    const start = this.#source.lastIndexOf(items.at(-1)?.raw.trimEnd() ?? "");
    if (items.length < 2 || start <= 0) return [];
    const part = this.#give((renderContext) =>
      items.slice(0, -1).flatMap((item) => listItemLines(item, renderContext)),
    );
    this.#source = this.#source.slice(start);
    this.#begun = { skip: 0 };
    return [part];
  }

  #advanceCode(code: Tokens.Code): Drawing[] {
    // Blank lines wait for the line after them, since the parser drops some at the end of the text.
    const settled = code.text.trimEnd();
    const lineCount = settled === "" ? 0 : settled.split("\n").length;
    const [skip, end] = [this.#begun?.skip ?? 0, CODE_HEAD_ROWS + lineCount];
    if (lineCount === 0 || end <= skip) return [];
    const part = this.#give((renderContext) => blockLines(code, renderContext).slice(skip, end));
    this.#begun = { skip: end };
    if (lineCount > CODE_CONTEXT_LINES) {
      const [fence, ...body] = this.#source.split("\n");
      this.#source = [fence, ...body.slice(lineCount - 1)].join("\n");
      this.#begun = { skip: CODE_HEAD_ROWS + 1 };
    }
    return [part];
  }
}
