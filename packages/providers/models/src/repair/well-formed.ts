import { isRecord } from "@codex/protocol";

/**
 * Replaces each half of a surrogate pair in a JSON value, which cutting a text can leave and which providers refuse.
 * The result is the same object where there is none.
 */
export function wellFormed<Value>(value: Value): Value;
export function wellFormed(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const before = Object.entries<unknown>(value);
  const after = before.map(([key, each]) => [key.toWellFormed(), wellFormed(each)] as const);
  if (after.every(([key, each], index) => key === before[index]?.[0] && each === before[index][1])) return value;
  return Array.isArray(value) ? after.map(([, each]) => each) : Object.fromEntries(after);
}
