import { isRecord } from "@codex/protocol";
import { overrideWarning } from "@codex/ui-model";
import { notify } from "../state/toasts.ts";
import { currentClient, request } from "./connection.ts";

/** Says `done`, unless something stronger hides one of the saved `values` from a thread in `cwd`. */
export async function tellSaved(values: Record<string, unknown>, cwd: string, done: string): Promise<void> {
  const warning = await overrideWarning(currentClient(), cwd, values);
  notify(warning ? "warning" : "info", warning ?? done);
}

/** Saves settings by dotted key, all or none. Null removes a key. */
export async function saveConfig(
  values: Record<string, unknown>,
  cwd: string,
  done = "Saved. It holds for new threads.",
): Promise<void> {
  const edits = Object.entries(values).map(([keyPath, value]) => ({
    keyPath,
    value,
    mergeStrategy: "replace" as const,
  }));
  if (edits.length === 0) return notify("info", "Nothing has been changed.");
  await request("config/batchWrite", { edits });
  await tellSaved(values, cwd, done);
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
