import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes by the WHATWG Encoding standard: as UTF-8, or as a BOM says. The BOM is dropped, and CRLF becomes LF. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replaceAll("\r\n", "\n");
}

export function toSnakeCase(name: string): string {
  return name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The start of `text`, without half of a surrogate pair at its end. */
export function cutToLength(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** Such as "a, b and 3 more". */
export function firstFew(names: string[], count: number): string {
  const more = names.length > count ? ` and ${names.length - count} more` : "";
  return names.slice(0, count).join(", ") + more;
}

/** JSON that is not trusted: undefined where it does not parse. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text) as unknown;
  } catch {
    return undefined;
  }
}

/** The JSON object in a model's answer, which may have prose or a fence around it. Undefined if there is none. */
export function parseEmbeddedJson(text: string): unknown {
  return parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}
