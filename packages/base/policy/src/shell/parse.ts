// What a shell script would run, as far as its text tells.
import { basename } from "node:path";
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";
import { windowsShellArguments } from "./windows.ts";

/** Null stands for a word that the shell works out as it runs. */
export type Words = (string | null)[];

export interface SimpleCommand {
  words: Words;
  text: string;
}

export interface Script {
  /** Every command in it, also those in substitutions, loops and `sh -c`. */
  commands: SimpleCommand[];
  /** Each `sh -c SCRIPT` that `commands` has only the script of. */
  shells: Words[];
  /**
   * True if `commands` is all that it does: they are only joined by `;`, `&&`, `||` or `|`, with no assignment,
   * variable, substitution or redirection to a file. Only such a script can be approved by what its parts are.
   */
  isPlain: boolean;
}

const MAX_SHELL_DEPTH = 4;
const SHELLS = ["sh", "bash", "zsh", "dash"];
export const JOINERS = ["Script", "Statement", "AndOr", "Pipeline"];
const SYSTEM_FOLDER = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\/[^/]+$/;

/** Whether `program` is a bare name or lies where only an administrator can put one. */
export function isSystemProgram(program: string): boolean {
  return !program.includes("/") || SYSTEM_FOLDER.test(program);
}

export function isLiteral(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isLiteral);
  return part.type === "Literal" || part.type === "SingleQuoted";
}

/** Globs and `~` give file names, and run nothing. The characters after the parts are special to zsh alone. */
function isInert({ parts = [], text }: Word): boolean {
  return parts.every((part) => isLiteral(part) || part.type === "Glob") && !/^[=^]/.test(text);
}

function valueOf(word: Word): string | null {
  const isFixed = (word.parts ?? []).every((part) => isLiteral(part) || part.type === "AnsiCQuoted");
  return isFixed && !word.text.startsWith("~") ? word.value : null;
}

function isHarmless(redirection: Redirection): boolean {
  if (redirection.type !== "Redirect" || redirection.descriptor?.type === "FileDescriptorVariable") return false;
  const target = redirection.target ? valueOf(redirection.target) : null;
  return target === "/dev/null" || (redirection.operator === ">&" && (target === "1" || target === "2"));
}

/** The script in `sh -c SCRIPT` or `eval SCRIPT`. `isAll` if running it is all that the command does. */
export function innerScript(words: Words): { text: string; isAll: boolean } | null {
  const start = words.findIndex((word) => word !== null && SHELLS.includes(basename(word)));
  const flag = words.findIndex((word, index) => index > start && /^-[a-z]*c[a-z]*$/.test(word ?? ""));
  const text = start >= 0 && flag > 0 ? words[flag + 1] : null;
  if (words[0] === "eval") return { text: words.slice(1).join(" "), isAll: false };
  if (typeof text !== "string") return null;
  return { text, isAll: words.length === 3 && isSystemProgram(words[0] ?? "/") && /^-l?c$/.test(words[1] ?? "") };
}

function addCommand(node: Command, source: string, script: Script, depth: number): void {
  const parts = [...(node.name ? [node.name] : []), ...node.args];
  const words = parts.map((part) => (part.type === "Word" ? valueOf(part) : null));
  script.isPlain &&=
    typeof words[0] === "string" &&
    parts.every((part) => part.type === "Word" && isInert(part)) &&
    node.prefix.every((part) => part.type !== "Assignment") &&
    node.redirects.every(isHarmless);
  const inner = depth < MAX_SHELL_DEPTH ? innerScript(words) : null;
  if (words.length > 0 && !inner?.isAll) script.commands.push({ words, text: source.slice(node.pos, node.end) });
  if (!inner) return;
  if (inner.isAll) script.shells.push(words);
  const nested = parseAt(inner.text, depth + 1);
  for (const command of nested.commands) script.commands.push(command);
  for (const shell of nested.shells) script.shells.push(shell);
  script.isPlain &&= inner.isAll && nested.isPlain;
}

/** The parser passes over some text that makes no sense to bash, such as `ls (x`, and that another shell might run. */
function leavesOnlyJoiners(text: string, ranges: { pos: number; end: number }[]): boolean {
  let position = 0;
  for (const { pos, end } of [...ranges.toSorted((a, b) => a.pos - b.pos), { pos: text.length, end: 0 }]) {
    if (/[^\s;&|]/.test(text.slice(position, pos).replaceAll(/\\\n|#.*/g, ""))) return false;
    position = Math.max(position, end);
  }
  return true;
}

function parseAt(text: string, depth: number): Script {
  const script: Script = { commands: [], shells: [], isPlain: true };
  const understood: { pos: number; end: number }[] = [];
  const visit = (node: SyntaxNode, source: string, inCommand: boolean): void => {
    if (node.type === "Word" || node.type === "Redirect") understood.push(node);
    const ownSource = node.type === "Script" ? (node.source ?? source) : source;
    if (node.type === "Command") addCommand(node, source, script, depth);
    else if (!inCommand && !JOINERS.includes(node.type)) script.isPlain = false;
    if (node.type === "Statement" && node.background) script.isPlain = false;
    if (node.type === "Script" && (inCommand || node.errors?.length)) script.isPlain = false;
    forEachChild(node, (child) => visit(child, ownSource, inCommand || node.type === "Command"));
  };
  try {
    visit(parse(text), text, false);
  } catch {
    // Nested too deeply to follow.
    script.isPlain = false;
  }
  script.isPlain &&= script.commands.length > 0 && leavesOnlyJoiners(text, understood);
  return script;
}

/**
 * A script for PowerShell or cmd is never plain. It is still read as if it were POSIX, so that a rule which restricts
 * `git push` finds that command.
 */
function withWindowsScripts(script: Script): Script {
  const inner = script.commands.flatMap(({ words }) =>
    (windowsShellArguments(words) ?? []).map((text) => parseAt(text, 1)),
  );
  if (inner.length === 0) return script;
  return { ...script, commands: [script, ...inner].flatMap(({ commands }) => commands), isPlain: false };
}

let last: { text: string; script: Script } | undefined;

/** Never throws. A command is looked at several times in a row, so the last result is kept. */
export function parseScript(text: string): Script {
  if (last?.text !== text) last = { text, script: withWindowsScripts(parseAt(text, 0)) };
  return last.script;
}
