// The files that a script's text says it will change. A program may change any others, so this is no boundary.
import { homedir, tmpdir } from "node:os";
import { basename, isAbsolute, resolve } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { gitSubcommand } from "./destructive.ts";
import { innerScript, isLiteral, type Words } from "./parse.ts";
import { INTERPRETER, ownFolderIn, type ReadScript, type ScriptRun, scriptsRunBy } from "./script-files.ts";
import { removalsIn, windowsShellArguments, wipes } from "./windows.ts";
import { isWrapper } from "./wrapped.ts";

export interface WriteTarget {
  /** Absolute. It may hold the shell's wildcards. */
  path: string;
  /** `remove` and `move` take a folder with all in it. Only `remove` and `overwrite` lose content. */
  effect: "remove" | "overwrite" | "move" | "append" | "touch";
  /** It affects only some of what lies under the path: what has this name, what Git does not track, or what Git neither tracks nor ignores. */
  only?: { name: string } | "untracked" | "unignored";
  /** `git clean` spares nested repositories unless it is forced twice. */
  takesRepositories?: boolean;
}

export interface WriteTargets {
  targets: WriteTarget[];
  /** It may also remove files that a variable or another language names. */
  mayRemoveOthers: boolean;
  /** Those may be whole folders. */
  mayRemoveFolders: boolean;
  /** It gives `truncate` files that its text does not name. */
  mayTruncateOthers: boolean;
  /** It runs a Git command that can change a ref or the index. */
  changesRepository: boolean;
  /** It runs only simple programs, such as `sleep` and `rm`, that change nothing but `targets`. */
  isComplete: boolean;
  /** It is complete, does not wait, and has no variable, wildcard or loop. So `targets` are just the paths that it may change. */
  isExact: boolean;
  /** The texts that it runs from files. Their targets are among `targets`. */
  scripts: string[];
  /** Where in its text, and in which folder, it runs `apply_patch`. */
  patchCalls: { position: number; folder: string | null }[];
  /** It starts something with `&`, which may outlast it. */
  hasBackground: boolean;
}

type Relative = Omit<WriteTarget, "path"> & { path: string | null };
type Reader = (operands: Words, args: Words) => Relative[];

const MAX_SHELL_DEPTH = 4;
const MAX_WORD_LENGTH = 100_000;
const MAX_LOOP_ROUNDS = 200;
const MAX_SCRIPTS = 200;
const SIMPLE_PROGRAM = /^(sleep|echo|printf|true|false|test|cat|head|tail|wc|ls|grep|date|pwd|touch|mkdir|rm|tee)$/;
const PLAIN_NODE =
  /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|(Single|Double)Quoted|Redirect|FileDescriptor|HereDoc\w*)$/;
const REMOVING_CALL = /\b(rmtree|unlink(Sync)?|rm(Sync)?|remove(All|dirs|_dir_all|_file)?)\(|\b(rimraf|rm_rf?)\b/i;
/** A call that removes a whole folder, with its path if that is a plain string. */
const FOLDER_REMOVAL = /\b(?:rmtree|rmSync|rm_rf)\((?:\\?["']([^"'\\$\n]+)\\?["'][,)])?/g;
const GIT_READS = /^(status|diff|log|show|grep|blame|ls-files|rev-parse|describe|cat-file|fetch|push|clean)$/;

const all =
  (effect: WriteTarget["effect"]): Reader =>
  (operands) =>
    operands.map((path) => ({ path, effect }));
const hasFlag = (args: Words, pattern: RegExp): boolean => args.some((arg) => pattern.test(arg ?? ""));

/** The last operand may be a folder, into which the others go. */
const destinations: Reader = (operands) => {
  const last = operands.at(-1) ?? null;
  const inside = operands.slice(0, -1).map((path) => last && path && `${last}/${basename(path)}`);
  return [last, ...inside].map((path) => ({ path, effect: "overwrite" }));
};

const find: Reader = (_, args) => {
  const effect = hasFlag(args, /^(-delete|rm)$/) ? "remove" : hasFlag(args, /^(truncate|shred)$/) && "overwrite";
  if (!effect || args.includes("-empty")) return [];
  const starts = args.slice(
    0,
    args.findIndex((arg) => /^[-(!]/.test(arg ?? "")),
  );
  // Each alternative has to ask for a name, or files of any name may be taken.
  const alternatives = args
    .map((arg) => arg ?? "*")
    .join("\0")
    .split(/\0-or?\0/);
  const names = alternatives
    .filter((each) => !each.endsWith("-prune"))
    .map((each) => (/(-not|!)\0\(/.test(each) ? null : /(?<!(?:-not|!)\0)-name\0([^\0]+)/.exec(each)?.[1]) ?? "*");
  return (starts.length > 0 ? starts : ["."]).flatMap((path) =>
    names.map((name) => ({ path, effect, only: { name } })),
  );
};

const git: Reader = (_, args) => {
  const [subcommand, ...rest] = gitSubcommand(args.map((arg) => arg ?? ""));
  const operands = rest.filter((arg, index) => !arg.startsWith("-") && rest[index - 1] !== "-e");
  if (subcommand === "rm") return all("touch")(operands, rest);
  if (subcommand === "mv") return PROGRAMS.get("mv")?.(operands, rest) ?? [];
  if (subcommand !== "clean" || hasFlag(rest, /^(-[a-zA-Z]*n|--dry-run)/)) return [];
  const only = hasFlag(rest, /^-[a-z]*[xX]/) ? "untracked" : "unignored";
  const folder = args.includes("-C") ? (args[args.indexOf("-C") + 1] ?? ".") : ".";
  const place = (path: string): string => (path.startsWith("/") ? path : `${folder}/${path}`);
  const takesRepositories =
    rest
      .filter((arg) => arg.startsWith("-"))
      .join("")
      .split("f").length > 2;
  return (operands.length > 0 ? operands : ["."]).map((path) => ({
    path: place(path),
    effect: "remove",
    only,
    takesRepositories,
  }));
};

const PROGRAMS: Map<string, Reader> = new Map<string, Reader>([
  ...["rm", "unlink"].map((name): [string, Reader] => [name, all("remove")]),
  ...["truncate", "shred"].map((name): [string, Reader] => [name, all("overwrite")]),
  ...["touch", "mkdir", "rmdir", "chmod", "chown"].map((name): [string, Reader] => [name, all("touch")]),
  ...["cp", "ln", "install"].map((name): [string, Reader] => [name, destinations]),
  ["tee", (operands, args) => all(hasFlag(args, /^(-a|--append)$/) ? "append" : "overwrite")(operands, args)],
  ["mv", (operands, args) => [...all("move")(operands.slice(0, -1), args), ...destinations(operands, args)]],
  ["sed", (operands, args) => (hasFlag(args, /^(-[a-zA-Z]*i|--in-place)/) ? all("overwrite")(operands, args) : [])],
  [
    "dd",
    (_, args) =>
      all("overwrite")(
        args.flatMap((arg) => (arg?.startsWith("of=") ? [arg.slice(3)] : [])),
        args,
      ),
  ],
  ["find", find],
  ["git", git],
]);

/** The values that the script has given its variables so far. Null for one that the shell works out as it runs. */
type Variables = Map<string, string | null>;

function joinParts(parts: readonly WordPart[], variables: Variables, isQuoted = false): string | null {
  const texts = parts.map((part) => {
    if (part.type === "Literal" || part.type === "SingleQuoted") return part.value;
    if (part.type === "Glob") return part.text;
    if (part.type === "DoubleQuoted") return joinParts(part.parts, variables, true);
    if (/^\$\(mktemp( -d)?\)$/.test(part.text)) return `${tmpdir()}/mktemp`;
    const value =
      ownFolderIn(part.text, variables.get("0")) ?? variables.get(/^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? "") ?? null;
    return isQuoted || !value?.includes(" ") ? value : null;
  });
  const text = texts.join("");
  return texts.includes(null) || text.length > MAX_WORD_LENGTH ? null : text;
}

function textOf(word: Word, variables: Variables): string | null {
  const text = word.parts?.some((part) => !isLiteral(part)) ? joinParts(word.parts, variables) : word.value;
  if (text === null || /^~[^/]/.test(word.text)) return null;
  return word.text.startsWith("~") ? homedir() + text.slice(1) : text;
}

function targetsOf(words: Words): Relative[] {
  const start = isWrapper(words[0] ?? "") ? words.findIndex((word) => PROGRAMS.has(basename(word ?? ""))) : 0;
  const args = words.slice(start + 1);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const operands = args.filter((arg, index) => index > end || !arg?.startsWith("-"));
  // xargs adds operands of its own.
  const unknown = words[0] === "xargs" ? [null] : [];
  return PROGRAMS.get(basename(words[start] ?? ""))?.([...operands, ...unknown], args) ?? [];
}

function isPlain(node: SyntaxNode): boolean {
  if (node.type === "Word") return !/^(~|-$|sleep$)/.test(node.value);
  if (node.type !== "Redirect") return PLAIN_NODE.test(node.type);
  return node.operator === ">&" ? /^\d$/.test(node.target?.text ?? "") : node.operator !== "<>";
}

/** Never throws. A `cd` or an assignment counts for all that follows it in the text. With `read`, script files count too. */
export function writeTargets(script: string, cwd: string, read?: ReadScript): WriteTargets {
  const found: WriteTargets = {
    targets: [],
    mayRemoveOthers: REMOVING_CALL.test(script),
    mayRemoveFolders: false,
    mayTruncateOthers: false,
    changesRepository: false,
    isComplete: true,
    isExact: true,
    scripts: [],
    patchCalls: [],
    hasBackground: false,
  };
  let variables: Variables = new Map([
    ["PWD", cwd],
    ["HOME", homedir()],
  ]);
  const runsGitInCode = /["']git[ "'\\]/.test(script);
  let loopRounds = 0;
  let folderRemovals = [...script.matchAll(FOLDER_REMOVAL)];
  const locate = (path: string | null | undefined): string | null => {
    const folder = variables.get("PWD");
    return path && (folder || isAbsolute(path)) ? resolve(folder ?? "/", path) : null;
  };
  const add = (target: Relative, isRecursive = false): void => {
    const path = locate(target.path);
    // After a symbolic link, `..` leads elsewhere than the text suggests.
    if (/\.\.|[*?[]/.test(target.path ?? "")) found.isExact = false;
    if (path !== null) return void found.targets.push({ ...target, path });
    found.isComplete = false;
    found.mayRemoveOthers ||= target.effect === "remove";
    found.mayRemoveFolders ||= target.effect === "remove" && isRecursive;
  };
  const addScript = ({ text, isShell, folder, args }: ScriptRun, depth: number): void => {
    if (found.scripts.push(text) > MAX_SCRIPTS) return;
    const [outer, { mayRemoveFolders }] = [variables, found];
    const numbered = args.map((arg, index): [string, string | null] => [String(index), arg]);
    variables = new Map([["PWD", folder], ["HOME", homedir()], ...numbered]);
    if (isShell) visit(parse(text), depth);
    for (const [, path = null] of text.matchAll(FOLDER_REMOVAL)) add({ path, effect: "remove" });
    // Most scripts remove some folder of their own, which says nothing about the folders that the command mentions.
    [variables, found.mayRemoveFolders] = [outer, mayRemoveFolders];
  };
  const addWindowsScript = (args: string[]): void => {
    const text = args.join(" ");
    for (const { paths } of removalsIn(text)) for (const path of paths) add({ path, effect: "remove" }, true);
    // After a change of folder, the paths may lie anywhere.
    const moves = /\b(cd|chdir|pushd|sl|(Set|Push)-Location)\s/i.test(text) && removalsIn(text).length > 0;
    if (moves || wipes(text)) add({ path: null, effect: "remove" }, true);
    // Git and redirections are written as in bash.
    for (const arg of args) visit(parse(arg), MAX_SHELL_DEPTH);
  };
  const addCommand = ({ name, args, pos }: Command, depth: number): void => {
    const words = [name, ...args].map((word) => (word?.type === "Word" ? textOf(word, variables) : null));
    const inner = depth < MAX_SHELL_DEPTH && innerScript(words);
    if (inner) visit(parse(inner.text), depth + 1);
    const windows = depth < MAX_SHELL_DEPTH && windowsShellArguments(words);
    if (windows) addWindowsScript(windows);
    const folder = variables.get("PWD") ?? null;
    if (read && folder && !inner && depth < MAX_SHELL_DEPTH && found.scripts.length < MAX_SCRIPTS)
      for (const run of scriptsRunBy(words, folder, read)) addScript(run, depth + 1);
    if (/^apply_?patch$/.test(words[0] ?? "")) found.patchCalls.push({ position: pos, folder });
    if (name && !SIMPLE_PROGRAM.test(words[0] ?? "")) found.isComplete = false;
    if (words[0] === "cd") variables.set("PWD", locate(words[1]));
    if (INTERPRETER.test(basename(words[0] ?? ""))) {
      for (const [, path = null] of folderRemovals) add({ path, effect: "remove" }, true);
      folderRemovals = [];
      found.changesRepository ||= runsGitInCode;
    }
    const gitAt = words.findIndex((word) => basename(word ?? "") === "git");
    const [subcommand] = gitAt < 0 ? [] : gitSubcommand(words.slice(gitAt + 1).map((word) => word ?? ""));
    if (subcommand !== undefined && !GIT_READS.test(subcommand)) found.changesRepository = true;
    found.mayTruncateOthers ||= words.includes("truncate") && (words[0] === "xargs" || words.includes(null));
    const isRecursive = hasFlag(words, /^(-[a-zA-Z]*[rR]|--recursive)/);
    for (const target of targetsOf(words)) add(target, isRecursive);
  };
  const visit = (node: SyntaxNode, depth: number): void => {
    if (!isPlain(node)) found.isExact = false;
    if (node.type === "Statement" && node.background) found.hasBackground = true;
    if (node.type === "Redirect" && /^&?>(>|\|)?$/.test(node.operator) && node.target)
      add({ path: textOf(node.target, variables), effect: node.operator.endsWith(">>") ? "append" : "overwrite" });
    if (node.type === "For") {
      for (const word of node.wordlist ?? []) visit(word, depth);
      const values = node.wordlist?.map((word) => textOf(word, variables)) ?? [null];
      loopRounds += values.length;
      for (const value of loopRounds > MAX_LOOP_ROUNDS ? [null] : values) {
        variables.set(node.name.value, value);
        visit(node.body, depth);
      }
      return;
    }
    forEachChild(node, (child) => visit(child, depth));
    if (node.type === "Assignment")
      variables.set(node.name, node.value.type === "Word" && !node.append ? textOf(node.value, variables) : null);
    if (node.type === "Command") addCommand(node, depth);
  };
  try {
    const parsed = parse(script);
    visit(parsed, 0);
    if (parsed.errors?.length) found.isExact = false;
  } catch {
    // Nested too deeply to follow.
    [found.mayRemoveOthers, found.isComplete] = [true, false];
  }
  found.isExact &&= found.isComplete && !found.hasBackground;
  return found;
}
