import { plainText } from "@codex/ui-model/terminal";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { highlight } from "./highlight.ts";
import stringWidth from "string-width";
import { fill, hang, oneLine, wrap } from "./layout.ts";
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

function listMarker({ raw, task, checked }: Tokens.ListItem, { theme, plain }: RenderContext): string {
  const number = /^\s*(\d+[.)])/.exec(raw)?.[1];
  const lead = `${theme.dim(number ?? "-")} `;
  if (!task) return lead;
  if (plain) return `${lead}${checked ? "done:" : "to do:"} `;
  return `${number ? lead : ""}${checked ? theme.good("✓") : theme.dim("○")} `;
}

/** The rows that a code block has before its code. */
export const CODE_HEAD_ROWS = 1;

/** Code is never wrapped or indented, so that it can be copied. A tint sets it off, or else a rule above and below. */
function codeLines({ text, lang }: Tokens.Code, { theme, width, plain }: RenderContext): string[] {
  const language = oneLine(lang?.split(/\s/)[0] ?? "", 20);
  const code = highlight(text, language, theme).split("\n");
  if (plain) return [language ? `Code, ${language}:` : "Code:", ...code, "End of code."];
  const tint = theme.tints.codeBlock;
  if (tint) return [theme.dim(theme.italic(language)), ...code, ""].map((line) => fill(line, width, tint));
  const rule = (label: string): string => theme.border(label.padEnd(Math.min(width, 40), "─"));
  return [rule(language && `── ${language} `), ...code, rule("")];
}

export function listItemLines(item: Tokens.ListItem, renderContext: RenderContext): string[] {
  const marker = listMarker(item, renderContext);
  const inner = { ...renderContext, width: renderContext.width - stringWidth(marker) };
  const withoutBox = (tokens: Token[]): Token[] => tokens.filter((token) => token.type !== "checkbox");
  const parts = withoutBox(item.tokens).map((token) =>
    token.type === "paragraph" ? { ...token, tokens: withoutBox(token.tokens ?? []) } : token,
  );
  const lines = parts.flatMap((token) => blockLines(token as MarkedToken, inner));
  return hang(marker, lines.length > 0 ? lines : [""]);
}

export function blockLines(token: MarkedToken, renderContext: RenderContext): string[] {
  const { theme, width } = renderContext;
  switch (token.type) {
    case "space":
      return [];
    case "heading":
      return wrap(
        theme.bold(
          token.depth <= 2 ? theme.accent(inline(token.tokens, renderContext)) : inline(token.tokens, renderContext),
        ),
        width,
      );
    case "paragraph":
    case "text":
      return wrap(inline(token.tokens ?? [token], renderContext), width);
    case "code":
      return codeLines(token, renderContext);
    case "list":
      return token.items.flatMap((item) => listItemLines(item, renderContext));
    case "blockquote":
      return blocksLines(token.tokens as MarkedToken[], { ...renderContext, width: width - 2 }).map((line) =>
        renderContext.plain ? `> ${line}` : `${theme.border("▎")} ${theme.italic(line)}`,
      );
    case "table":
      return tableLines(token, renderContext);
    case "hr":
      return renderContext.plain ? [] : [theme.border("─".repeat(Math.min(width, 40)))];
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
