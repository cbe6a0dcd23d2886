// Other agents' parameters that differ from ours in more than their name.
import { quoteCommand } from "@codex/host";
import { isRecord } from "@codex/protocol";

type Input = Record<string, unknown>;

/** Remarks for the user, and options that change only how a result looks. */
const REMARKS = ["description", "explanation", "instruction", "instructions", "reason", "summary", "security_risk"];
/** Another agent's ways to ask for more rights give none here. */
const RIGHTS = ["dangerouslyDisableSandbox", "with_escalated_permissions", "requires_approval"];
const BACKGROUND_WAIT_MS = 1000;
const MAX_TIMEOUT_SECONDS = 3600;

function without(input: Input, keys: string[]): Input {
  return Object.fromEntries(Object.entries(input).filter(([key]) => !keys.includes(key)));
}

function isSet(flag: unknown): boolean {
  return /^true$/i.test(String(flag));
}

function scriptOf(command: unknown): unknown {
  if (!Array.isArray(command) || !command.every((word) => typeof word === "string")) return command;
  const [shell = "", flag = "", script] = command;
  const isWrapped = command.length === 3 && /^(\/(usr\/)?bin\/)?(ba|z)?sh$/.test(shell) && /^-l?c$/.test(flag);
  if (isWrapped) return script;
  return command.length === 1 ? shell : quoteCommand(command);
}

function command({ timeout, run_in_background, is_background, background, ...input }: Input): Input {
  const fitted = without(input, [...REMARKS, ...RIGHTS]);
  for (const key of ["cmd", "command"]) if (key in fitted) fitted[key] = scriptOf(fitted[key]);
  // Some agents count in seconds, and others in milliseconds.
  const limit = Number(timeout);
  if (limit > 0) fitted.timeout_ms ??= limit > MAX_TIMEOUT_SECONDS || limit % 1000 === 0 ? limit : limit * 1000;
  if ([run_in_background, is_background, background].some(isSet)) fitted.yield_time_ms ??= BACKGROUND_WAIT_MS;
  return fitted;
}

function read({ view_range: range, end_line, line_end, endLine, ...input }: Input): Input {
  const fitted = without(input, REMARKS);
  const bounds = range == null ? [] : (JSON.stringify(range).match(/-?\d+/g) ?? []).map(Number);
  if (bounds[0] !== undefined) fitted.offset ??= bounds[0];
  const first = Number(fitted.offset ?? fitted.start_line ?? fitted.line_start ?? fitted.startLine ?? 1);
  const last = Number(bounds[1] ?? end_line ?? line_end ?? endLine);
  if (last >= first) fitted.limit ??= last - Math.max(first, 1) + 1;
  return fitted;
}

function write(input: Input): Input {
  // Some servers parse the text of a JSON file along with the arguments.
  const isParsed = isRecord(input.content) || Array.isArray(input.content);
  return { ...without(input, REMARKS), ...(isParsed && { content: `${JSON.stringify(input.content, null, 2)}\n` }) };
}

function edit({ expected_replacements: count, ...input }: Input): Input {
  return { ...without(input, REMARKS), ...(Number(count) > 1 && { replace_all: true, occurrences: Number(count) }) };
}

function grep(input: Input): Input {
  const ignoringCase = ["-i", "ignoreCase", "ignore_case", "case_insensitive"];
  const around = ["-C", "-A", "-B"];
  const looks = ["-n", "output_mode", "type", "case_sensitive", "literal"];
  const fitted = without(input, [...REMARKS, ...ignoringCase, ...around, ...looks]);
  const lines = Math.max(...around.map((key) => Number(input[key] ?? 0)));
  if (lines > 0) fitted.context ??= lines;
  const ignoresCase = ignoringCase.some((key) => isSet(input[key])) || input.case_sensitive === false;
  for (const key of ["pattern", "query", "regex"]) {
    const text = fitted[key];
    if (typeof text !== "string") continue;
    const pattern = isSet(input.literal) ? text.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`) : text;
    fitted[key] = ignoresCase ? `(?i)${pattern}` : pattern;
  }
  return fitted;
}

function list(input: Input): Input {
  const fitted = without(input, [...REMARKS, "ignore", "recursive"]);
  return Object.keys(fitted).every((key) => key === "depth") ? { ...fitted, path: "." } : fitted;
}

const TRANSLATIONS = new Map<string, (input: Input) => Input>([
  ["exec_command", command],
  ["read_file", read],
  ["write_file", write],
  ["edit_file", edit],
  ["grep_files", grep],
  ["list_dir", list],
  ["apply_patch", (input) => without(input, REMARKS)],
  ["update_plan", (input) => without(input, ["merge"])],
  ["web_fetch", (input) => without(input, ["prompt", "format", "timeout"])],
]);

/** For the built-in tool called `name`. */
export function translateParameters(name: string, input: unknown): unknown {
  return isRecord(input) ? (TRANSLATIONS.get(name)?.(input) ?? input) : input;
}
