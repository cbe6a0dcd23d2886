import { dirname } from "node:path";
import { resolvePath } from "@codex/host";
import { brokenRule, UserError } from "@codex/protocol";
import { readOptionalText } from "./files.ts";
import { type Config, configSchema } from "./schema.ts";
import { formatKey, type KeyPath, type Table } from "./tables.ts";
import { parseToml } from "./toml.ts";
import { unusedKeys } from "./unused-keys.ts";

export type LayerSource = { kind: "system" | "user" | "profile" | "project"; file: string } | { kind: "flags" };

/** One source of settings, validated. */
export interface Layer {
  source: LayerSource;
  /** The file's text. Empty for flags. */
  text: string;
  /** The table that the settings sit in, for `[profiles.NAME]`. */
  prefix: KeyPath;
  /** All that the file holds, where there is a prefix. */
  whole?: Table;
  /** As written, unused keys included. */
  written: Table;
  config: Config;
  unused: KeyPath[];
}

type Origin = Pick<Layer, "source" | "text" | "prefix" | "whole">;

export function sourceName(source: LayerSource): string {
  return source.kind === "flags" ? "the config overrides" : source.file;
}

/** An error that names the file, line and key. */
export async function keyError({ source, text, prefix }: Origin, key: KeyPath, problem: string): Promise<UserError> {
  const path = [...prefix, ...key];
  if (source.kind === "flags") return new UserError(`The override ${formatKey(path)} ${problem}.`);
  const { lineOf } = await import("./document.ts");
  return new UserError(`${source.file}, line ${lineOf(text, path) ?? 1}: ${formatKey(path)} ${problem}.`);
}

function withAbsolutePaths(config: Config, base: string): Config {
  const resolved = { ...config };
  for (const key of ["model_instructions_file", "experimental_compact_prompt_file"] as const) {
    if (config[key]) resolved[key] = resolvePath(base, config[key]);
  }
  for (const each of Object.values(resolved.knowledge_bases ?? {})) each.path = resolvePath(base, each.path);
  for (const role of Object.values(resolved.agents ?? {}))
    if (typeof role === "object" && role.config_file) role.config_file = resolvePath(base, role.config_file);
  const sandbox = config.sandbox_workspace_write;
  if (sandbox?.writable_roots) {
    const roots = sandbox.writable_roots.map((root) => resolvePath(base, root));
    resolved.sandbox_workspace_write = { ...sandbox, writable_roots: roots };
  }
  if (config.skills) {
    const { extra_roots: roots, config: switches } = config.skills;
    resolved.skills = { ...config.skills };
    const catalogs = config.skills.catalogs?.map((source) =>
      source.includes(":") ? source : resolvePath(base, source),
    );
    if (catalogs) resolved.skills.catalogs = catalogs;
    if (roots) resolved.skills.extra_roots = roots.map((root) => resolvePath(base, root));
    if (switches) {
      resolved.skills.config = switches.map((one) => (one.path ? { ...one, path: resolvePath(base, one.path) } : one));
    }
  }
  return resolved;
}

/** Validates `written`. Relative paths in it start at `base`. */
export async function makeLayer(origin: Origin, written: Table, base: string): Promise<Layer> {
  const result = configSchema(Object.keys(written)).safeParse(written);
  if (result.success) {
    const config = withAbsolutePaths(result.data, base);
    return { ...origin, written, config, unused: unusedKeys(written, result.data) };
  }
  const issue = result.error.issues[0];
  const path = issue?.path.map(String) ?? [];
  const rule = issue && brokenRule(issue);
  const expected =
    issue?.code === "invalid_union" && path[0] === "approval_policy"
      ? 'it must be "always", "untrusted", "on-request", "never" or a granular table'
      : ((rule && `it ${rule}`) ?? issue?.message);
  throw await keyError(origin, path, rule === "is missing" ? rule : `is not valid: ${expected}`);
}

type FileSource = Extract<LayerSource, { file: string }>;

/** As `parseToml`, for TOML 1.1 too. */
export async function readToml(text: string, file: string): Promise<Table> {
  try {
    return parseToml(text, file);
  } catch {
    const { parseAnyToml } = await import("./newer-toml.ts");
    return parseAnyToml(text, file);
  }
}

export async function readLayer(source: FileSource, text: string): Promise<Layer> {
  return makeLayer({ source, text, prefix: [] }, await readToml(text, source.file), dirname(source.file));
}

/** The file's layer, or none if there is no such file. */
export async function loadLayer(source: FileSource): Promise<Layer[]> {
  const text = readOptionalText(source.file);
  return text === null ? [] : [await readLayer(source, text)];
}
