import { ANY, foldedCharacters, globMatcher, matchesSteps, type Step } from "./glob.ts";

type Name = readonly string[];

interface Rule {
  isNegated: boolean;
  onlyFolders: boolean;
  matches: (names: Name[]) => boolean;
}

function withoutTrailingSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " && line[end - 2] !== "\\") end--;
  return line.slice(0, end);
}

function pathMatcher(pattern: string): Rule["matches"] {
  if (!pattern.includes("/")) {
    const matchesName = globMatcher(pattern);
    return (names) => matchesName(names.at(-1) ?? []);
  }
  const parts = pattern.replace(/^\//, "").split("/");
  const steps = parts.map((part): Step<Name> => (/^\*{2,}$/.test(part) ? ANY : globMatcher(part)));
  // `folder/**` is all that the folder holds, but not the folder.
  if (steps.at(-1) === ANY) steps.push(() => true);
  return (names) => matchesSteps(steps, names);
}

function rulesIn(written: string): Rule[] {
  const line = withoutTrailingSpaces(written);
  if (line === "" || line.startsWith("#")) return [];
  const [isNegated, onlyFolders] = [line.startsWith("!"), line.endsWith("/")];
  const pattern = line.slice(isNegated ? 1 : 0, onlyFolders ? -1 : undefined);
  return [{ isNegated, onlyFolders, matches: pathMatcher(pattern) }];
}

/** Patterns as in `.gitignore`, in any letter case. Paths are relative to the patterns' folder. */
export class IgnoreRules {
  readonly #rules: Rule[];

  constructor(text: string) {
    this.#rules = text.split(/\r?\n/).flatMap(rulesIn);
  }

  /** Whether the path, or a folder that holds it, is ignored. */
  ignores(path: string, isFolder: boolean): boolean {
    const names = path.split("/").map(foldedCharacters);
    return names.some((_, at) => this.#judge(names.slice(0, at + 1), isFolder || at < names.length - 1));
  }

  /** The same for a walk, which has already judged the folders above. */
  ignoresEntry(path: string, isFolder: boolean): boolean {
    return this.#judge(path.split("/").map(foldedCharacters), isFolder);
  }

  #judge(names: Name[], isFolder: boolean): boolean {
    const last = this.#rules.findLast(({ onlyFolders, matches }) => (isFolder || !onlyFolders) && matches(names));
    return last !== undefined && !last.isNegated;
  }
}
