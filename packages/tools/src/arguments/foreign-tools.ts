// Calls in the words that a model learnt in another agent, as calls of our tools.
import { quoteCommand } from "@codex/host";
import { isRecord, type ToolCall } from "@codex/protocol";
import { parseNestedJson, plainName } from "./fit-schema.ts";

type Input = Record<string, unknown>;

/** As `plainName` spells them. */
const OTHER_NAMES = Object.entries({
  exec_command:
    "bash shell sh terminal shellcommand localshell containerexec runshellcommand runterminalcmd runinterminal runcommand executecommand executebash",
  read_file: "read view cat viewfile openfile readtextfile",
  write_file: "write create createfile writetofile",
  edit_file: "edit multiedit replace strreplace searchreplace replacestringinfile",
  list_dir: "ls list listdirectory listfiles",
  grep_files: "grep grepsearch searchfiles searchfilecontent",
  apply_patch: "patch",
  update_plan: "todowrite writetodos",
  view_image: "readimage",
  web_fetch: "fetch fetchurl",
});
const EDITORS = ["strreplaceeditor", "strreplacebasededittool", "texteditor", "fileeditor"];
const EDITOR_COMMANDS = new Map([
  ["view", "read_file"],
  ["create", "write_file"],
  ["str_replace", "edit_file"],
]);
const GLOBS = ["glob", "findfiles", "globfilesearch"];

/** Servers leave a namespace or a token of the chat template in a name. */
function bareName(name: string): string {
  return plainName(name.replace(/^(functions|tools|default_api)[.:]/, "").replace(/(<\||:\d+$).*/s, ""));
}

function ownName(bare: string, names: string[]): string | undefined {
  const [only, other] = names.filter((name) => [name, name.replace(/^mcp__/, "")].map(plainName).includes(bare));
  if (only !== undefined) return other === undefined ? only : undefined;
  return OTHER_NAMES.find(([, others]) => others.split(" ").includes(bare))?.[0];
}

/** True if a call with this name would reach one of the tools in `names`. */
export function isToolName(name: string, names: string[]): boolean {
  const bare = bareName(name);
  return names.includes(ownName(bare, names) ?? "") || EDITORS.includes(bare) || GLOBS.includes(bare);
}

function translated(name: string, input: Input, names: string[]): { name: string | undefined; input?: Input } {
  const bare = bareName(name);
  const own = ownName(bare, names);
  if (own !== undefined) return { name: own };
  if (EDITORS.includes(bare)) {
    const { command, ...rest } = input;
    if (command === "insert") {
      const insertion = {
        after_line: Number(rest.insert_line ?? Number.NaN),
        new_text: rest.insert_text ?? rest.new_str,
      };
      return { name: "edit_file", input: { path: rest.path, old_text: "", ...insertion } };
    }
    return { name: EDITOR_COMMANDS.get(String(command)), input: rest };
  }
  const pattern = input.pattern ?? input.glob_pattern;
  if (!GLOBS.includes(bare) || typeof pattern !== "string") return { name: undefined };
  const cmd = quoteCommand(["rg", "--files", "--glob", pattern]);
  return { name: "exec_command", input: { cmd, workdir: input.path ?? input.dir_path ?? input.target_directory } };
}

function inputOf(call: ToolCall): Input {
  const input = parseNestedJson(call.type === "function_call" ? call.arguments : call.input);
  return isRecord(input) ? input : {};
}

function withInput({ call_id }: ToolCall, name: string, input: Input): ToolCall {
  return { type: "function_call", call_id, name, arguments: JSON.stringify(input) };
}

/** The call under the name of the tool in `names` that it means. A name that is taken, or means none, stays. */
export function withOwnName(call: ToolCall, names: string[]): ToolCall {
  // A client's or a server's `list` is not ours.
  const namespace = call.type === "function_call" ? call.namespace : null;
  if ((namespace && namespace !== "functions") || names.includes(call.name)) return call;
  const given = inputOf(call);
  const { name, input } = translated(call.name, given, names);
  if (name === undefined || !names.includes(name)) return call;
  const path = given.path ?? given.file_path ?? given.filePath;
  if (name === "read_file" && names.includes("view_image") && /\.(png|jpe?g|gif|webp)$/i.test(String(path)))
    return withInput(call, "view_image", { path });
  return input ? withInput(call, name, input) : { ...call, name };
}

/** One call for each of an edit's `edits`, so that hooks and the user see every replacement in its usual form. */
export function splitEdits(call: ToolCall): ToolCall[] {
  if (call.name !== "edit_file") return [call];
  const { edits: given, ...shared } = inputOf(call);
  const edits = typeof given === "string" ? parseNestedJson(given) : given;
  if (!Array.isArray(edits) || edits.length === 0 || !edits.every(isRecord)) return [call];
  return edits.map((edit, index) => ({
    ...withInput(call, call.name, { ...shared, ...edit }),
    call_id: index === 0 ? call.call_id : `${call.call_id}_${index}`,
  }));
}
