// The files that a script touches, for one that does nothing but handle files.
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import type { PathGrant } from "../decision.ts";
import { isLiteral, JOINERS } from "./parse.ts";

type Operands = (paths: string[]) => Partial<PathGrant>;

const reads: Operands = (read) => ({ read });
const writes: Operands = (write) => ({ write });
const removes: Operands = (paths) => ({ write: paths.map(dirname) });
const copies: Operands = (paths) => ({ read: paths.slice(0, -1), write: paths.slice(-1) });
const PROGRAMS = new Map<string, Operands>([
  ...["echo", "printf", "true"].map((name): [string, Operands] => [name, () => ({})]),
  ...["cat", "head", "tail", "ls", "wc"].map((name): [string, Operands] => [name, reads]),
  ...["touch", "mkdir", "tee"].map((name): [string, Operands] => [name, writes]),
  ["rm", removes],
  ["rmdir", removes],
  ["cp", copies],
  ["mv", (paths) => ({ write: [...paths.slice(0, -1).map(dirname), ...paths.slice(-1)] })],
]);

function fixedText(word: Word | undefined): string | null {
  if (!word || !(word.parts ?? []).every(isLiteral) || /^~[^/]/.test(word.text)) return null;
  return word.text.startsWith("~") ? homedir() + word.value.slice(1) : word.value;
}

/** False if the command's files cannot be told. */
function addOperands(command: Command, cwd: string, found: PathGrant): boolean {
  const [name, ...args] = [command.name, ...command.args].map((word) =>
    word?.type === "Word" ? fixedText(word) : null,
  );
  const operands = PROGRAMS.get(name ?? "");
  if (!operands || command.prefix.length > 0 || !args.every((arg) => arg !== null)) return false;
  const { read = [], write = [] } = operands(
    args.filter((arg) => !arg.startsWith("-")).map((arg) => resolve(cwd, arg)),
  );
  found.read.push(...read);
  found.write.push(...write);
  for (const redirect of command.redirects) {
    if (redirect.type !== "Redirect" || redirect.operator.startsWith("<<") || redirect.operator.endsWith("&")) continue;
    const target = fixedText(redirect.target);
    if (target === null) return false;
    if (target !== "/dev/null") found[redirect.operator === "<" ? "read" : "write"].push(resolve(cwd, target));
  }
  return true;
}

/** A guess, good for what to offer the user and not for what to allow. Null where the script may do anything else. */
export function fileOperands(script: string, cwd: string): PathGrant | null {
  const found: PathGrant = { read: [], write: [] };
  let isUnderstood = true;
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Command") isUnderstood &&= addOperands(node, cwd, found);
    else if (JOINERS.includes(node.type)) forEachChild(node, visit);
    else isUnderstood = false;
  };
  try {
    visit(parse(script));
  } catch {
    return null; // Nested too deeply to follow.
  }
  return isUnderstood ? found : null;
}
