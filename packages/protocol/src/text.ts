/** UTF-16 where a byte order mark says so. */
export function encodingOf(start: Uint8Array): string {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  return start[0] === 0xfe && start[1] === 0xff ? "utf-16be" : "utf-8";
}

/** Decodes a text file as people save them: UTF-8 or UTF-16, with or without a BOM, with LF or CRLF. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replaceAll("\r\n", "\n");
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
