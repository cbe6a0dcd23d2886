// The config as clients see it: JSON, in the shapes of the protocol.
import { basename, dirname, join } from "node:path";
import { sha256Hex } from "@codex/host";
import { type ConfigLayer, type ConfigLayerMetadata, isRecord } from "@codex/protocol";
import type { Layer } from "./layer.ts";
import type { LoadedConfig } from "./load.ts";
import { type KeyPath, mergeTables, type Table } from "./tables.ts";

/** Clients expect these keys even where nothing sets them. */
const NULL_WHEN_UNSET = [
  "analytics",
  "approval_policy",
  "approvals_reviewer",
  "compact_prompt",
  "developer_instructions",
  "forced_chatgpt_workspace_id",
  "forced_login_method",
  "instructions",
  "model",
  "model_auto_compact_token_limit",
  "model_context_window",
  "model_provider",
  "model_reasoning_effort",
  "model_reasoning_summary",
  "model_verbosity",
  "review_model",
  "sandbox_mode",
  "sandbox_workspace_write",
  "service_tier",
  "tools",
  "web_search",
];

/** Codex CLI's keys that clients store and read back. Any other key that we do not know shows only in its layer. */
const KEPT_FOR_CLIENTS = [
  "analytics",
  "approvals_reviewer",
  "apps",
  "check_for_update_on_startup",
  "compact_prompt",
  "desktop",
  "features",
  "file_opener",
  "history",
  "hooks",
  "marketplaces",
  "mcp_servers",
  "model_auto_compact_token_limit",
  "notice",
  "notify",
  "plan_mode_reasoning_effort",
  "plugins",
  "profiles",
  "tui",
];

const WORKSPACE_DEFAULTS = {
  writable_roots: [],
  network_access: false,
  exclude_tmpdir_env_var: false,
  exclude_slash_tmp: false,
};

/** TOML has dates and 64-bit integers, which JSON lacks. */
function jsonText(table: Table): string {
  return JSON.stringify(table, (_, value: unknown) => (typeof value === "bigint" ? Number(value) : value));
}

function asJson(table: Table): Table {
  return JSON.parse(jsonText(table)) as Table;
}

/** Comments and layout make no difference to it. */
export function versionOf(written: Table): string {
  return `sha256:${sha256Hex(jsonText(written))}`;
}

function layerName({ source, prefix }: Layer): ConfigLayerMetadata["name"] {
  switch (source.kind) {
    case "flags":
      return { type: "sessionFlags" };
    case "system":
      return { type: "system", file: source.file };
    case "project":
      return { type: "project", dotCodexFolder: dirname(source.file) };
    case "user":
      return { type: "user", file: source.file, profile: null };
    case "profile":
      return { type: "user", file: source.file, profile: prefix[1] ?? basename(source.file, ".config.toml") };
  }
}

/** A `[profiles.NAME]` table has the version of its whole file, since that is what a write checks. */
export function layerMetadata(layer: Layer): ConfigLayerMetadata {
  return { name: layerName(layer), version: versionOf(layer.whole ?? layer.written) };
}

export function shownValues({ written, config }: Layer): Table {
  const kept = Object.entries(written).filter(([key]) => KEPT_FOR_CLIENTS.includes(key));
  return asJson(mergeTables(Object.fromEntries(kept), config));
}

export function configView({ layers, config }: LoadedConfig): Table {
  const unset = Object.fromEntries(NULL_WHEN_UNSET.map((key) => [key, null]));
  const view = layers.map(shownValues).reduce(mergeTables, mergeTables(unset, config));
  const { sandbox_workspace_write: workspace, tools, approval_policy: approval } = config;
  if (workspace) view.sandbox_workspace_write = { ...WORKSPACE_DEFAULTS, ...workspace };
  // The protocol has no place for these two older spellings.
  if (tools) view.tools = { ...tools, web_search: isRecord(tools.web_search) ? tools.web_search : null };
  if (approval === "on-failure") view.approval_policy = "on-request";
  return view;
}

function leafPaths(value: unknown, path: KeyPath): KeyPath[] {
  if (!isRecord(value) && !Array.isArray(value)) return [path];
  return Object.entries(value).flatMap(([key, inner]) => leafPaths(inner, [...path, key]));
}

/** By dotted key, the strongest layer that sets each value. A list's entries are named by their index. */
export function originsView({ layers }: LoadedConfig): Record<string, ConfigLayerMetadata> {
  const origins = new Map<string, ConfigLayerMetadata>();
  const values = layers.map((layer) => ({ shown: shownValues(layer), metadata: layerMetadata(layer) }));
  const merged = values.map(({ shown }) => shown).reduce(mergeTables, {});
  const inEffect = new Set(leafPaths(merged, []).map((path) => path.join(".")));
  for (const { shown, metadata } of values) {
    const keys = leafPaths(shown, []).map((path) => path.join("."));
    for (const key of keys.filter((each) => inEffect.has(each))) origins.set(key, metadata);
  }
  return Object.fromEntries(origins);
}

/** From the strongest to the weakest. The user's file is listed even if it is missing, so that a first write has a version. */
export function layersView({ layers, unreadFiles }: LoadedConfig, codexHome: string): ConfigLayer[] {
  const ofKind = (...kinds: Layer["source"]["kind"][]): ConfigLayer[] =>
    layers
      .filter(({ source }) => kinds.includes(source.kind))
      .map((layer) => ({ ...layerMetadata(layer), config: asJson(layer.written), disabledReason: null }));
  const empty = { version: versionOf({}), config: {}, disabledReason: null };
  const [user = { ...empty, name: { type: "user", file: join(codexHome, "config.toml"), profile: null } }] =
    ofKind("user");
  const unread = unreadFiles.map((file): ConfigLayer => ({
    ...empty,
    name: { type: "project", dotCodexFolder: dirname(file) },
    disabledReason: "The project is not trusted, so this file was not read.",
  }));
  const flags = ofKind("flags").filter(({ config }) => Object.keys(config).length > 0);
  return [...ofKind("system"), user, ...ofKind("profile", "project"), ...unread, ...flags].reverse();
}
