import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isInside, type LoadedConfig, otherFolders, readOptionalText, refusePlantedLink } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { realPath } from "@codex/host";
import { errorCode, errorMessage, fileErrorReason, type SkillMetadata, type SkillsListEntry } from "@codex/protocol";
import { readHeader, type SkillHeader } from "./front-matter.ts";
import { isEnabled } from "./switches.ts";

const MAX_DEPTH = 6;
const MAX_FOLDERS = 2000;

export interface SkillSearch {
  loaded: LoadedConfig;
  codexHome: string;
  env: NodeJS.ProcessEnv;
  extraRoots: string[];
  fromPlugins: Contribution[];
}

interface Root {
  folder: string;
  scope: SkillMetadata["scope"];
  plugin?: Contribution;
  isForClaude?: boolean;
}

export interface Skill extends SkillMetadata, Pick<SkillHeader, "triggers" | "isOffered"> {
  /** What its text may name as `${NAME}`. Null unless it was written for Claude Code. */
  variables: Record<string, string> | null;
}

export interface Findings {
  skills: Skill[];
  errors: SkillsListEntry["errors"];
}

function pluginRoots(parts: Contribution[]): Root[] {
  return parts.map((plugin) => ({ folder: plugin.path, scope: "user", plugin, isForClaude: plugin.isForClaude }));
}

/** In order of precedence, highest first. */
export function skillRoots({ loaded, codexHome, env, extraRoots, fromPlugins }: SkillSearch): Root[] {
  const homeRoots = [join(env.HOME || homedir(), ".agents/skills"), join(codexHome, "skills")];
  const projectRoots = loaded.project.folders
    .toReversed()
    .flatMap((folder) => [join(folder, ".codex/skills"), join(folder, ".agents/skills")])
    .filter((folder) => !homeRoots.map(realPath).includes(realPath(folder)));
  const userRoots = [...(loaded.config.skills?.extra_roots ?? []), ...homeRoots];
  const theirs = otherFolders(loaded.otherAgents, "skills");
  return [
    ...extraRoots.map((folder): Root => ({ folder, scope: "user" })),
    ...projectRoots.map((folder): Root => ({ folder, scope: "repo" })),
    ...userRoots.map((folder): Root => ({ folder, scope: "user" })),
    ...pluginRoots(fromPlugins),
    { folder: "/etc/codex/skills", scope: "admin" },
    ...theirs.project.map((folder): Root => ({ folder, scope: "repo", isForClaude: true })),
    ...theirs.user.map((folder): Root => ({ folder, scope: "user", isForClaude: true })),
  ];
}

function entriesOf(folder: string, errors: Findings["errors"]): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const isNoFolder = ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");
    if (!isNoFolder) errors.push({ path: folder, message: `It cannot be listed: ${fileErrorReason(error)}.` });
    return [];
  }
}

/** Links are followed, since skills are often linked in from elsewhere. `seen` keeps that from going in circles. */
function skillFiles(root: string, seen: Set<string>, errors: Findings["errors"]): string[] {
  const files: string[] = [];
  const queue = existsSync(root) ? [{ path: root, depth: 0 }] : [];
  for (const [index, { path, depth }] of queue.entries()) {
    if (index === MAX_FOLDERS) {
      errors.push({ path: root, message: `Only its first ${MAX_FOLDERS} folders were searched.` });
      break;
    }
    const folder = realPath(path);
    if (seen.has(folder)) continue;
    seen.add(folder);
    for (const entry of entriesOf(folder, errors)) {
      const isSkipped = entry.name.startsWith(".") || entry.name === "node_modules" || depth === MAX_DEPTH;
      if (entry.name.toLowerCase() === "skill.md") files.push(join(folder, entry.name));
      else if (!isSkipped && !entry.isFile()) queue.push({ path: join(folder, entry.name), depth: depth + 1 });
    }
  }
  return files;
}

/** Codex CLI keeps this switch in a file beside the skill. */
function forbidsUnaskedUse(folder: string): boolean {
  return /^[^#\n]*\ballow_implicit_invocation"?: *false\b/im.test(
    readOptionalText(join(folder, "agents/openai.yaml")) ?? "",
  );
}

export function claudeVariables(path: string, { project }: LoadedConfig, ofPlugin = {}): Record<string, string> {
  return { ...ofPlugin, CLAUDE_SKILL_DIR: dirname(path), CLAUDE_PROJECT_DIR: project.root };
}

async function readSkill(path: string, { scope, plugin, isForClaude }: Root, loaded: LoadedConfig): Promise<Skill> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error("It is not a file.");
  if (plugin && !isInside(plugin.root, path)) throw new Error("It lies outside its plugin.");
  refusePlantedLink(path);
  const header = await readHeader(readOptionalText(path) ?? "", isForClaude);
  const ownName = header.name || basename(dirname(path));
  const name = plugin ? `${plugin.pluginName}:${ownName}` : ownName;
  const isOffered = header.isOffered && !forbidsUnaskedUse(dirname(path));
  const enabled = isEnabled({ name, path }, loaded.config);
  const variables = isForClaude ? claudeVariables(path, loaded, plugin?.variables) : null;
  return { ...header, name, path, scope, isOffered, enabled, variables, pluginId: plugin?.pluginId ?? null };
}

/** A file that cannot be read is reported, and hides no other skill. */
export async function skillsUnder(roots: Root[], loaded: LoadedConfig): Promise<Findings> {
  const { skills, errors }: Findings = { skills: [], errors: [] };
  const seen = new Set<string>();
  for (const root of roots) {
    for (const path of skillFiles(root.folder, seen, errors).sort()) {
      try {
        skills.push(await readSkill(path, root, loaded));
      } catch (error) {
        errors.push({ path, message: errorMessage(error) });
      }
    }
  }
  return { skills, errors };
}

export function skillsOfPlugin(parts: Contribution[], loaded: LoadedConfig): Promise<Findings> {
  return skillsUnder(pluginRoots(parts), loaded);
}
