import { resolve } from "node:path";
import type { LoadedConfig } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { realPath } from "@codex/host";
import { SkillMetadata, type SkillsListEntry, UserError } from "@codex/protocol";
import {
  addSkills,
  catalogSkills,
  expandPrompt,
  findPrompts,
  isEnabled,
  removeSkill,
  switchSkill,
} from "@codex/skills";
import type { Call, Handlers } from "../handler.ts";
import { checkAbsolute } from "../workspace/files.ts";
import { configAt } from "./config.ts";

interface SkillScope {
  cwd: string;
  codexHome: string;
  loaded: LoadedConfig;
}

async function placeAt(cwd: string, { services }: Call): Promise<SkillScope> {
  return { cwd, codexHome: services.codexHome, loaded: await configAt(checkAbsolute(cwd), services) };
}

async function promptSearch(cwd: string, call: Call): Promise<SkillScope & { fromPlugins: Contribution[] }> {
  const place = await placeAt(cwd, call);
  return { ...place, fromPlugins: call.capabilities.plugins.contributions("prompts", place.loaded) };
}

/** One folder's broken config does not keep the others from being listed. */
async function skillsAt(cwd: string, { services, capabilities, subscriptions }: Call): Promise<SkillsListEntry> {
  try {
    const onChange = (): void => subscriptions.broadcast({ method: "skills/changed", params: {} });
    const { skills, errors } = await capabilities.skills.find(await configAt(resolve(cwd), services), onChange);
    return { cwd, skills: skills.map((skill) => SkillMetadata().parse(skill)), errors };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { cwd, skills: [], errors: [{ path: cwd, message: error.message }] };
  }
}

export function announceSkillChange(call: Call): void {
  call.announce({ method: "skills/changed", params: {} });
}

export const skillsHandlers = {
  async "skills/list"({ cwds }, call) {
    const folders = cwds?.length ? cwds : [process.cwd()];
    return { data: await Promise.all(folders.map((cwd) => skillsAt(cwd, call))) };
  },

  "skills/extraRoots/set"({ extraRoots }, call) {
    call.capabilities.skills.extraRoots = extraRoots.map(checkAbsolute);
    announceSkillChange(call);
  },

  async "skills/config/write"({ path, name, enabled }, call) {
    const skill = name ? { name } : { path: realPath(checkAbsolute(path ?? "")) };
    await switchSkill(call.services.codexHome, skill, enabled);
    announceSkillChange(call);
    return { effectiveEnabled: isEnabled(skill, (await configAt(null, call.services)).config) };
  },

  async "skills/add"(request, call) {
    const result = await addSkills(request, await placeAt(request.cwd, call));
    announceSkillChange(call);
    return result;
  },

  async "skills/remove"({ name, scope, cwd }, call) {
    const keptAt = await removeSkill(name, scope, await placeAt(cwd, call));
    announceSkillChange(call);
    return { keptAt };
  },

  "skills/catalog/list": async ({ cwd }, call) => catalogSkills(await placeAt(cwd, call)),
  "prompts/list": async ({ cwd }, call) => findPrompts(await promptSearch(cwd, call)),

  async "prompts/expand"({ cwd, text }, call) {
    const expansion = await expandPrompt(text, await promptSearch(cwd, call));
    if (expansion) call.capabilities.promptCalls.remember(expansion);
    return { text: expansion?.text ?? null };
  },
} satisfies Partial<Handlers>;
