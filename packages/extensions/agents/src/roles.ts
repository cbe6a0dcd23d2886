// The roles that an agent can have: built in, from files, and from the config. A later one is laid over an earlier.
import { basename, extname } from "node:path";
import {
  type LoadedConfig,
  otherRoleFiles,
  ourToolNames,
  readOptionalText,
  readToml,
  RoleConfig,
  settingsFilesIn,
} from "@codex/config";
import { type ChildSpec, matchesTool } from "@codex/core";
import { explainIssues, errorMessage, isRecord, UserError } from "@codex/protocol";
import { readFields, splitFrontMatter } from "@codex/skills";

export interface Role extends RoleConfig {
  name: string;
  file?: string;
  withoutTools?: string[];
  isForClaude?: boolean;
}

export interface Roles {
  byName: Map<string, Role>;
  warnings: string[];
  /** What cannot be used of the roles in `.claude`. It is no mistake there, so only `doctor` tells of it. */
  unused: string[];
}

const UNUSED_KEYS = ["hooks", "mcpServers", "memory", "maxTurns", "isolation", "background", "effort"];

const BUILT_IN: Role[] = [
  { name: "explorer", description: "Answers a question about the code. It can only read.", sandbox: "read-only" },
  { name: "worker", description: "Carries out one task." },
  { name: "reviewer", description: "Judges a change. It can only read.", sandbox: "read-only" },
  { name: "planner", description: "Splits a goal into tasks. It can only read.", sandbox: "read-only" },
];

export function isBuiltInRole(name: string): boolean {
  return BUILT_IN.some((role) => role.name === name);
}

/** An entry may have spaces in parentheses, as in `Bash(git log:*)`. */
function asList(value: unknown): unknown {
  return typeof value === "string" ? (value.match(/[^\s,()[\]"']+(?:\([^)]*\))?/g) ?? []) : value;
}

/** Role files that were written for Claude Code name its tools. Ours are in lower case. */
export function toolNames(names: string[] | undefined): string[] | undefined {
  return names?.flatMap((written) => {
    const name = written.replace(/\([^]*/, "");
    return (/^([A-Z]|mcp__)/.test(name) ? ourToolNames(name) : null) ?? name;
  });
}

/** For each tool that `tools` names only with a limit, as `Bash(git:*)` does, the entries that name it. */
function toolLimits(tools: string[] = []): Map<string, string[]> {
  const limited = tools.filter((entry) => entry.includes("("));
  // Waiting for a command, and typing into it, belong to the command.
  const whole = ["write_stdin", ...(toolNames(tools.filter((entry) => !limited.includes(entry))) ?? [])];
  const limits = new Map<string, string[]>();
  for (const entry of limited) {
    for (const name of toolNames([entry]) ?? [])
      if (!matchesTool(whole, name)) limits.set(name, [...(limits.get(name) ?? []), entry]);
  }
  return limits;
}

async function fieldsOf(file: string, text: string, isForClaude: boolean): Promise<Record<string, unknown>> {
  if (extname(file).toLowerCase() === ".toml") {
    const table = await readToml(text, file);
    return { prompt: table.developer_instructions, ...table };
  }
  const { yaml, body } = splitFrontMatter(text);
  if (isForClaude && yaml === null) throw new UserError("It has no front matter.");
  return { ...(yaml === null ? {} : await readFields(yaml, isForClaude)), prompt: body.trim() };
}

/** `unused` is given for a file in `.claude`. */
async function readRoleFile(file: string, unused?: string[]): Promise<Role> {
  const text = readOptionalText(file);
  if (text === null) throw new UserError("There is no such file.");
  const fields = await fieldsOf(file, text, unused !== undefined);
  const ignored = UNUSED_KEYS.filter((key) => key.toLowerCase() in fields);
  if (ignored.length > 0) unused?.push(`These keys of the role in ${file} have no effect: ${ignored.join(", ")}.`);
  const withoutTools = RoleConfig().shape.tools.safeParse(asList(fields.disallowedtools));
  if (!withoutTools.success) throw new UserError("disallowedTools is not a list of names.");
  const model = fields.model === "inherit" || fields.model === "" ? undefined : fields.model;
  const sandbox = fields.sandbox ?? fields.sandbox_mode ?? (fields.permissionmode === "plan" ? "read-only" : undefined);
  const parsed = RoleConfig().safeParse({
    ...fields,
    model,
    sandbox,
    tools: unused && fields.tools === "" ? undefined : asList(fields.tools),
    skills: asList(fields.skills),
  });
  if (!parsed.success) throw new UserError(`In it, ${explainIssues(parsed.error)}.`);
  const given = Object.entries(parsed.data).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(given),
    ...(withoutTools.data && { withoutTools: withoutTools.data }),
    file,
    name: typeof fields.name === "string" ? fields.name : basename(file, extname(file)),
  };
}

function roleFiles(codexHome: string, loaded: LoadedConfig): string[] {
  return settingsFilesIn("agents", codexHome, loaded).filter((file) => /\.(md|toml)$/i.test(file));
}

export async function loadRoles(codexHome: string, loaded: LoadedConfig, pluginFiles: string[]): Promise<Roles> {
  const roles: Roles = { byName: new Map(BUILT_IN.map((role) => [role.name, role])), warnings: [], unused: [] };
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
  await addClaudeRoles(roles, loaded);
  return roles;
}

/** One of theirs is laid over a built-in role, but never over one that the user wrote for codex. */
async function addClaudeRoles({ byName, unused }: Roles, { otherAgents }: LoadedConfig): Promise<void> {
  for (const file of otherRoleFiles(otherAgents)) {
    try {
      const role = await readRoleFile(file, unused);
      const known = byName.get(role.name);
      const builtIn = BUILT_IN.find(({ name }) => name === role.name);
      if (!known || known === builtIn || known.isForClaude)
        byName.set(role.name, { ...builtIn, ...role, isForClaude: true });
      else unused.push(`The role in ${file} gives way to your own role ${role.name}.`);
    } catch (error) {
      unused.push(`The role in ${file} is left out. ${errorMessage(error)}`);
    }
  }
}

export function specOf(role: Role): Omit<ChildSpec, "name"> {
  return {
    role: role.name,
    model: role.model,
    effort: role.model_reasoning_effort,
    instructions: role.prompt,
    sandbox: role.sandbox,
    isModelOptional: role.isForClaude,
    tools: toolNames(role.tools),
    toolLimits: toolLimits(role.tools),
    withoutTools: toolNames(role.withoutTools),
  };
}

/** A skill's body is given to whoever names it. */
export function withSkills(message: string, { skills = [] }: Pick<Role, "skills">): string {
  return skills.length > 0 ? `${message}\n\nUse these skills: ${skills.map((name) => `$${name}`).join(" ")}` : message;
}
