import { type Dirent, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { canonical, type LoadedConfig, readOptionalText } from "@codex/config";
import { errorCode, errorMessage, fileErrorReason, type SkillMetadata, type SkillsListEntry } from "@codex/protocol";
import { isEnabled } from "./switches.ts";

const MAX_DEPTH = 6;
const MAX_FOLDERS = 2000;

export interface SkillSearch {
  loaded: LoadedConfig;
  codexHome: string;
  env: NodeJS.ProcessEnv;
  extraRoots: string[];
}

interface Root {
  folder: string;
  scope: SkillMetadata["scope"];
}

type Findings = Omit<SkillsListEntry, "cwd">;

/** From the strongest to the weakest. */
function skillRoots({ loaded, codexHome, env, extraRoots }: SkillSearch): Root[] {
  const homeRoots = [join(env.HOME || homedir(), ".agents/skills"), join(codexHome, "skills")];
  const projectRoots = loaded.project.folders
    .toReversed()
    .flatMap((folder) => [join(folder, ".codex/skills"), join(folder, ".agents/skills")])
    .filter((folder) => !homeRoots.map(canonical).includes(canonical(folder)));
  const userRoots = [...extraRoots, ...(loaded.config.skills?.extra_roots ?? []), ...homeRoots];
  return [
    ...projectRoots.map((folder): Root => ({ folder, scope: "repo" })),
    ...userRoots.map((folder): Root => ({ folder, scope: "user" })),
    { folder: "/etc/codex/skills", scope: "admin" },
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
  const queue = [{ path: root, depth: 0 }];
  for (const [index, { path, depth }] of queue.entries()) {
    if (index === MAX_FOLDERS) {
      errors.push({ path: root, message: `Only its first ${MAX_FOLDERS} folders were searched.` });
      break;
    }
    const folder = canonical(path);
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

async function readSkill(path: string, { scope }: Root, { loaded }: SkillSearch): Promise<SkillMetadata> {
  const { readHeader } = await import("./front-matter.ts");
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error("It is not a file.");
  const header = readHeader(readOptionalText(path) ?? "");
  const name = header.name || basename(dirname(path));
  return { ...header, name, path, scope, enabled: isEnabled({ name, path }, loaded.config), pluginId: null };
}

/** A file that cannot be read is reported, and hides no other skill. */
export async function findSkills(search: SkillSearch): Promise<Findings> {
  const { skills, errors }: Findings = { skills: [], errors: [] };
  const seen = new Set<string>();
  for (const root of skillRoots(search)) {
    for (const path of skillFiles(root.folder, seen, errors).sort()) {
      try {
        skills.push(await readSkill(path, root, search));
      } catch (error) {
        errors.push({ path, message: errorMessage(error) });
      }
    }
  }
  return { skills, errors };
}
