import { tryOr } from "@codex/protocol";
import { isProbablyReaderable, parseHTML, Readability, Turndown } from "./html.lazy.ts";

const NOT_CONTENT = "script, style, noscript, template, svg, iframe, nav, title, [hidden], img[src^='data:']";
/** Readability is made for articles, and can drop most of a reference page. Its result counts if it keeps this much. */
const LEAST_KEPT_SHARE = 0.6;

function converter(): InstanceType<typeof Turndown> {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  // A model reads `snake_case` better than `snake\_case`.
  turndown.escape = (text) => text;
  turndown.addRule("code", {
    filter: (node) => node.nodeName === "PRE" && !node.querySelector("code"),
    replacement: (_, node) => `\n\n\`\`\`\n${node.textContent.trimEnd()}\n\`\`\`\n\n`,
  });
  turndown.addRule("cell", {
    filter: ["th", "td"],
    replacement: (text) => ` ${text.trim().replaceAll("\n", " ").replaceAll("|", "\\|")} |`,
  });
  turndown.addRule("row", {
    filter: "tr",
    replacement(text, node) {
      const isFirst = node.closest("table")?.querySelector("tr") === node;
      return `\n|${text}\n${isFirst ? `|${" --- |".repeat(node.children.length)}\n` : ""}`;
    },
  });
  turndown.addRule("rows", { filter: ["thead", "tbody", "tfoot"], replacement: (text) => `\n${text.trim()}\n` });
  return turndown;
}

/** The main content of a page as Markdown, with absolute links. */
export function pageMarkdown(html: string, url: URL): string {
  // The parser adds no elements that a page has left out.
  const whole = /<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`;
  const { document } = parseHTML(whole);
  const title = document.querySelector("title")?.textContent.trim();
  for (const node of Array.from(document.querySelectorAll(NOT_CONTENT))) node.remove();
  for (const name of ["href", "src"]) {
    for (const node of Array.from(document.querySelectorAll(`[${name}]`))) {
      const target = node.getAttribute(name) ?? "";
      node.setAttribute(
        name,
        tryOr(() => new URL(target, url).href, target),
      );
    }
  }
  const main = document.querySelector("main, [role=main]");
  const { innerHTML = "", textContent = "" } = main ?? document.querySelector("body") ?? {};
  const article = !main && isProbablyReaderable(document) ? new Readability(document).parse() : null;
  const isArticle = (article?.textContent?.length ?? 0) > textContent.length * LEAST_KEPT_SHARE;
  const markdown = converter().turndown((isArticle && article?.content) || innerHTML);
  return title && !markdown.startsWith("# ") ? `# ${title}\n\n${markdown}` : markdown;
}
