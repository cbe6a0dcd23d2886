// The roles that an agent can have: built in, from files, and from the config. A later one is laid over an earlier.
import { basename, extname } from "node:path";
import { type LoadedConfig, readOptionalText, readToml, RoleConfig, settingsFilesIn } from "@codex/config";
import type { ChildSpec } from "@codex/core";
import { describeIssues, errorMessage, isRecord, UserError } from "@codex/protocol";
import { readFields, splitFrontMatter } from "@codex/skills";

export interface Role extends RoleConfig {
  name: string;
  file?: string;
}

export interface Roles {
  byName: Map<string, Role>;
  warnings: string[];
}

const BUILT_IN: Role[] = [
  { name: "explorer", description: "Answers a question about the code. It can only read.", sandbox: "read-only" },
  { name: "worker", description: "Carries out one task." },
  { name: "reviewer", description: "Judges a change. It can only read.", sandbox: "read-only" },
  { name: "planner", description: "Splits a goal into tasks. It can only read.", sandbox: "read-only" },
];

/** Role files that were written for Claude Code name its tools. */
const OTHER_TOOL_NAMES: Record<string, string[]> = {
  Bash: ["exec_command", "write_stdin"],
  Read: ["read_file", "view_image"],
  Edit: ["edit_file", "apply_patch"],
  Write: ["write_file"],
  Grep: ["grep_files"],
  WebFetch: ["web_fetch"],
  Glob: ["list_dir"],
};

function asList(value: unknown): unknown {
  return typeof value === "string" ? value.split(/[\s,]+/).filter(Boolean) : value;
}

async function fieldsOf(file: string, text: string): Promise<Record<string, unknown>> {
  if (extname(file).toLowerCase() === ".toml") {
    const table = await readToml(text, file);
    return { prompt: table.developer_instructions, ...table };
  }
  const { yaml, body } = splitFrontMatter(text);
  return { ...(yaml === null ? {} : await readFields(yaml)), prompt: body.trim() };
}

async function readRoleFile(file: string): Promise<Role> {
  const text = readOptionalText(file);
  if (text === null) throw new UserError("There is no such file.");
  const fields = await fieldsOf(file, text);
  // Ignoring the key would give the agent the tools that the role's author denied.
  if (fields.disallowedtools != null)
    throw new UserError("disallowedTools is not supported. Name the tools that it may use, under tools.");
  const model = fields.model === "inherit" ? undefined : fields.model;
  const sandbox = fields.sandbox ?? fields.sandbox_mode ?? (fields.permissionmode === "plan" ? "read-only" : undefined);
  const parsed = RoleConfig().safeParse({
    ...fields,
    model,
    sandbox,
    tools: asList(fields.tools),
    skills: asList(fields.skills),
  });
  if (!parsed.success) throw new UserError(describeIssues(parsed.error));
  const given = Object.entries(parsed.data).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(given),
    file,
    name: typeof fields.name === "string" ? fields.name : basename(file, extname(file)),
  };
}

function roleFiles(codexHome: string, loaded: LoadedConfig): string[] {
  return settingsFilesIn("agents", codexHome, loaded).filter((file) => /\.(md|toml)$/i.test(file));
}

export async function loadRoles(codexHome: string, loaded: LoadedConfig, pluginFiles: string[]): Promise<Roles> {
  const roles: Roles = { byName: new Map(BUILT_IN.map((role) => [role.name, role])), warnings: [] };
  const add = (role: Role): unknown => roles.byName.set(role.name, { ...roles.byName.get(role.name), ...role });
  const read = (file: string): Promise<Role | null> =>
    readRoleFile(file).catch((error: unknown) => {
      roles.warnings.push(`The role in ${file} is left out. ${errorMessage(error)}`);
      return null;
    });
  for (const file of [...pluginFiles, ...roleFiles(codexHome, loaded)]) {
    const role = await read(file);
    if (role) add(role);
  }
  for (const [name, value] of Object.entries<unknown>(loaded.config.agents ?? {})) {
    const own: RoleConfig | null = isRecord(value) ? value : null;
    const fromFile = own?.config_file ? await read(own.config_file) : {};
    if (own && fromFile) add({ ...fromFile, ...own, name });
  }
  return roles;
}

export function specOf(role: Role): Omit<ChildSpec, "name"> {
  return {
    role: role.name,
    model: role.model,
    effort: role.model_reasoning_effort,
    instructions: role.prompt,
    sandbox: role.sandbox,
    tools: role.tools?.flatMap((name) => OTHER_TOOL_NAMES[name] ?? name),
  };
}

/** A skill's body is given to whoever names it. */
export function withSkills(message: string, { skills = [] }: Pick<Role, "skills">): string {
  return skills.length > 0 ? `${message}\n\nUse these skills: ${skills.map((name) => `$${name}`).join(" ")}` : message;
}
