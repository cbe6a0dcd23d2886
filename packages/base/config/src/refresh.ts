import { join } from "node:path";
import { readOptionalText } from "./files.ts";
import { readLayer } from "./layer.ts";
import type { LoadedConfig } from "./load.ts";
import type { Config } from "./schema.ts";
import { mergeTables, type Table } from "./tables.ts";

const ADD_ON_KEYS = ["skills", "hooks", "plugins", "marketplaces", "agents", "model_providers", "model_aliases"];

/**
 * `loaded` with the keys for skills, hooks, plugins, marketplaces, roles, providers and aliases as the user's file has
 * them now. The same object if it is unchanged.
 */
export async function withCurrentAddOns(loaded: LoadedConfig, codexHome: string): Promise<LoadedConfig> {
  const file = join(codexHome, "config.toml");
  const text = readOptionalText(file) ?? "";
  if (text === (loaded.layers.find(({ source }) => source.kind === "user")?.text ?? "")) return loaded;
  const layers = [
    ...loaded.layers.filter(({ source }) => source.kind === "system"),
    await readLayer({ kind: "user", file }, text),
    ...loaded.layers.filter(({ source }) => source.kind !== "system" && source.kind !== "user"),
  ];
  const merged = layers.reduce<Table>((all, { config }) => mergeTables(all, config), {});
  const current: Config = Object.fromEntries(ADD_ON_KEYS.map((key) => [key, merged[key]]));
  return { ...loaded, layers, config: { ...loaded.config, ...current } };
}
