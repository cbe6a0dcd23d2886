import { resolve } from "node:path";
import { canonical } from "@codex/config";
import type { Services } from "@codex/core";
import { type SkillsListEntry, UserError } from "@codex/protocol";
import { findSkills, isEnabled, switchSkill } from "@codex/skills";
import type { Call, Handlers } from "../handler.ts";
import { checkAbsolute } from "../host/files.ts";
import { stateOf } from "../state-of.ts";
import { configAt } from "./config.ts";

const choicesOf = stateOf((): { extraRoots: string[] } => ({ extraRoots: [] }));

/** One folder's broken config does not keep the others from being listed. */
async function skillsAt(cwd: string, services: Services): Promise<SkillsListEntry> {
  try {
    const loaded = await configAt(resolve(cwd), services);
    return { cwd, ...(await findSkills({ ...services, ...choicesOf(services), loaded })) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { cwd, skills: [], errors: [{ path: cwd, message: error.message }] };
  }
}

function announceChange({ audience, afterResponse }: Call): void {
  afterResponse(() => audience.broadcast({ method: "skills/changed", params: {} }));
}

export const skillsHandlers = {
  async "skills/list"({ cwds }, { services }) {
    const folders = cwds?.length ? cwds : [process.cwd()];
    return { data: await Promise.all(folders.map((cwd) => skillsAt(cwd, services))) };
  },

  "skills/extraRoots/set"({ extraRoots }, call) {
    choicesOf(call.services).extraRoots = extraRoots.map(checkAbsolute);
    announceChange(call);
    return {};
  },

  async "skills/config/write"({ path, name, enabled }, call) {
    const skill = name ? { name } : { path: canonical(checkAbsolute(path ?? "")) };
    await switchSkill(call.services.codexHome, skill, enabled);
    announceChange(call);
    return { effectiveEnabled: isEnabled(skill, (await configAt(null, call.services)).config) };
  },
} satisfies Partial<Handlers>;
