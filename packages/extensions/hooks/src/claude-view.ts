// A tool call as Claude Code would show it to a hook.
import { resolve } from "node:path";
import type { ToolUse } from "@codex/extension";
import { realPath } from "@codex/host";
import { isRecord, parseJson } from "@codex/protocol";

type Fields = Record<string, unknown>;

export interface ClaudeCall {
  name: string;
  input: Fields;
}

/** Their name for each tool, and theirs for those of its parameters that differ. */
const TOOLS: Record<string, [string, Record<string, string>] | undefined> = {
  exec_command: ["Bash", { cmd: "command", justification: "description", timeout_ms: "timeout" }],
  edit_file: ["Edit", { path: "file_path", old_text: "old_string", new_text: "new_string" }],
  write_file: ["Write", { path: "file_path" }],
  read_file: ["Read", { path: "file_path" }],
  view_image: ["Read", { path: "file_path" }],
  grep_files: ["Grep", {}],
  list_dir: ["Glob", {}],
  web_fetch: ["WebFetch", {}],
  spawn_agent: ["Task", { message: "prompt", agent_type: "subagent_type", task_name: "description" }],
  read_skill: ["Skill", { name: "skill" }],
};
/** Other names by which their matchers find a tool. */
const ALIASES: Record<string, string[] | undefined> = { Edit: ["MultiEdit"], Task: ["Agent"], Glob: ["LS"] };

function renamed(fields: Fields, names: Record<string, string>): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [names[key] ?? key, value]));
}

/** One call for each file, since their hooks know no patch. */
function patchCalls(patch: string, paths: string[], cwd: string): ClaudeCall[] {
  const sections = patch.split(/^[ \t]*\*\*\* (?=(?:Add|Update|Delete) File: )/m).map((text) => ({
    isNew: text.startsWith("Add"),
    paths: [...text.matchAll(/^(?:\w+ File|\*\*\* Move to): (.+)/gm)].map(([, name = ""]) => name.trim()),
    lines: text.split(/\r?\n/).slice(1),
  }));
  return paths.map((path) => {
    // A patch in a command may start from another folder.
    const isIt = (name: string): boolean => realPath(resolve(cwd, name)) === path || path.endsWith(`/${name}`);
    const own = sections.filter((section) => section.paths.some(isIt));
    const lines = own.flatMap((section) => section.lines);
    const side = (marks: RegExp): string => lines.flatMap((line) => (marks.test(line) ? line.slice(1) : [])).join("\n");
    return own[0]?.isNew
      ? { name: "Write", input: { file_path: path, content: `${side(/^\+/)}\n` } }
      : { name: "Edit", input: { file_path: path, old_string: side(/^[- ]/), new_string: side(/^[+ ]/) } };
  });
}

function isPatch({ name, access }: ToolUse): boolean {
  return access.kind === "write" && (name === "apply_patch" || name === "exec_command");
}

/** They keep the `-` and `.` in the names of a server and its tools. */
function serverToolName({ access }: ToolUse): string | undefined {
  const grant = access.kind === "external" ? parseJson(access.grant) : undefined;
  return Array.isArray(grant) && grant[0] === "mcp" ? grant.join("__") : undefined;
}

export function claudeCalls(use: ToolUse, cwd: string): ClaudeCall[] {
  const { access } = use;
  const input = isRecord(use.input) ? use.input : {};
  const paths = "paths" in access && Array.isArray(access.paths) ? access.paths : [];
  if (isPatch(use)) return patchCalls(String(input.input ?? input.cmd), paths, cwd);
  const [name = serverToolName(use) ?? use.name, names = {}] = TOOLS[use.name] ?? [];
  const fullPath = names.path !== undefined && paths[0] !== undefined ? { path: paths[0] } : {};
  return [{ name, input: renamed({ ...input, ...fullPath }, names) }];
}

export function claudeSubjects({ name }: ClaudeCall, use: ToolUse): string[] {
  return [name, ...(ALIASES[name] ?? []), ...(name.startsWith("mcp__") ? [use.name] : [])];
}

export function claudeResponse({ name, input }: ClaudeCall, output: string, exitCode: unknown): unknown {
  if (name === "Bash") return { stdout: output, stderr: "", interrupted: false, exit_code: exitCode };
  if (name === "Read") return { type: "text", file: { filePath: input.file_path, content: output } };
  return name === "Edit" || name === "Write" ? { filePath: input.file_path, success: true } : output;
}

/** From a hook's `updatedInput` back to the tool's own parameters. Null for a patch, which cannot be rewritten so. */
export function fromClaudeInput(use: ToolUse, updated: Fields): Fields | null {
  if (isPatch(use)) return null;
  const names = Object.entries(TOOLS[use.name]?.[1] ?? {}).map(([ours, theirs]) => [theirs, ours] as const);
  return { ...(isRecord(use.input) ? use.input : {}), ...renamed(updated, Object.fromEntries(names)) };
}
