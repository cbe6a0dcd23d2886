// Which addresses the browser may open.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { realPath } from "@codex/host";
import { type CallContext, isVisible, ToolError } from "@codex/tools";

const BARE_HOST = /^(localhost|[\w.-]+:\d+|[\d.]+|\[[\d:a-f]+\](:\d+)?)([/?#]|$)/i;

/** Why the browser may not load this `file:` URL, or null if it may. */
export function fileRefusal(url: URL, context: CallContext): string | null {
  try {
    const path = realPath(fileURLToPath(url));
    if (!isVisible(context, path)) return `${path} is hidden from tools. Go on without it, or ask the user.`;
    // A folder's listing would name hidden files.
    return statSync(path, { throwIfNoEntry: false })?.isFile() === false ? `${path} is not a regular file.` : null;
  } catch {
    return `${url.href} does not name a file that can be read on this machine.`;
  }
}

/** Throws a `ToolError` for one that may not be opened. */
export function checkedUrl(written: string, context: CallContext): URL {
  const whole = BARE_HOST.test(written) ? `http://${written}` : written;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !["http:", "https:", "file:"].includes(url.protocol))
    throw new ToolError(`${written} cannot be opened. Give a URL that starts with http://, https:// or file://.`);
  const refusal = url.protocol === "file:" ? fileRefusal(url, context) : null;
  if (refusal !== null) throw new ToolError(refusal);
  return url;
}

/** What an approval is tied to. All local files count as one site. */
export function siteOf(url: URL): string {
  return url.origin === "null" ? url.protocol : url.origin;
}
