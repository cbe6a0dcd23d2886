import { ToolError } from "../tool.ts";

/** An http: or https: URL. One without a scheme gets `https:`, or `http:` if it names this machine. */
export function webAddress(written: string): URL {
  const text = written.trim();
  const scheme = /^(localhost|127\.0\.0\.1)\b/.test(text) ? "http://" : "https://";
  const full = /^[a-z][\w+.-]*:(?!\d)/i.test(text) ? text : scheme + text;
  if (/^https?:/i.test(full) && URL.canParse(full)) return new URL(full);
  throw new ToolError(`${written} is not an http:// or https:// address. For a file, use read_file.`);
}
