// The files that a script's text says it will change. A program may change any others, so this is no boundary.
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { gitSubcommand } from "./destructive.ts";
import { innerScript, isLiteral, type Words } from "./parse.ts";
import { isWrapper } from "./wrapped.ts";

export interface WriteTarget {
  /** Absolute. It may hold the shell's wildcards. */
  path: string;
  /** `remove` and `move` take a folder with all in it. `touch` loses no content. */
  effect: "remove" | "move" | "overwrite" | "touch";
  /** Only some of what lies at the path is removed: what has this name, what Git does not track, or the same less what it ignores. */
  only?: { name: string } | "untracked" | "unignored";
}

export interface WriteTargets {
  targets: WriteTarget[];
  /** It may also remove files that a variable or another language names. */
  mayRemoveOthers: boolean;
  /** It runs a Git command that can change a ref or the index. */
  changesRepository: boolean;
}

type Relative = Omit<WriteTarget, "path"> & { path: string | null };
type Reader = (operands: Words, args: Words) => Relative[];

const MAX_SHELL_DEPTH = 4;
const REMOVING_CALL = /\b(rmtree|unlink(Sync)?|rmSync|rimraf|remove(All|dirs|_dir_all|_file)?|rm_rf?)\b/i;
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
  if (!hasFlag(args, /^(-delete|rm)$/)) return [];
  const starts = args.slice(
    0,
    args.findIndex((arg) => /^[-(!]/.test(arg ?? "")),
  );
  const name = args.includes("-name") && !hasFlag(args, /^(-o|-or|-not|!)$/) ? args[args.indexOf("-name") + 1] : null;
  return (starts.length > 0 ? starts : ["."]).map((path) => ({ path, effect: "remove", only: { name: name ?? "*" } }));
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
  return (operands.length > 0 ? operands : ["."]).map((path) => ({ path: place(path), effect: "remove", only }));
};

const PROGRAMS: Map<string, Reader> = new Map<string, Reader>([
  ...["rm", "unlink", "rmdir"].map((name): [string, Reader] => [name, all("remove")]),
  ...["tee", "truncate", "shred"].map((name): [string, Reader] => [name, all("overwrite")]),
  ...["touch", "mkdir", "chmod", "chown"].map((name): [string, Reader] => [name, all("touch")]),
  ...["cp", "ln", "install"].map((name): [string, Reader] => [name, destinations]),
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

function textOf(word: Word): string | null {
  const isKnown = (word.parts ?? []).every((part) => isLiteral(part) || part.type === "Glob");
  if (!isKnown || /^~[^/]/.test(word.text)) return null;
  return word.text.startsWith("~") ? homedir() + word.value.slice(1) : word.value;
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

/** Never throws. A `cd` counts for all that follows it in the text. */
export function writeTargets(script: string, cwd: string): WriteTargets {
  const found: WriteTargets = { targets: [], mayRemoveOthers: REMOVING_CALL.test(script), changesRepository: false };
  let folder: string | null = cwd;
  const locate = (path: string | null | undefined): string | null =>
    path && (folder !== null || path.startsWith("/")) ? resolve(folder ?? "/", path) : null;
  const add = (target: Relative): void => {
    const path = locate(target.path);
    if (path !== null) found.targets.push({ ...target, path });
    else if (target.effect === "remove") found.mayRemoveOthers = true;
  };
  const addCommand = ({ name, args }: Command, depth: number): void => {
    const words = [name, ...args].map((word) => (word?.type === "Word" ? textOf(word) : null));
    const inner = depth < MAX_SHELL_DEPTH && innerScript(words);
    if (inner) visit(parse(inner.text), depth + 1);
    if (words[0] === "cd") folder = locate(words[1]);
    const gitAt = words.findIndex((word) => basename(word ?? "") === "git");
    const [subcommand] = gitAt < 0 ? [] : gitSubcommand(words.slice(gitAt + 1).map((word) => word ?? ""));
    if (subcommand !== undefined && !GIT_READS.test(subcommand)) found.changesRepository = true;
    targetsOf(words).forEach(add);
  };
  const visit = (node: SyntaxNode, depth: number): void => {
    if (node.type === "Redirect" && /^&?>(>|\|)?$/.test(node.operator) && node.target)
      add({ path: textOf(node.target), effect: "overwrite" });
    forEachChild(node, (child) => visit(child, depth));
    if (node.type === "Command") addCommand(node, depth);
  };
  try {
    visit(parse(script), 0);
  } catch {
    // Nested too deeply to follow.
    found.mayRemoveOthers = true;
  }
  return found;
}
