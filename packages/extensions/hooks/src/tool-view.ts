// A tool call as hooks know it.
import type { ToolUse } from "@codex/extension";
import { isRecord } from "@codex/protocol";
import { type ClaudeCall, claudeCalls, claudeSubjects } from "./claude-view.ts";
import type { HookEvent } from "./runner.ts";

export type ToolView = Required<Pick<HookEvent, "subjects" | "fields" | "forClaude">>;

/** The parameter that hooks get as `command`. */
const COMMAND_PARAMETERS: Record<string, string | undefined> = { exec_command: "cmd", apply_patch: "input" };

/** More names by which a matcher finds a tool, so that a hook on edits holds for every model's way of editing. */
const ALIASES: Record<string, string[] | undefined> = {
  exec_command: ["Bash"],
  apply_patch: ["Edit", "Write"],
  edit_file: ["Edit", "apply_patch"],
  write_file: ["Write", "apply_patch"],
  read_file: ["Read"],
};

/** `responseTo` is for a call that has run. */
export function toolView(use: ToolUse, cwd: string, responseTo?: (call: ClaudeCall) => unknown): ToolView {
  const { name, input, callId, access } = use;
  const parameter = COMMAND_PARAMETERS[name];
  const isShellPatch = name === "exec_command" && access.kind === "write";
  return {
    subjects: [name, ...(ALIASES[name] ?? []), ...(isShellPatch ? ["apply_patch", "Edit", "Write"] : [])],
    fields: {
      tool_name: name === "exec_command" ? "Bash" : name,
      tool_input: parameter && isRecord(input) ? { command: input[parameter] } : input,
      tool_use_id: callId,
    },
    forClaude: claudeCalls(use, cwd).map((call) => ({
      subjects: claudeSubjects(call, use),
      fields: { tool_name: call.name, tool_input: call.input, tool_use_id: callId, tool_response: responseTo?.(call) },
    })),
  };
}

/** A command that is put to the user comes with the reason that the model gave for it. */
export function approvalView(use: ToolUse, cwd: string): ToolView {
  const view = toolView(use, cwd);
  const { tool_input: input } = view.fields;
  const description = use.access.kind === "command" ? use.access.justification : null;
  if (!description || !isRecord(input)) return view;
  return { ...view, fields: { ...view.fields, tool_input: { ...input, description } } };
}

/** From a hook's `updatedInput` back to the tool's own parameters. */
export function toolInput({ name, input }: ToolUse, updated: Record<string, unknown>): unknown {
  const parameter = COMMAND_PARAMETERS[name];
  return parameter && isRecord(input) ? { ...input, [parameter]: updated.command } : updated;
}
