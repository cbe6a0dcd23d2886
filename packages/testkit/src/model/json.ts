export type Json = Record<string, unknown>;

export function isJson(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isJson) : [];
}

/** The text of a string, or of a list of parts that have `text`. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return joinTexts(objectsIn(content).map((part) => part.text));
}

export function joinTexts(values: unknown[]): string {
  return values.filter((value) => typeof value === "string" && value !== "").join("\n");
}

export function fieldOf(value: unknown, ...path: string[]): unknown {
  return path.reduce((part, key) => (isJson(part) ? part[key] : undefined), value);
}
