// Matches paths against what a command's text says it will change.
import { basename, dirname, join } from "node:path";
import { type WriteTarget, type WriteTargets, writeTargets } from "@codex/policy";
import { lazy } from "@codex/protocol";
import type { Access } from "@codex/tools";
import { namesIn } from "../disk.ts";
import { GIT } from "../git/refs.ts";

const WILDCARD = /[*?[]/;
const MAX_EXPANSION = 100_000;

/** As the shell does, but a class stands for any character. It never backtracks further than the last star. */
export function matchesName(pattern: string, name: string): boolean {
  if (pattern === name || !WILDCARD.test(pattern)) return pattern === name;
  const simple = pattern.replaceAll(/\[[^\]]+\]/g, "?");
  let [at, star, resume] = [0, -1, 0];
  for (let index = 0; index < name.length;) {
    if (simple[at] === "*") [star, resume] = [++at, index];
    else if (simple[at] === "?" || simple[at] === name[index]) [at, index] = [at + 1, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star, ++resume];
  }
  return /^\**$/.test(simple.slice(at));
}

function matchesSegment(pattern: string, name: string): boolean {
  return (!name.startsWith(".") || pattern.startsWith(".")) && matchesName(pattern, name);
}

/** The paths that a target's wildcards stand for now. */
export function expand(path: string): string[] {
  if (!WILDCARD.test(path)) return [path];
  const pattern = basename(path);
  const inFolder = (folder: string): string[] =>
    (namesIn(folder) ?? []).filter((name) => matchesSegment(pattern, name)).map((name) => join(folder, name));
  return expand(dirname(path)).slice(0, MAX_EXPANSION).flatMap(inFolder);
}

function covers({ path: pattern, effect, only }: WriteTarget, path: string): boolean {
  const [patterns, names] = [pattern.split("/"), path.split("/")];
  const isInside = effect === "remove" || effect === "move";
  if (names.length !== patterns.length && !(isInside && names.length > patterns.length)) return false;
  if (!patterns.every((each, index) => matchesSegment(each, names[index] ?? ""))) return false;
  return typeof only !== "object" || names.slice(patterns.length - 1).some((name) => matchesName(only.name, name));
}

const parsed = new WeakMap<Access, Targets>();

export class Targets {
  readonly #words: () => Set<string>;
  readonly #found: WriteTargets;

  private constructor(access: Access) {
    const isCommand = access.kind === "command";
    this.#words = lazy(() => new Set(isCommand ? access.script.split(/[^\p{L}\p{N}_.-]+/u) : []));
    this.#found = isCommand
      ? writeTargets(access.script, access.cwd)
      : { targets: [], mayRemoveOthers: false, changesRepository: false };
  }

  static of(access: Access): Targets {
    const targets = parsed.get(access) ?? new Targets(access);
    parsed.set(access, targets);
    return targets;
  }

  /** Those that lose content. */
  get destructive(): WriteTarget[] {
    return this.#found.targets.filter(({ effect }) => effect === "remove" || effect === "overwrite");
  }

  get mayDestroy(): boolean {
    return this.#found.mayRemoveOthers || this.destructive.length > 0;
  }

  /** Whether the command names `path` as one that it changes. `isGone` if the change removed it. */
  names(path: string, isGone: boolean): boolean {
    if (path.startsWith(GIT.any)) return this.#found.changesRepository;
    return this.#found.targets.some((target) => (isGone || !target.only) && covers(target, path));
  }

  /** Whether code that removes files mentions `path`, or a folder between `root` and it. */
  mayRemove(path: string, root: string): boolean {
    if (!this.#found.mayRemoveOthers) return false;
    return path
      .slice(root.length)
      .split("/")
      .some((name) => name !== "" && this.#words().has(name));
  }

  fateOf(path: string, root: string): "removed" | "overwritten" | null {
    const effects = this.destructive.filter((target) => covers(target, path)).map(({ effect }) => effect);
    if (effects.includes("overwrite")) return "overwritten";
    return effects.length > 0 || this.mayRemove(path, root) ? "removed" : null;
  }
}
