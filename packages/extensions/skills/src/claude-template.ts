// The text of a command or a skill that was written for Claude Code: its arguments, `@file` and !`command`.
import { statSync } from "node:fs";
import type { MessageVerdict } from "@codex/extension";
import { resolvePath } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { wordsOf } from "./prompt-arguments.ts";

const MAX_CALLS = 20;
const COMMAND_TIMEOUT_MS = 120_000;
const PLACEHOLDER = /\$(?:ARGUMENTS(?:\[(\d+)\])?(?!\w)|(\d)(?![\d.,]?\d)|\{(CLAUDE_\w+)\}|([a-z_]\w*))/g;
/** A block that opens with "```!", or !`command` at the start of a word. */
const COMMAND = /^[ \t]*```![ \t]*\n([^]*?)\n[ \t]*```|(?<!\S)!`([^`\n]+)`/gm;
const FILE = /(?<!\S)@([^\s,;()`]*[^\s,;()`.:!?*"'])/g;

export type Calls = NonNullable<MessageVerdict["calls"]>;

export interface TemplateValues {
  /** All that the user typed after the name. Null for a skill that comes beside a message: its text keeps the marks. */
  given: string | null;
  /** The names that the front matter gives to the arguments, in order. */
  names: string[];
  /** Such as `CLAUDE_SKILL_DIR`. */
  variables: Record<string, string>;
}

/** The quote that is open at the end of `script`, if any. */
function openQuote(script: string): string | undefined {
  return /["']/.exec(script.replaceAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(["'])[^]*/g, "$1"))?.[0];
}

/** Keeps an argument as text in a command, wherever it stands. */
function quoted(words: string[], quote: string | undefined): string {
  if (quote === '"') return words.join(" ").replaceAll(/["$`\\]/g, String.raw`\$&`);
  const escaped = words.map((word) => word.replaceAll("'", String.raw`'\''`));
  if (quote === "'") return escaped.join(" ");
  return escaped.map((word) => (/^[\w./:=@,+-]+$/.test(word) ? word : `'${word}'`)).join(" ");
}

/** The text, and its commands. A command that is only in the arguments is text like any other. */
export function fillTemplate(template: string, values: TemplateValues): { text: string; commands: string[] } {
  const { given, names, variables } = values;
  const words = wordsOf(given ?? "");
  // Claude Code now counts from `$0`. It used to count from `$1`, and so do the files that have no `$0`.
  const first = /\$0(?![\d.,]?\d)|\$ARGUMENTS\[/.test(template) ? 0 : 1;
  let isUsed = false;
  const fill = (text: string, isCommand: boolean): string =>
    text.replaceAll(PLACEHOLDER, (whole, ...groups: (string | number | undefined)[]) => {
      const [index, digit, variable, name, offset] = groups;
      const quote = isCommand ? openQuote(text.slice(0, Number(offset))) : undefined;
      const put = (value: string[]): string => (isCommand ? quoted(value, quote) : value.join(" "));
      if (variable !== undefined) return variables[variable] ? put([variables[variable]]) : whole;
      if (given === null && !isCommand) return whole;
      // In single quotes, `$1` belongs to a program such as awk.
      if (name === undefined ? digit !== undefined && quote === "'" : !names.includes(String(name))) return whole;
      const isAll = whole === "$ARGUMENTS";
      const at = name === undefined ? Number(index ?? Number(digit) - first) : names.indexOf(String(name));
      const all = isCommand ? words : [given ?? ""];
      const value = isAll ? all : words.slice(at, at + 1);
      if (digit !== undefined && value.length === 0) return whole;
      isUsed = true;
      return put(value);
    });
  const commands = [...template.matchAll(COMMAND)].map(([, block, inline]) => fill(block ?? inline ?? "", true).trim());
  const text = fill(template, false);
  return { text: isUsed || !given ? text : `${text}\n\n${given}`, commands };
}

/** The calls that fetch what a filled text asks for. An `@word` that names no file is left alone. */
export function callsFor({ text, commands }: { text: string; commands: string[] }, cwd: string): Calls {
  const prose = text.replaceAll(/```[^]*?```|`[^`\n]*`/g, " ");
  const reads = [...new Set([...prose.matchAll(FILE)].map(([, name = ""]) => name))].flatMap((name): Calls => {
    const path = resolvePath(cwd, name);
    const stats = tryOr(() => statSync(path), null);
    return stats
      ? [{ label: `@${name}`, name: stats.isDirectory() ? "list_dir" : "read_file", input: { path }, file: path }]
      : [];
  });
  const runs = [...new Set(commands)].map((cmd) => ({
    label: cmd,
    name: "exec_command",
    input: { cmd, timeout_ms: COMMAND_TIMEOUT_MS },
  }));
  return [...runs, ...reads].slice(0, MAX_CALLS);
}
