import { plainText } from "@codex/ui-model/terminal";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { highlight } from "./highlight.ts";
import { hang, wrap } from "./layout.ts";
import { inline } from "./markdown-inline.ts";
import { tableLines } from "./markdown-table.ts";
import type { RenderContext } from "./theme.ts";

/** The parser takes quadratic time on some long lines, and nests as deep as the text does. */
const MAX_PARSED_LINE = 10_000;

function asPlainBlock(source: string): MarkedToken[] {
  return [{ type: "html", raw: source, text: source, block: true, pre: false }];
}

export function lex(source: string): MarkedToken[] {
  if (source.split("\n").some((line) => line.length > MAX_PARSED_LINE)) return asPlainBlock(source);
  try {
    return (Lexer.lex(source) as MarkedToken[]).filter((token) => token.type !== "space");
  } catch {
    return asPlainBlock(source);
  }
}

export function listItemLines(item: Tokens.ListItem, renderContext: RenderContext): string[] {
  const marker = /^\s*(\d+[.)])/.exec(item.raw)?.[1] ?? "-";
  const box = item.task ? `[${item.checked ? "x" : " "}] ` : "";
  const inner = { ...renderContext, width: renderContext.width - marker.length - 1 - box.length };
  const withoutBox = (tokens: Token[]): Token[] => tokens.filter((token) => token.type !== "checkbox");
  const parts = withoutBox(item.tokens).map((token) =>
    token.type === "paragraph" ? { ...token, tokens: withoutBox(token.tokens ?? []) } : token,
  );
  const lines = parts.flatMap((token) => blockLines(token as MarkedToken, inner));
  return hang(`${renderContext.theme.dim(marker)} ${box}`, lines.length > 0 ? lines : [""]);
}

/** Code is never wrapped or framed, so that it can be copied. */
export function blockLines(token: MarkedToken, renderContext: RenderContext): string[] {
  const { theme, width } = renderContext;
  switch (token.type) {
    case "space":
      return [];
    case "heading":
      return wrap(
        theme.bold(token.depth <= 2 ? theme.accent(inline(token.tokens, theme)) : inline(token.tokens, theme)),
        width,
      );
    case "paragraph":
    case "text":
      return wrap(inline(token.tokens ?? [token], theme), width);
    case "code":
      return highlight(token.text, token.lang?.split(/\s/)[0] ?? "", theme).split("\n");
    case "list":
      return token.items.flatMap((item) => listItemLines(item, renderContext));
    case "blockquote":
      return blocksLines(token.tokens as MarkedToken[], { ...renderContext, width: width - 2 }).map(
        (line) => `${theme.dim(">")} ${line}`,
      );
    case "table":
      return tableLines(token, renderContext);
    case "hr":
      return [theme.dim("───")];
    default:
      return wrap(token.raw.trimEnd(), width);
  }
}

function blocksLines(tokens: MarkedToken[], renderContext: RenderContext): string[] {
  const blocks = tokens.filter((token) => token.type !== "space");
  return blocks.flatMap((token, index) => [...(index > 0 ? [""] : []), ...blockLines(token, renderContext)]);
}

export function markdownLines(source: string, renderContext: RenderContext): string[] {
  return blocksLines(lex(plainText(source)), renderContext);
}
