import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathInside, readJsonFile, readOptionalText } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { realPath } from "@codex/host";
import { explainIssues, type Infer, lazy, type PluginPart, UserError } from "@codex/protocol";
import * as z from "zod";

export const OWN_MANIFEST = ".codex-plugin/plugin.json";
const CLAUDE_MANIFEST = ".claude-plugin/plugin.json";
const MANIFESTS = [OWN_MANIFEST, CLAUDE_MANIFEST, ".cursor-plugin/plugin.json"];
/** Many programs have a file with this name, so it counts only with the schema of Agent Plugins. */
const PORTABLE = { manifest: "plugin.json", schema: "agent-plugins.org/schemas/", servers: "mcp.json" };

/** Names and versions become folders. */
export const FolderName = lazy(() =>
  z
    .string()
    .trim()
    .regex(/^\w[\w.+-]{0,99}$/, 'expected letters, digits, ".", "-" and "_"'),
);

const Manifest = lazy(() => {
  const paths = z.union([z.string(), z.array(z.string())]).nullish();
  const pathOrTable = z.union([z.string(), z.record(z.string(), z.unknown())]);
  const pathsOrTables = z.union([pathOrTable, z.array(pathOrTable)]).nullish();
  return z.object({
    name: FolderName().optional(),
    version: z.union([z.string(), z.number()]).transform(String).pipe(FolderName()).nullish(),
    description: z.string().nullish(),
    keywords: z.array(z.string()).catch([]),
    interface: z
      .object({ displayName: z.string().nullish(), shortDescription: z.string().nullish() })
      .nullish()
      .catch(null),
    skills: paths,
    prompts: paths,
    commands: paths,
    agents: paths,
    hooks: pathsOrTables,
    tools: pathsOrTables,
    mcpServers: pathsOrTables,
    // Set where an entry of a marketplace for Claude Code stands in for the manifest.
    isForClaude: z.unknown().optional(),
    apps: z.unknown().optional(),
    lspServers: z.unknown().optional(),
  });
});
export type Manifest = Infer<typeof Manifest> & { name: string };

export interface Plugin {
  /** NAME@MARKETPLACE */
  id: string;
  root: string;
  manifest: Manifest;
  parts: Record<PluginPart, Contribution[]>;
  dataFolder: string;
  /** What it names that is missing or cannot be used. */
  problems: string[];
  /** Its marketplace's entry, where that stands in for a manifest. */
  standIn?: object;
}

export function manifestFile(root: string): string | undefined {
  const usual = MANIFESTS.find((name) => existsSync(join(root, name)));
  if (usual) return pathInside(root, usual);
  if (!existsSync(join(root, PORTABLE.manifest))) return undefined;
  const portable = pathInside(root, PORTABLE.manifest);
  return readOptionalText(portable)?.includes(PORTABLE.schema) ? portable : undefined;
}

/** `knownName` serves where the manifest gives none. */
export function readManifest(root: string, knownName?: string): { file: string; manifest: Manifest } {
  const file = manifestFile(root);
  const manifest = file === undefined ? null : readJsonFile(file, Manifest());
  if (!file || !manifest) throw new UserError(`${root} is not a plugin: it has none of ${MANIFESTS.join(", ")}.`);
  const name = manifest.name ?? knownName;
  if (name === undefined) throw new UserError(`${file} gives no name. Add one.`);
  return { file, manifest: { ...manifest, name } };
}

function fallbackManifest(root: string, name: string, entry: object): { file: string; manifest: Manifest } {
  const parsed = Manifest().safeParse(entry);
  if (!parsed.success) throw new UserError(`The entry for ${name} is not valid: ${explainIssues(parsed.error)}.`);
  return { file: join(root, OWN_MANIFEST), manifest: { ...parsed.data, name } };
}

/**
 * Throws a `UserError` if the manifest is broken, or names anything outside the folder. `entry` is what a marketplace
 * says of the plugin.
 */
export function readPlugin(folder: string, id: string, codexHome: string, entry?: object): Plugin {
  const root = realPath(folder);
  const [name = id] = id.split("@");
  const standIn = existsSync(root) && manifestFile(root) === undefined ? entry : undefined;
  const { file, manifest } = standIn ? fallbackManifest(root, name, standIn) : readManifest(root, name);
  const dataFolder = join(codexHome, "plugins/data", id.replace("@", "-"));
  const variables = {
    PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_ROOT: root,
    PLUGIN_DATA: dataFolder,
    CLAUDE_PLUGIN_DATA: dataFolder,
  };
  const isForClaude = file === join(root, CLAUDE_MANIFEST) || manifest.isForClaude === true;
  const origin = { pluginId: id, pluginName: manifest.name, root, variables, isForClaude };
  const problems = (["apps", "lspServers"] as const)
    .filter((key) => manifest[key])
    .map((key) => `Its ${key} are not used.`);

  const part = (
    key: "skills" | "prompts" | "commands" | "agents" | "hooks" | "tools" | "mcpServers",
    usual: string,
  ): Contribution[] => {
    const written = [manifest[key] ?? []].flat();
    const named = written.filter((each) => typeof each === "string");
    problems.push(
      ...named
        .filter((path) => !existsSync(pathInside(root, path)))
        .map((path) => `Its ${key} at ${path} are missing.`),
    );
    const paths = (written.length > 0 ? named : [usual]).map((path) => pathInside(root, path));
    return [
      ...[...new Set(paths)].filter((path) => existsSync(path)).map((path) => ({ ...origin, path })),
      ...written.filter((each) => typeof each !== "string").map((inline) => ({ ...origin, path: file, inline })),
    ];
  };
  const parts = {
    skills: part("skills", "skills"),
    prompts: [...part("prompts", "prompts"), ...part("commands", "commands")],
    agents: part("agents", "agents"),
    hooks: part("hooks", "hooks/hooks.json"),
    tools: part("tools", "tools.json"),
    mcp: part("mcpServers", file === join(root, PORTABLE.manifest) ? PORTABLE.servers : ".mcp.json"),
  };
  return { id, root, manifest, parts, dataFolder, problems, standIn };
}
