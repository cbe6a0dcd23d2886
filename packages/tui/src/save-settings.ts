import { basename } from "node:path";
import type { AppServerClient } from "@codex/app-server-client";

interface SaveTarget {
  filePath?: string;
  /** Goes before each key. */
  prefix: string;
}

/** With a profile in use, a value in the user's own file would lose to it, and would change the runs without it. */
async function saveTarget(client: AppServerClient): Promise<SaveTarget> {
  const { layers = [] } = await client.request("config/read", { includeLayers: true, includeOrigins: false });
  for (const { name } of layers) {
    if (name.type !== "user" || name.profile === null) continue;
    const isTable = basename(name.file) === "config.toml";
    return isTable ? { prefix: `profiles.${name.profile}.` } : { filePath: name.file, prefix: "" };
  }
  return { prefix: "" };
}

/** By dotted key; null removes one. */
export async function saveSettings(client: AppServerClient, values: Record<string, unknown>): Promise<void> {
  const { filePath, prefix } = await saveTarget(client);
  const edits = Object.entries(values).map(([key, value]) => ({
    keyPath: prefix + key,
    value,
    mergeStrategy: "replace" as const,
  }));
  await client.request("config/batchWrite", { edits, filePath });
}
