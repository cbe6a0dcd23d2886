import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { adviceOn, type ConfigFlags, isRecord, UserError } from "@codex/protocol";
import type { SettingsFile } from "./agreements.ts";
import { readOptionalText } from "./files.ts";
import { keyError, type Layer, loadLayer, makeLayer, readLayer, sourceName } from "./layer.ts";
import { type OtherAgents, otherAgentHomes } from "./other-agents/places.ts";
import { findProject, type Project, type Trust } from "./project.ts";
import { loadRequirements, type Requirements, withRequired } from "./requirements.ts";
import type { Config } from "./schema.ts";
import {
  dotCodexFolders,
  heldSettings,
  heldWarning,
  projectFiles,
  restrictingFolders,
  settleTrust,
} from "./settings-folders.ts";
import { formatKey, mergeTables, type Table, tableWith, valueAt } from "./tables.ts";
import { parseKey, parseValue } from "./toml.ts";

export interface LoadOptions {
  codexHome: string;
  cwd: string;
  flags?: ConfigFlags;
  /** Says where other agents keep their files. By default, the process's. */
  env?: NodeJS.ProcessEnv;
  /** Values by dotted key that a client gave for one thread. They win over `flags`. */
  overrides?: Record<string, unknown> | null;
  systemFile?: string;
  /** Leaves out the project's files, trusted or not. */
  withoutProject?: boolean;
}

export interface LoadedConfig {
  config: Config;
  /** From the weakest to the strongest. */
  layers: Layer[];
  requirements: Requirements;
  project: Project;
  trust: Trust;
  /** The folders whose `.codex` is read, from the top down. */
  trustedFolders: string[];
  /** The project's files that were passed over, for want of trust. */
  unreadFiles: string[];
  /** Null where `features.other_agents` is off. */
  otherAgents: OtherAgents | null;
  warnings: string[];
}

/**
 * Keys that a project may not set. `profile` and `projects` are settled before a project is read. The others would let
 * a commit send the user's key elsewhere, show secrets to a model, or start a program that nobody approved.
 */
const NOT_FOR_PROJECTS = [
  "profile",
  "projects",
  "model_provider",
  "model_providers",
  "openai_base_url",
  "notify",
  "secrets",
] as const;

function merge(layers: Layer[]): Config {
  return layers.reduce<Table>((merged, layer) => mergeTables(merged, layer.config), {});
}

function splitOverride(override: string): [key: string, value: unknown] {
  const match = /^((?:"[^"]*"|[^="])+)=([^]*)$/.exec(override);
  if (!match?.[1]) throw new UserError(`-c takes key=value, such as -c model=gpt-6.2-sol, but got "${override}".`);
  return [match[1], parseValue(match[2] ?? "")];
}

/** What `-c` flags and then values by dotted key set, as one table. */
export function overridesTable(flags: string[], values: Record<string, unknown> = {}): Table {
  return [...flags.map(splitOverride), ...Object.entries(values)]
    .filter(([, value]) => value !== null && value !== undefined)
    .reduce<Table>((table, [key, value]) => mergeTables(table, tableWith(parseKey(key), value)), {});
}

function flagsLayer({ flags, overrides, cwd }: LoadOptions): Promise<Layer> {
  const written = overridesTable(flags?.overrides ?? [], overrides ?? {});
  return makeLayer({ source: { kind: "flags" }, text: "", prefix: [] }, written, cwd);
}

/** A profile is the older `[profiles.NAME]` table, then the file `NAME.config.toml`. */
async function profileLayers(name: string, codexHome: string, below: Layer[]): Promise<Layer[]> {
  if (!/^\w[\w.-]*$/.test(name)) {
    throw new UserError(`"${name}" is not a profile name. Use letters, digits, "-" and "_", as in --profile fast.`);
  }
  const layers: Layer[] = [];
  const prefix = ["profiles", name];
  for (const { source, text, written } of below) {
    const table = valueAt(written, prefix);
    if (!isRecord(table) || source.kind === "flags") continue;
    const origin = { source: { kind: "profile", file: source.file } as const, text, prefix, whole: written };
    layers.push(await makeLayer(origin, table, dirname(source.file)));
  }
  const file = join(codexHome, `${name}.config.toml`);
  layers.push(...(await loadLayer({ kind: "profile", file })));
  if (layers.length === 0) throw new UserError(`There is no profile "${name}". Create ${file}, or choose another.`);
  return layers;
}

async function projectLayer({ path: file, source }: SettingsFile, warnings: string[]): Promise<Layer[]> {
  const text = source && readOptionalText(source);
  const layers = text === null ? [] : [await readLayer({ kind: "project", file }, text)];
  for (const { config, written } of layers) {
    const refused = NOT_FOR_PROJECTS.filter((key) => key in written);
    for (const key of refused) {
      delete config[key];
      delete written[key];
    }
    if (refused.length > 0)
      warnings.push(`${file} cannot set ${refused.join(", ")}. That is for your own config.toml.`);
  }
  return layers;
}

async function unusedKeyWarnings(layers: Layer[], strict: boolean): Promise<string[]> {
  const warnings: string[] = [];
  for (const layer of layers) {
    const [first] = layer.unused;
    if (!first) continue;
    if (strict) throw await keyError(layer, first, "is not a setting. Remove it, or run without --strict-config");
    const keys = layer.unused.map((key) => formatKey([...layer.prefix, ...key]));
    warnings.push(`These keys in ${sourceName(layer.source)} have no effect: ${keys.join(", ")}.`);
  }
  return warnings;
}

function findOtherAgents(options: LoadOptions, project: Project, trustedFolders: string[]): OtherAgents {
  const { codexHome, env = process.env, flags, withoutProject } = options;
  return {
    ...otherAgentHomes(env),
    codexHome,
    env,
    project,
    folders: withoutProject ? [] : restrictingFolders(codexHome, project),
    trustedFolders: withoutProject ? [] : trustedFolders,
    ignoresUser: flags?.ignoreUserConfig ?? false,
  };
}

/** Reads the system, user and profile files, a trusted project's files from its root down, and then the overrides. */
export async function loadConfig(options: LoadOptions): Promise<LoadedConfig> {
  const { codexHome, flags = {}, systemFile = "/etc/codex/config.toml" } = options;
  const overrides = await flagsLayer(options);
  const layers = await loadLayer({ kind: "system", file: systemFile });
  if (!flags.ignoreUserConfig)
    layers.push(...(await loadLayer({ kind: "user", file: join(codexHome, "config.toml") })));

  const profile = flags.profile ?? merge([...layers, overrides]).profile;
  if (profile !== undefined) layers.push(...(await profileLayers(profile, codexHome, layers)));

  const project = findProject(options.cwd);
  const { trust, trustedFolders } = settleTrust(codexHome, project, merge([...layers, overrides]).projects);
  const warnings: string[] = [];
  const unreadFiles = dotCodexFolders(codexHome, trust === "trusted" || options.withoutProject ? [] : project.folders)
    .map((folder) => join(folder, "config.toml"))
    .filter((file) => existsSync(file));
  if (trust === null)
    warnings.push(...unreadFiles.map((file) => `${file} is not read until you ${adviceOn("projectTrust")}`));
  if (!options.withoutProject) {
    for (const file of projectFiles("config.toml", codexHome, { trustedFolders }))
      layers.push(...(await projectLayer(file, warnings)));
  }

  layers.push(overrides);
  warnings.push(...(await unusedKeyWarnings(layers, flags.strict ?? false)));
  const config = merge(layers);
  if (flags.featureDefaults) config.features = { ...flags.featureDefaults, ...config.features };
  const requirements = loadRequirements(warnings, flags.requirementsFile);
  const required = withRequired(config, requirements, warnings);
  const otherAgents =
    required.features?.other_agents === false ? null : findOtherAgents(options, project, trustedFolders);
  if (!options.withoutProject)
    warnings.push(...heldSettings(codexHome, options.cwd, { trustedFolders, otherAgents }).map(heldWarning));
  return {
    config: required,
    otherAgents,
    layers,
    requirements,
    project,
    trust,
    trustedFolders,
    unreadFiles,
    warnings,
  };
}
