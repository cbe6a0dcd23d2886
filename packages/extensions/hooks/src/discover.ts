import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { type LoadedConfig, otherHooks, projectFiles, readJsonFile } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { realPath } from "@codex/host";
import { errorMessage, type HookMetadata, isRecord, JsonObject } from "@codex/protocol";
import { type HookDefinition, type HookSource, readDefinitions } from "./definitions.ts";
import { withTrustStatus } from "./trust.ts";

const FLAGS_PATH = "/<session-flags>/config.toml";
const LAYER_SOURCES = {
  system: "system",
  user: "user",
  profile: "user",
  project: "project",
  flags: "sessionFlags",
} as const;

export type Hook = HookDefinition & HookMetadata;

export interface FoundHooks {
  hooks: Hook[];
  warnings: string[];
  /** What cannot be used of Claude Code's settings. It is no mistake there, so only `doctor` tells of it. */
  unused: string[];
  errors: { path: string; message: string }[];
}

/** The events stand under `hooks`, or else at the top. */
function eventsIn(document: unknown): unknown {
  if (!isRecord(document)) return document;
  const { description: _description, $schema: _schema, ...events } = document;
  return events.hooks ?? events;
}

function sourceAt(source: HookSource["source"], sourcePath: string, events?: unknown): HookSource {
  return { source, sourcePath, keyPrefix: sourcePath, pluginId: null, variables: {}, events };
}

function pluginSources(parts: Contribution[]): HookSource[] {
  return parts.map(({ pluginId, root, path, inline, variables, isForClaude }, index) => {
    const position = parts.slice(0, index).filter((earlier) => earlier.path === path).length;
    const place = inline === undefined ? relative(root, path) : `plugin.json#hooks[${position}]`;
    return {
      source: "plugin",
      sourcePath: path,
      keyPrefix: `${pluginId}:${place}`,
      pluginId,
      variables,
      isForClaude,
      events: eventsIn(inline),
    };
  });
}

function ownSources(loaded: LoadedConfig, codexHome: string, warnings: string[]): HookSource[] {
  const { layers, project, trust, requirements } = loaded;
  const inProject = project.folders
    .map((folder) => join(folder, ".codex/hooks.json"))
    .filter((file) => existsSync(file) && realPath(file) !== realPath(join(codexHome, "hooks.json")));
  if (trust === null) warnings.push(...inProject.map((file) => `${file} is not read until you trust this project.`));
  const inConfig = layers
    .filter(({ config }) => config.hooks !== undefined)
    .map(({ source, config }) =>
      sourceAt(LAYER_SOURCES[source.kind], "file" in source ? source.file : FLAGS_PATH, config.hooks),
    );
  return [
    ...(requirements.file && requirements.hooks ? [sourceAt("system", requirements.file, requirements.hooks)] : []),
    sourceAt("system", "/etc/codex/hooks.json"),
    sourceAt("user", join(codexHome, "hooks.json")),
    ...projectFiles("hooks.json", codexHome, loaded).flatMap(({ path, source }) =>
      source === null ? [] : [{ ...sourceAt("project", path), readFrom: source }],
    ),
    ...inConfig,
    ...otherHooks(loaded.otherAgents).map(({ path, isProject, events }) => ({
      ...sourceAt(isProject ? "project" : "user", path, events),
      isForClaude: true,
    })),
  ];
}

function collect(sources: HookSource[], loaded: LoadedConfig, warnings: string[]): FoundHooks {
  const found: Omit<FoundHooks, "hooks"> = { warnings, unused: [], errors: [] };
  const hooks: (HookDefinition & Pick<Hook, "displayOrder">)[] = [];
  for (const source of sources) {
    const file = source.readFrom ?? source.sourcePath;
    if (source.events === undefined && !existsSync(file)) continue;
    try {
      const events = source.events ?? eventsIn(readJsonFile(file, JsonObject()));
      const isTheirs = source.isForClaude === true && source.pluginId === null;
      for (const hook of readDefinitions({ ...source, events }, isTheirs ? found.unused : warnings)) {
        // A user who has copied a hook over, or has it in two of their files, wants it run once.
        const isSame = (other: HookDefinition): boolean =>
          other.eventName === hook.eventName && other.command === hook.command && other.matcher === hook.matcher;
        if (isTheirs && hooks.some(isSame)) continue;
        hooks.push({ ...hook, displayOrder: hooks.length });
      }
    } catch (error) {
      found.errors.push({ path: source.sourcePath, message: errorMessage(error) });
    }
  }
  return { ...found, hooks: withTrustStatus(hooks, loaded) };
}

export function hooksOfPlugin(parts: Contribution[], loaded: LoadedConfig): FoundHooks {
  return collect(pluginSources(parts), loaded, []);
}

export function findHooks(loaded: LoadedConfig, codexHome: string, fromPlugins: Contribution[]): FoundHooks {
  const { features } = loaded.config;
  if ((features?.hooks ?? features?.codex_hooks) === false) return { hooks: [], warnings: [], unused: [], errors: [] };
  const warnings: string[] = [];
  const found = collect([...ownSources(loaded, codexHome, warnings), ...pluginSources(fromPlugins)], loaded, warnings);
  if (!loaded.requirements.allow_managed_hooks_only) return found;
  const hooks = found.hooks.filter(({ isManaged }) => isManaged);
  if (hooks.length < found.hooks.length)
    warnings.push(`${loaded.requirements.file} allows only the administrator's hooks.`);
  return { ...found, hooks };
}

/** What a hook gets beside the variables of commands. */
export function hookVariables(hook: Hook, { project }: LoadedConfig, cwd: string): Record<string, string> {
  return { PWD: cwd, CLAUDE_PROJECT_DIR: project.root, ...hook.variables };
}
