import { isBuiltInRole, toolNames } from "@codex/agents";
import { editUserConfig, isAgentsSetting } from "@codex/config";
import { matchesTool } from "@codex/core";
import { UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { TOOL_NAMES } from "../tool-names.ts";
import { configAt } from "./config.ts";

function checkNewName(name: string, isTaken: boolean): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(name))
    throw new UserError("A role's name is made of letters, digits, - and _, such as test-writer.");
  if (isBuiltInRole(name)) throw new UserError(`${name} is a built-in role. Edit it, or choose another name.`);
  if (isTaken) throw new UserError(`There is a role ${name} already. Edit it, or choose another name.`);
  if (name === "default" || isAgentsSetting(name)) throw new UserError(`The name ${name} is reserved. Choose another.`);
}

/** The tools of MCP servers and plugins have `__` in their names, and are known only once those run. */
function checkTools(names: string[]): void {
  const unknown = names.find((name) => !name.includes("__") && !TOOL_NAMES.some((tool) => matchesTool([name], tool)));
  if (unknown === undefined) return;
  throw new UserError(`There is no tool ${unknown}. Choose from ${TOOL_NAMES.join(", ")}, or mcp__SERVER__TOOL.`);
}

export const roleHandlers = {
  async "agent/roles/list"({ cwd }, { services, capabilities }) {
    const { byName, warnings } = await capabilities.spawner.roles(await configAt(cwd, services));
    const data = [...byName.values()].map(({ name, description = "", model = null, file = null }) => ({
      name,
      description,
      model,
      file,
      isBuiltIn: isBuiltInRole(name),
    }));
    return { data, warnings };
  },

  async "agent/roles/write"({ cwd, name, isNew, changes }, { services, capabilities }) {
    const { byName } = await capabilities.spawner.roles(await configAt(cwd, services));
    if (isNew) checkNewName(name, byName.has(name));
    else if (!byName.has(name)) throw new UserError(`The role ${name} has been removed meanwhile.`);
    if (Array.isArray(changes.tools)) checkTools(toolNames(changes.tools) ?? []);
    const edits = Object.entries(changes).map(([key, value]) => ({ path: ["agents", name, key], value }));
    await editUserConfig(services.codexHome, edits);
  },
} satisfies Partial<Handlers>;
