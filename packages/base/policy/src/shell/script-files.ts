// The scripts that a command runs from files: a shell or other script, a Makefile's recipes, or a package's scripts.
import { basename, dirname, resolve } from "node:path";
import { isRecord, tryOr } from "@codex/protocol";
import type { Words } from "./parse.ts";
import { isWrapper } from "./wrapped.ts";

/** Gives an empty text for a file that is missing or too large. */
export type ReadScript = (path: string) => string;

export interface ScriptRun {
  text: string;
  isShell: boolean;
  /** The folder in which it starts. */
  folder: string;
  /** The values of `$0`, `$1` and so on. */
  args: Words;
}

export const INTERPRETER: RegExp = /^(python[\d.]*|node|deno|bun|ruby|perl)$/;
const SHELL = /^((ba|da|z|k)?sh|source|\.)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn)$/;
const MAKE_ASSIGNMENT = /^(\w+)[ \t]*([:?+]?)=[ \t]*(.*)/;
const MAKE_RULE = /^([^\s#:=][^#:=]*)::?(?!=)([^#]*)/;
const MAX_MAKE_EXPANSIONS = 1000;

interface Rule {
  needs: string[];
  recipe: string[];
}

const wordsOf = (text = ""): string[] => text.split(/\s+/).filter(Boolean);

/** The recipes of the goals, and of all that they need. A variable that it cannot work out stays as a command substitution. */
function recipesOf(makefile: string, operands: string[]): string[] {
  const given = new Map(
    operands.flatMap((operand) => [...operand.matchAll(/^(\w+)=(.*)/g)]).map(([, name, value]) => [name, value]),
  );
  const values = new Map(Object.entries({ RM: "rm -f", MAKE: "make" }));
  let expansions = 0;
  const expand = (text = ""): string =>
    text.replaceAll(/\$\$|\$[({](\w+)[)}]/g, (whole, name?: string) => {
      if (name === undefined) return "$";
      const value = given.get(name) ?? values.get(name);
      return value !== undefined && ++expansions < MAX_MAKE_EXPANSIONS ? expand(value) : whole;
    });
  const rules = new Map<string, Rule>();
  let current: Rule[] = [];
  for (const line of makefile.replaceAll(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (line.startsWith("\t")) for (const { recipe } of current) recipe.push(line.replace(/^[\s@+-]+/, ""));
    const [, name, operator, value] = MAKE_ASSIGNMENT.exec(line) ?? [];
    if (name) values.set(name, `${operator === "+" ? (values.get(name) ?? "") : ""} ${value}`.trim());
    const [, goals, needs] = MAKE_RULE.exec(line) ?? [];
    if (!goals) continue;
    current = wordsOf(goals).map((goal) => {
      const rule = rules.get(goal) ?? { needs: [], recipe: [] };
      for (const need of wordsOf(needs)) rule.needs.push(need);
      rules.set(goal, rule);
      return rule;
    });
  }
  const asked = operands.filter((operand) => !operand.includes("=") && !/^\d+$/.test(operand));
  const goals = new Set(asked.length > 0 ? asked : [...rules.keys()].filter((goal) => !/^\.|%/.test(goal)).slice(0, 1));
  for (const goal of goals) for (const need of rules.get(goal)?.needs ?? []) goals.add(need);
  return [...goals].flatMap((goal) => rules.get(goal)?.recipe ?? []).map(expand);
}

function makeRuns(args: string[], cwd: string, read: ReadScript): ScriptRun[] {
  if (args.some((arg) => /^(-n|--dry-run)$/.test(arg))) return [];
  const valueOf = (flag: string): string | undefined =>
    args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
  const folder = resolve(cwd, valueOf("-C") ?? ".");
  const names = [valueOf("-f") ?? ["GNUmakefile", "makefile", "Makefile"]].flat();
  const operands = args.filter((arg, index) => !arg.startsWith("-") && !/^-[Cf]$/.test(args[index - 1] ?? ""));
  const makefile = names.map((name) => read(resolve(folder, name))).find(Boolean) ?? "";
  // Each line runs in a shell of its own.
  return recipesOf(makefile, operands).map((text) => ({ text, isShell: true, folder, args: [] }));
}

function packageRuns(args: string[], folder: string, read: ReadScript): ScriptRun[] {
  const name = args.find((arg) => !/^(-|run(-script)?$)/.test(arg));
  const manifest = tryOr((): unknown => JSON.parse(read(resolve(folder, "package.json")).trim()), null);
  const scripts = name && isRecord(manifest) && isRecord(manifest.scripts) ? manifest.scripts : {};
  return ["pre", "", "post"]
    .map((prefix) => scripts[prefix + name])
    .flatMap((text) => (typeof text === "string" ? { text, isShell: true, folder, args: [] } : []));
}

function isRunner(word: string | null): boolean {
  const name = basename(word ?? "");
  return (
    name === "make" || !!word?.includes("/") || [SHELL, INTERPRETER, PACKAGE_MANAGER].some((each) => each.test(name))
  );
}

export function scriptsRunBy(words: Words, folder: string, read: ReadScript): ScriptRun[] {
  const start = isWrapper(words[0] ?? "") ? words.findIndex(isRunner) : 0;
  const [program, ...args] = start < 0 ? [] : words.slice(start);
  if (!program || !isRunner(program)) return [];
  const [name, known] = [basename(program), args.filter((arg) => arg !== null)];
  if (name === "make") return makeRuns(known, folder, read);
  if (PACKAGE_MANAGER.test(name)) return packageRuns(known, folder, read);
  const isInterpreted = SHELL.test(name) || INTERPRETER.test(name);
  const at = isInterpreted ? args.findIndex((arg) => !arg?.startsWith("-")) : -1;
  const file = isInterpreted ? args[at] : program;
  const text = file ? read(resolve(folder, file)) : "";
  if (!file || text === "" || text.includes("\0")) return [];
  const isShell = isInterpreted ? SHELL.test(name) : !text.startsWith("#!") || /^#!.*\b(ba|da|z|k)?sh\b/.test(text);
  return [{ text, isShell, folder, args: [file, ...args.slice(at + 1)] }];
}

/** The value of `$(dirname "$0")`, by which a script finds its own folder. Undefined for any other text. */
export function ownFolderIn(text: string, script: string | null | undefined): string | undefined {
  return script && /^\$\(dirname "?\$(0|\{0\}|\{BASH_SOURCE\[0\]\})"?\)$/.test(text) ? dirname(script) : undefined;
}
