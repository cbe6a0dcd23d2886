import { plainText } from "@codex/ui-model/terminal";
import type { MarkedToken, Token, Tokens } from "marked";
import { decodeEntities } from "./highlight.ts";
import { shortPath } from "./layout.ts";
import { unstyled } from "./styled.ts";
import type { RenderContext } from "./theme.ts";

/** Such as `src/a.ts:12`. Null for an address that is no file's. */
function filePlace(href: string, cwd: string): string | null {
  const path = href
    .replace(/^file:\/\//, "")
    .replace(
      /#L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$/,
      (_, from: string, to?: string) => `:${from}${to ? `-${to}` : ""}`,
    );
  if (/^(?:#|\/\/|[a-z][\w+.-]*:(?!\d))/i.test(path) || path === "") return null;
  return shortPath(path.replaceAll("%20", " "), cwd);
}

/** The address always shows, so that a label cannot hide where it leads. */
function link({ href, text, tokens }: Tokens.Link | Tokens.Image, renderContext: RenderContext): string {
  const { theme, cwd } = renderContext;
  const label = inline(tokens, renderContext);
  const place = filePlace(href, cwd);
  const bare = unstyled(label).replaceAll("`", "");
  const isRepeated =
    place === null
      ? [href, href.replace(/^(mailto:|http:\/\/)/, "")].includes(text)
      : place.includes(bare) || bare === href;
  const address = theme.accent(theme.underline(place ?? plainText(isRepeated ? text : href)));
  return isRepeated ? address : `${label} (${address})`;
}

/** The parser decodes entities such as `&#27;`, so text that was harmless before it may not be after. */
function inlineToken(token: MarkedToken, renderContext: RenderContext): string {
  const { theme } = renderContext;
  switch (token.type) {
    case "strong":
      return theme.bold(inline(token.tokens, renderContext));
    case "em":
      return theme.italic(inline(token.tokens, renderContext));
    case "del":
      // Models write "~5 ms to ~9 ms" far more often than they strike with single tildes.
      return token.raw.startsWith("~~") ? theme.strike(inline(token.tokens, renderContext)) : token.raw;
    case "codespan":
      return theme.code(token.text) === token.text ? `\`${token.text}\`` : theme.code(token.text);
    case "link":
    case "image":
      return link(token, renderContext);
    case "br":
      return "\n";
    case "text":
      return token.tokens ? inline(token.tokens, renderContext) : plainText(decodeEntities(token.text));
    case "escape":
      return token.text;
    case "checkbox":
      return token.checked ? "[x] " : "[ ] ";
    default:
      return token.raw;
  }
}

export function inline(tokens: Token[], renderContext: RenderContext): string {
  return tokens.map((token) => inlineToken(token as MarkedToken, renderContext)).join("");
}
