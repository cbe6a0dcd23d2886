// Plain operations on parsed TOML.
import { isRecord } from "@codex/protocol";

export type Table = Record<string, unknown>;
export type KeyPath = readonly string[];

/** A key as TOML writes it, with quotes where they are needed. */
export function formatKey(path: KeyPath): string {
  return path.map((part) => (/^[\w-]+$/.test(part) ? part : JSON.stringify(part))).join(".");
}

export function valueAt(table: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), table);
}

/** A table that holds only `value`, at `path`. */
export function tableWith(path: KeyPath, value: unknown): Table {
  const nested = path.reduceRight((inner, key) => ({ [key]: inner }), value);
  return isRecord(nested) ? nested : {};
}

/** Tables merge key by key. Any other value of `over`, an array too, replaces the one in `base`. */
export function mergeTables(base: Table, over: Table): Table {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const below = merged.get(key);
    merged.set(key, isRecord(below) && isRecord(value) ? mergeTables(below, value) : value);
  }
  return Object.fromEntries(merged);
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.length <= path.length && prefix.every((part, index) => part === path[index]);
}
