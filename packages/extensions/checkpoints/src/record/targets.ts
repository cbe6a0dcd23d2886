// Matches paths against what a command's text says it will change.
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { isWithin, readTextOrEmpty, realPath, withSlashes } from "@codex/host";
import { type WriteTarget, type WriteTargets, writeTargets } from "@codex/policy";
import { lazy } from "@codex/protocol";
import type { Access } from "@codex/tools";
import { namesIn, statsAt } from "../disk.ts";
import { GIT } from "../git/refs.ts";

const WILDCARD = /[*?[]/;
const MAX_EXPANSION = 100_000;
const MAX_MENTIONS = 1000;
const MAX_SCRIPT_BYTES = 256 * 1024;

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

/** Whether the target is a folder's contents too, and not the path alone. */
export function reachesInside({ effect, only }: WriteTarget): boolean {
  return effect === "remove" || effect === "move" || only !== undefined;
}

export function losesContent({ effect }: WriteTarget): boolean {
  return effect === "remove" || effect === "overwrite";
}

function covers(target: WriteTarget, path: string): boolean {
  const { only } = target;
  const [patterns, names] = [target.path.split(sep), path.split(sep)];
  if (names.length !== patterns.length && !(reachesInside(target) && names.length > patterns.length)) return false;
  if (!patterns.every((each, index) => matchesSegment(each, names[index] ?? ""))) return false;
  return typeof only !== "object" || names.slice(patterns.length - 1).some((name) => matchesName(only.name, name));
}

/** A write goes through a symbolic link at the path itself, and a removal only through links above it. */
function followLinks(target: WriteTarget): WriteTarget[] {
  const { path } = target;
  const real = reachesInside(target) ? join(realPath(dirname(path)), basename(path)) : realPath(path);
  return real === path ? [target] : [target, { ...target, path: real }];
}

const namesOf = (text: string): Set<string> => new Set(text.split(/[^\p{L}\p{N}_.-]+/u));

function pathsIn(text: string, cwd: string): string[] {
  return [...new Set(withSlashes(text).match(/[\p{L}\p{N}_./-]+/gu))]
    .slice(0, MAX_MENTIONS)
    .map((word) => resolve(cwd, word));
}

/** Whether `names` has that of `path`, or of a folder between `root` and it. */
function hasNameOf(names: Set<string>, path: string, root: string): boolean {
  return path
    .slice(root.length)
    .split(sep)
    .some((name) => name !== "" && names.has(name));
}

const parsed = new WeakMap<Access, Targets>();

export class Targets {
  readonly text: Omit<WriteTargets, "targets">;
  readonly all: WriteTarget[];
  /** Each word of the command, and of any code in it, taken as a path, and the files that its scripts mention. Most do not exist. */
  readonly mentioned: () => string[];
  readonly #names: () => Set<string>;
  readonly #namesWithScripts: () => Set<string>;

  private constructor(access: Access) {
    const { script, cwd } = access.kind === "command" ? access : { script: "", cwd: "/" };
    const { targets, ...text } = writeTargets(script, cwd, (path) => readTextOrEmpty(path, MAX_SCRIPT_BYTES));
    // Nothing is known of another tool, or of what is typed into a running command.
    this.text = access.kind === "command" ? text : { ...text, isComplete: false, isExact: false };
    this.all = targets.flatMap(followLinks);
    this.#names = lazy(() => namesOf(script));
    this.#namesWithScripts = lazy(() => namesOf([script, ...text.scripts].join("\n")));
    this.mentioned = lazy(() => [
      ...pathsIn(script, cwd),
      ...pathsIn(text.scripts.join("\n"), cwd).filter((path) => statsAt(path)?.isFile()),
    ]);
  }

  static of(access: Access): Targets {
    const targets = parsed.get(access) ?? new Targets(access);
    parsed.set(access, targets);
    return targets;
  }

  get mayDestroy(): boolean {
    return this.text.mayRemoveFolders || this.all.some(losesContent);
  }

  /** All that the command can change, if that is known without a scan: paths in the project that `isOrdinary` accepts. Else null. */
  exactPaths(root: string, isOrdinary: (path: string) => boolean): string[] | null {
    const paths = this.all.map(({ path }) => path).filter((path) => path !== "/dev/null");
    const isKnown = (path: string): boolean =>
      isWithin(root, path) && !/\/\.git(\/|$)/.test(withSlashes(path)) && isOrdinary(path);
    return this.text.isExact && paths.every(isKnown) ? paths : null;
  }

  /** Whether the command names `path` as one that it changes. `isGone` if the change removed it. */
  names(path: string, isGone: boolean): boolean {
    if (path.startsWith(GIT.any)) return this.text.changesRepository;
    return this.all.some((target) => (isGone || !target.only) && covers(target, path));
  }

  /** Whether code that removes files mentions `path`, or a folder between `root` and it. */
  mayRemove(path: string, root: string): boolean {
    return this.text.mayRemoveOthers && hasNameOf(this.#names(), path, root);
  }

  /** Whether the command says that it removes or overwrites `path`. */
  destroys(path: string): boolean {
    return this.all.some((target) => losesContent(target) && covers(target, path));
  }

  effectOn(path: string, root: string): "removed" | "overwritten" | null {
    const has = (effect: WriteTarget["effect"]): boolean =>
      this.all.some((target) => target.effect === effect && covers(target, path));
    const mayTruncate =
      this.text.mayTruncateOthers &&
      (hasNameOf(this.#namesWithScripts(), path, root) || hasNameOf(this.#namesWithScripts(), extname(path), ""));
    if (has("overwrite") || has("append") || mayTruncate) return "overwritten";
    return has("remove") || this.mayRemove(path, root) ? "removed" : null;
  }
}
