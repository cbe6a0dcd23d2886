import { existsSync } from "node:fs";
import { join } from "node:path";
import { canonical, pathInside, readJsonFile } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { type Infer, lazy, type PluginPart, UserError } from "@codex/protocol";
import * as z from "zod";

const MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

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
    name: FolderName(),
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
    apps: z.unknown().optional(),
    lspServers: z.unknown().optional(),
  });
});
export type Manifest = Infer<typeof Manifest>;

export interface Plugin {
  /** NAME@MARKETPLACE */
  id: string;
  root: string;
  manifest: Manifest;
  parts: Record<PluginPart, Contribution[]>;
  dataFolder: string;
  /** What it names that is missing or cannot be used. */
  problems: string[];
}

export function manifestFile(root: string): string | undefined {
  return MANIFESTS.filter((name) => existsSync(join(root, name))).map((name) => pathInside(root, name))[0];
}

export function readManifest(root: string): { file: string; manifest: Manifest } {
  const file = manifestFile(root);
  const manifest = file === undefined ? null : readJsonFile(file, Manifest());
  if (!file || !manifest) throw new UserError(`${root} is not a plugin: it has neither ${MANIFESTS.join(" nor ")}.`);
  return { file, manifest };
}

/** Throws a `UserError` if the manifest is broken, or names anything outside the folder. */
export function readPlugin(folder: string, id: string, codexHome: string): Plugin {
  const root = canonical(folder);
  const { file, manifest } = readManifest(root);
  const dataFolder = join(codexHome, "plugins/data", id.replace("@", "-"));
  const variables = {
    PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_ROOT: root,
    PLUGIN_DATA: dataFolder,
    CLAUDE_PLUGIN_DATA: dataFolder,
  };
  const origin = { pluginId: id, pluginName: manifest.name, root, variables };
  const problems = (["apps", "lspServers"] as const)
    .filter((key) => manifest[key])
    .map((key) => `Its ${key} are not used.`);

  const part = (
    key: "skills" | "prompts" | "commands" | "agents" | "hooks" | "tools" | "mcpServers",
    usual: string,
  ): Contribution[] => {
    const written = [manifest[key] ?? []].flat();
    const named = written.filter((entry) => typeof entry === "string");
    problems.push(
      ...named
        .filter((path) => !existsSync(pathInside(root, path)))
        .map((path) => `Its ${key} at ${path} are missing.`),
    );
    const paths = (written.length > 0 ? named : [usual]).map((path) => pathInside(root, path));
    return [
      ...[...new Set(paths)].filter((path) => existsSync(path)).map((path) => ({ ...origin, path })),
      ...written.filter((entry) => typeof entry !== "string").map((inline) => ({ ...origin, path: file, inline })),
    ];
  };
  const parts = {
    skills: part("skills", "skills"),
    prompts: [...part("prompts", "prompts"), ...part("commands", "commands")],
    agents: part("agents", "agents"),
    hooks: part("hooks", "hooks/hooks.json"),
    tools: part("tools", "tools.json"),
    mcp: part("mcpServers", ".mcp.json"),
  };
  return { id, root, manifest, parts, dataFolder, problems };
}
