import type { AppServerClient } from "@codex/app-server-client";
import { type Params, type SkillsListEntry, UserError } from "@codex/protocol";
import { print, printJson, printTable, tell } from "./output.ts";

function tellErrors(errors: SkillsListEntry["errors"]): void {
  for (const { path, message } of errors) tell(`warning: ${path}: ${message}`);
}

async function skillsHere(client: AppServerClient): Promise<Omit<SkillsListEntry, "cwd">> {
  return (await client.request("skills/list", { cwds: [process.cwd()] })).data[0] ?? { skills: [], errors: [] };
}

async function listCatalogs(client: AppServerClient, json: boolean | undefined): Promise<void> {
  const { data, errors } = await client.request("skills/catalog/list", { cwd: process.cwd() });
  tellErrors(errors);
  if (json) printJson(data);
  else if (data.length === 0) tell("No catalog offers a skill. Name Git URLs or folders in skills.catalogs.");
  else printTable(data.map(({ name, catalog, description }) => [name, catalog, description]));
}

export async function listSkills(
  client: AppServerClient,
  options: { json?: boolean; available?: boolean },
): Promise<void> {
  if (options.available) return listCatalogs(client, options.json);
  const { skills, errors } = await skillsHere(client);
  tellErrors(errors);
  const rows = skills.map((each) => [
    each.name,
    each.enabled ? (each.pluginId ?? each.scope) : "off",
    each.description,
  ]);
  if (options.json) printJson(skills);
  else printTable(rows, "There are no skills. Add one with codex skills add.");
}

export async function addSkills(client: AppServerClient, request: Params<"skills/add">): Promise<void> {
  const { added, errors } = await client.request("skills/add", request);
  tellErrors(errors);
  for (const { name, path } of added) print(`Added ${name} at ${path}`);
}

export async function removeSkill(client: AppServerClient, request: Params<"skills/remove">): Promise<void> {
  const { keptAt } = await client.request("skills/remove", request);
  print(`Removed ${request.name}. Its files are kept in ${keptAt}`);
}

export async function switchSkill(client: AppServerClient, name: string, enabled: boolean): Promise<number> {
  const { skills } = await skillsHere(client);
  if (!skills.some((skill) => skill.name === name))
    throw new UserError(`There is no skill "${name}". codex skills list shows them.`);
  const { effectiveEnabled } = await client.request("skills/config/write", { name, enabled });
  print(`${name} is ${effectiveEnabled ? "on" : "off"}.`);
  return effectiveEnabled === enabled ? 0 : 1;
}

export async function listPrompts(client: AppServerClient, { json }: { json?: boolean }): Promise<void> {
  const { data, errors } = await client.request("prompts/list", { cwd: process.cwd() });
  tellErrors(errors);
  if (json) printJson(data);
  else if (data.length === 0)
    tell("There are no prompts. Write one as prompts/NAME.md in ~/.codex, or in CODEX_HOME if that is set.");
  else printTable(data.map(({ name, argumentHint, description }) => [`/${name} ${argumentHint ?? ""}`, description]));
}
