import { plainText } from "@codex/ui-model/terminal";
import type { MarkedToken, Token } from "marked";
import { decodeEntities } from "./highlight.ts";
import type { Theme } from "./theme.ts";

/** The parser decodes entities such as `&#27;`, so text that was harmless before it may not be after. */
function inlineToken(token: MarkedToken, theme: Theme): string {
  switch (token.type) {
    case "strong":
      return theme.bold(inline(token.tokens, theme));
    case "em":
      return theme.italic(inline(token.tokens, theme));
    case "del":
      // Models write "~5 ms to ~9 ms" far more often than they strike with single tildes.
      return token.raw.startsWith("~~") ? theme.strike(inline(token.tokens, theme)) : token.raw;
    case "codespan":
      return theme.code(token.text) === token.text ? `\`${token.text}\`` : theme.code(token.text);
    case "link":
    case "image": {
      // The address always shows, so that a label cannot hide where it leads.
      const isBare = token.href.replace(/^(mailto:|http:\/\/)/, "") === token.text || token.href === token.text;
      return isBare
        ? theme.underline(plainText(token.text))
        : `${inline(token.tokens, theme)} (${theme.underline(plainText(token.href))})`;
    }
    case "br":
      return "\n";
    case "text":
      return token.tokens ? inline(token.tokens, theme) : plainText(decodeEntities(token.text));
    case "escape":
      return token.text;
    case "checkbox":
      return token.checked ? "[x] " : "[ ] ";
    default:
      return token.raw;
  }
}

export function inline(tokens: Token[], theme: Theme): string {
  return tokens.map((token) => inlineToken(token as MarkedToken, theme)).join("");
}
