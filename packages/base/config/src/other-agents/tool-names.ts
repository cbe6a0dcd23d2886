const EDITS = ["edit_file", "apply_patch"];

const OUR_NAMES = new Map<string, string[]>([
  ["bash", ["exec_command", "write_stdin"]],
  ["read", ["read_file", "view_image"]],
  ["edit", EDITS],
  ["multiedit", EDITS],
  ["notebookedit", EDITS],
  ["write", ["write_file", "apply_patch"]],
  ["grep", ["grep_files"]],
  ["glob", ["list_dir"]],
  ["ls", ["list_dir"]],
  ["webfetch", ["web_fetch"]],
  ["websearch", ["web_search"]],
  ["task", ["spawn_agent"]],
  ["agent", ["spawn_agent"]],
  ["skill", ["read_skill"]],
  ["todowrite", ["update_plan"]],
  ["askuserquestion", ["request_user_input"]],
]);

/** Our tools for one of Claude Code's. A name may hold `*`. Null if we have no such tool. */
export function ourToolNames(name: string): string[] | null {
  if (!name.startsWith("mcp__")) return OUR_NAMES.get(name.toLowerCase()) ?? null;
  // We do not put a plugin's name before its server's. A server's name alone stands for all its tools.
  const plain = name.replace(/^mcp__plugin_[^_]+_(?!_)/, "mcp__").replaceAll(/[^\w*]/g, "_");
  return [plain.slice("mcp__".length).includes("__") || plain.endsWith("*") ? plain : `${plain}__*`];
}
