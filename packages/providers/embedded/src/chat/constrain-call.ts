// A small model makes up paths, edits files that it has not read and fills in every optional parameter. So its choices are narrowed to
// what the conversation has shown. The model still picks among them; tools that are not named here lose only options.
import { type HistoryItem, isRecord, parseJson, textOf, type ToolSpec } from "@codex/protocol";

/** Every choice slows the grammar down. Past this many, the model is left to write freely. */
const MAX_CHOICES = 400;
const NUMBERED_LINE = /^\d+\t/gm;
const COMMAND_HEADER = /^Wall time: .*\n(?:Process exited with code 0\nOutput:\n)?/;

/** A tool's result without what a small model would copy into its answer or its edit. */
export function plainResult(output: string): string {
  if (/^\d+\t/.test(output)) return output.replaceAll(NUMBERED_LINE, "");
  return output.replace(COMMAND_HEADER, "").trimEnd() || "Done.";
}

export function withoutOptions(tool: ToolSpec): ToolSpec {
  const { properties, required } = tool.parameters;
  if (!isRecord(properties) || !Array.isArray(required)) return tool;
  const kept = Object.entries(properties).filter(([name]) => required.includes(name));
  return { ...tool, parameters: { ...tool.parameters, properties: Object.fromEntries(kept) } };
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_./~@+-]{0,300}[\p{L}\p{N}_/]/gu) ?? [];
}

function quotedIn(text: string): string[] {
  return [...text.matchAll(/(["'`])([^"'`\n]{1,200})\1/g)].map((match) => match[2] ?? "");
}

function isFileName(word: string): boolean {
  return /[./][^./]+$/.test(word);
}

/** What the conversation has shown of the file system. */
interface KnownPaths {
  files: string[];
  folders: string[];
  read: string[];
}

function knownPaths(input: readonly HistoryItem[]): KnownPaths {
  const known: KnownPaths = { files: [], folders: ["."], read: [] };
  const calls = new Map<string, { name: string; path: string }>();
  for (const item of input) {
    if (item.type === "message" && item.role === "user") {
      const text = textOf(item.content);
      if (text.startsWith("<environment_context>")) continue;
      const words = [...wordsOf(text), ...quotedIn(text)];
      known.files = known.files.concat(words.filter(isFileName));
      known.folders = known.folders.concat(words.filter((word) => word.includes("/")));
    } else if (item.type === "function_call") {
      const args = parseJson(item.arguments);
      calls.set(item.call_id, { name: item.name, path: isRecord(args) ? String(args.path) : "" });
    } else if (item.type === "function_call_output") {
      const call = calls.get(item.call_id);
      if (call) noteResult(known, call.name, call.path, textOf(item.output));
    }
  }
  return known;
}

function noteResult(known: KnownPaths, tool: string, path: string, output: string): void {
  const lines = output.split("\n");
  if (tool === "list_dir") {
    const prefix = path === "." ? "" : `${path.replace(/\/$/, "")}/`;
    for (const line of lines) (line.endsWith("/") ? known.folders : known.files).push(prefix + line.replace(/@$/, ""));
  } else if (tool === "grep_files") {
    for (const line of lines) known.files.push(...(/^(.+?):\d+:/.exec(line)?.slice(1) ?? []));
  } else if (tool === "read_file" && /^\d+\t/.test(output)) {
    known.read.push(path);
  } else if (tool === "exec_command") {
    known.files = known.files.concat(wordsOf(plainResult(output)).filter(isFileName));
  }
}

/** The tool with its required parameters only, and `path` held to one of `paths`. */
function withPaths(tool: ToolSpec, paths: readonly string[]): ToolSpec {
  const plain = withoutOptions(tool);
  const { properties } = plain.parameters;
  const choices = [...new Set(paths)];
  if (!isRecord(properties) || choices.length > MAX_CHOICES) return plain;
  return { ...plain, parameters: { ...plain.parameters, properties: { ...properties, path: { enum: choices } } } };
}

/**
 * The call that a small model may make when it asks for `wanted`: that tool with a narrower schema or, if it has not
 * yet seen what it needs for that, the tool that shows it.
 */
export function constrainCall(wanted: ToolSpec, tools: readonly ToolSpec[], input: readonly HistoryItem[]): ToolSpec {
  const { files, folders, read } = knownPaths(input);
  const instead = (name: string): ToolSpec => {
    const tool = tools.find((candidate) => candidate.name === name);
    return tool ? constrainCall(tool, tools, input) : withoutOptions(wanted);
  };
  switch (wanted.name) {
    case "list_dir":
      return withPaths(wanted, folders);
    case "read_file":
      return files.length === 0 ? instead("list_dir") : withPaths(wanted, files);
    case "edit_file":
      // The old text stays free: a misquote is refused, whereas a forced quote puts the new text in the wrong place.
      return read.length === 0 ? instead("read_file") : withPaths(wanted, read);
    default:
      return withoutOptions(wanted);
  }
}
