import { text as joined } from "node:stream/consumers";
import { tryOr } from "@codex/protocol";
import { pdfPages } from "../files/pdf.ts";
import { ToolError } from "../tool.ts";
import type { Download } from "./download.ts";

/** Converting a page blocks the process, for about a second for each megabyte. */
const MAX_HTML_MB = 3;
const CHARSET = /charset=["']?([\w-]+)/i;

/** What was downloaded, as text for a model. */
export async function pageText({ url, contentType, body }: Download, signal: AbortSignal): Promise<string> {
  if (/\bpdf\b/i.test(contentType)) return joined(pdfPages(body, url.href, signal));
  const isHtml = /html/i.test(contentType);
  const declared = CHARSET.exec(isHtml ? `${contentType} ${body.toString("latin1", 0, 1024)}` : contentType)?.[1];
  const text = tryOr(() => new TextDecoder(declared), new TextDecoder()).decode(body);
  if (text.includes("\0") || /^(image\/(?!svg)|audio|video)/i.test(contentType))
    throw new ToolError(`${url.href} is not text (${contentType || "no type"}). Download it with a command.`);
  if (!isHtml) return text;
  const { pageMarkdown } = await import("./markdown.ts");
  const markdown = pageMarkdown(text.slice(0, MAX_HTML_MB * 2 ** 20), url);
  if (text.length > MAX_HTML_MB * 2 ** 20) return `${markdown}\n[Only the first ${MAX_HTML_MB} MB of HTML were read.]`;
  return markdown || "[The page has no text. It may need a browser to run its scripts.]";
}
