import { isRecord } from "@codex/protocol";
import { notify } from "../state/toasts.ts";
import { request } from "./connection.ts";

/** Saves settings by dotted key, all or none. Null and the empty string remove a key. */
export async function saveConfig(values: Record<string, unknown>): Promise<void> {
  const edits = Object.entries(values).map(([keyPath, value]) => ({
    keyPath,
    value: value === "" ? null : value,
    mergeStrategy: "replace" as const,
  }));
  const { overriddenMetadata } = await request("config/batchWrite", { edits });
  if (overriddenMetadata) notify("warning", `Saved, but it has no effect. ${overriddenMetadata.message}`);
  else notify("info", "Saved. It holds for new threads.");
}

export function valueAt(table: unknown, ...path: string[]): unknown {
  return path.reduce((value, name) => (isRecord(value) ? value[name] : undefined), table);
}

/** Empty where the key is not set. */
export function textAt(table: unknown, ...path: string[]): string {
  const value = valueAt(table, ...path);
  return typeof value === "string" ? value : "";
}

export function listAt(table: unknown, ...path: string[]): string[] {
  const value = valueAt(table, ...path);
  return Array.isArray(value) ? value.map(String) : [];
}
