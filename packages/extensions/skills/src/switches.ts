// `[[skills.config]]`: entries that switch a skill on or off. The last one that names it counts.
import { dirname } from "node:path";
import { type Config, editUserConfig } from "@codex/config";
import { realPath, resolvePath } from "@codex/host";
import { isRecord } from "@codex/protocol";

export interface SkillSelector {
  name?: string;
  /** Of its SKILL.md. An entry may also name the folder. */
  path?: string;
}

function selects(entry: unknown, { name, path }: SkillSelector, base: string): boolean {
  if (!isRecord(entry)) return false;
  if (typeof entry.path !== "string") return name !== undefined && entry.name === name;
  const named = realPath(resolvePath(base, entry.path));
  return path !== undefined && [path, dirname(path)].map(realPath).includes(named);
}

export function isEnabled(skill: SkillSelector, config: Config): boolean {
  return config.skills?.config?.findLast((entry) => selects(entry, skill, "/"))?.enabled ?? true;
}

export async function switchSkill(codexHome: string, skill: SkillSelector, enabled: boolean): Promise<void> {
  await editUserConfig(codexHome, ({ skills }) => {
    const entries: unknown[] = isRecord(skills) && Array.isArray(skills.config) ? skills.config : [];
    const others = entries.filter((entry) => !selects(entry, skill, codexHome));
    // On is the default. An entry is needed only to override one of the other kind, by name or by path, that may match
    // the same skill.
    const goesByPath = (selector: object): boolean => "path" in selector;
    const isOtherKind = (entry: unknown): boolean => isRecord(entry) && goesByPath(entry) !== goesByPath(skill);
    const value = enabled && !others.some(isOtherKind) ? others : [...others, { ...skill, enabled }];
    return [{ path: ["skills", "config"], value: value.length > 0 ? value : null }];
  });
}
