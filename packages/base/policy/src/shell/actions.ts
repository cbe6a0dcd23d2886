// What a front end shows for a script that only looks at files.
import { basename, resolve } from "node:path";
import type { CommandAction } from "@codex/protocol";
import { parseScript, type SimpleCommand } from "./parse.ts";
import { isReadingScript } from "./safe-reads.ts";

const READERS = ["cat", "head", "tail", "nl", "sed"];
const FILTERS = ["sort", "uniq", "wc", "cut", "tr"];
const TAKES_VALUE = /^(-[ABCcgmnt]|--(glob|type|max-count))$/;

function operandsOf({ words: [program, ...args] }: SimpleCommand): string[] {
  const takesValue = (arg: string | null | undefined): boolean =>
    TAKES_VALUE.test(arg ?? "") && (program === "head" || program === "tail" || !/^-[cn]$/.test(arg ?? ""));
  return args.flatMap((arg, index) => (arg === null || arg.startsWith("-") || takesValue(args[index - 1]) ? [] : arg));
}

/** Empty for a filter in a pipe. */
function actionsOf(part: SimpleCommand, cwd: string): CommandAction[] {
  const { text: command, words } = part;
  const program = words[0] ?? "";
  const operands = operandsOf(part);
  const [first = null, second = null] = operands;
  if (program === "ls" || program === "find" || words.includes("--files"))
    return [{ type: "listFiles", command, path: first }];
  if (program === "rg" || program === "grep") return [{ type: "search", command, query: first, path: second }];
  if (FILTERS.includes(program) && first === null) return [];
  if (!READERS.includes(program) || words.includes(null)) return [{ type: "unknown", command }];
  const files = program === "sed" ? operands.slice(1) : operands;
  return files.map((file) => ({ type: "read", command, name: basename(file), path: resolve(cwd, file) }));
}

/** One `unknown` action for the whole script, unless each part of it is understood. */
export function commandActions(text: string, cwd: string): CommandAction[] {
  const script = parseScript(text);
  const actions = isReadingScript(script, false) ? script.commands.flatMap((part) => actionsOf(part, cwd)) : [];
  const isUnderstood = actions.length > 0 && actions.every(({ type }) => type !== "unknown");
  return isUnderstood ? actions : [{ type: "unknown", command: text }];
}
