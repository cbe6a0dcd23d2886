// What a command is about to destroy among the files that no scan covers.
import { basename, dirname, sep } from "node:path";
import { runGit } from "@codex/git";
import { isWithin } from "@codex/host";
import type { WriteTarget } from "@codex/policy";
import { namesIn, statsAt } from "../disk.ts";
import { sizeOf, whyLeftOut } from "../file-state.ts";
import { LIMITS } from "../scan/measure.ts";
import type { Pacer } from "../scan/pacer.ts";
import type { Project } from "../scan/project.ts";
import { isRebuildable } from "../scan/rebuildable.ts";
import type { LargeFiles } from "../store/large-files.ts";
import { expand, losesContent, matchesName, reachesInside, type Targets } from "./targets.ts";

/** How many names a search such as `find -name` is followed through. */
const MAX_VISITED = 500_000;

export interface Risk {
  /** These can be copied first. */
  copyable: string[];
  /** These cannot: they are too large or too many, cannot be read, or are hidden. */
  lost: string[];
}

export interface RiskSources {
  project: Project;
  large: LargeFiles;
  pacer: Pacer;
  /** True of what the turn has made, and of what lies outside the project. */
  isExempt: (path: string) => boolean;
}

async function isIgnored(path: string, cwd: string): Promise<boolean> {
  return (await runGit(["check-ignore", "--", path], { cwd, okCodes: [0, 1] }).catch(() => "")) !== "";
}

/** A path to keep. If it is only a guess that the command destroys it, failing to keep it does not stop the command. */
type Candidate = WriteTarget & { isGuess: boolean };

/** What the command may change besides its targets: the files that it mentions, and the folders too if it removes things. */
function mentions({ text, mentioned }: Targets, root: string): Candidate[] {
  const effect = text.mayRemoveOthers ? "remove" : "overwrite";
  return (text.isComplete ? [] : mentioned())
    .filter(
      (path) =>
        path !== root && isWithin(root, path) && (effect === "remove" ? statsAt(path) : statsAt(path)?.isFile()),
    )
    .map((path) => ({ path, effect, isGuess: !text.mayRemoveFolders }));
}

/** The parts of a place that no scan covers which the command may change. */
async function inPlace(place: string, named: Candidate[], root: string): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const target of named) {
    const path = reachesInside(target) && isWithin(target.path, place) ? place : target.path;
    if (!isWithin(place, path) || (target.only === "unignored" && (await isIgnored(path, root)))) continue;
    // A folder that is moved keeps its files, and undo removes no folder that holds any.
    if (target.effect === "move" && statsAt(path)?.isDirectory()) continue;
    found.push({ ...target, path });
  }
  return found;
}

/** A `.git` folder is kept only if all of it may go. What Git does inside it is recorded as refs and the index. */
function inRepository(place: string, named: WriteTarget[], targets: Targets, root: string): Candidate[] {
  const removals = named.filter(({ path, effect }) => effect === "remove" && isWithin(path, place));
  if (removals.some(({ only }) => !only)) return [{ path: place, effect: "remove", isGuess: false }];
  const isNested = dirname(place) !== root;
  const takesIt = ({ only, takesRepositories }: WriteTarget): boolean =>
    typeof only === "object" ? matchesName(only.name, ".git") : isNested && takesRepositories === true;
  const mayGo = removals.some(takesIt) || targets.mayRemove(place, root);
  return mayGo && (isNested || !targets.text.changesRepository)
    ? [{ path: place, effect: "remove", isGuess: true }]
    : [];
}

/** Guesses come last, so that they get only the room that is left. */
async function candidates(targets: Targets, { project, isExempt }: RiskSources): Promise<Candidate[]> {
  const places = [...project.uncovered].filter(
    ([path, state]) => whyLeftOut(state) !== "rebuildable" && !isExempt(path),
  );
  const named = (places.length > 0 ? targets.all : [])
    .filter(({ effect }) => effect !== "touch")
    .flatMap((target) => expand(target.path).map((path) => ({ ...target, path, isGuess: !losesContent(target) })));
  const isRepository = ([, state]: [string, string]): boolean => whyLeftOut(state) === "repository";
  const all = places.every(isRepository) ? [] : [...named, ...mentions(targets, project.root)];
  const found = places.filter(isRepository).map(([place]) => inRepository(place, named, targets, project.root));
  for (const [place] of places.filter((each) => !isRepository(each)))
    found.push(await inPlace(place, all, project.root));
  return found.flat().toSorted((a, b) => Number(a.isGuess) - Number(b.isGuess));
}

export async function riskOf(targets: Targets, sources: RiskSources): Promise<Risk> {
  const { project, large, pacer, isExempt } = sources;
  const { options, root } = project;
  const risk: Risk = { copyable: [], lost: [] };
  const canKeep = (path: string, bytes: number, isRemoved: boolean): boolean => {
    const stats = statsAt(path);
    return large.canCopy(bytes) || (isRemoved && !!stats && large.canLink(stats));
  };
  for (const [path, id] of project.tree.large) {
    if (!targets.destroys(path) || isExempt(path) || large.has(id)) continue;
    if (!canKeep(path, sizeOf(id), targets.effectOn(path, root) === "removed")) risk.lost.push(path);
  }

  let bytes = 0;
  let visited = 0;
  /** False once there is too much. */
  const collect = async (path: string, target: Candidate, isChosen: boolean): Promise<boolean> => {
    const stats = statsAt(path);
    if (path === options.ownFolder || isExempt(path)) return true;
    // Undo removes a file that the command makes, as by a move.
    if (stats === undefined && !reachesInside(target)) risk.copyable.push(path);
    if (!stats || (stats.isDirectory() && isRebuildable(path))) return true;
    const isTaken = isChosen || typeof target.only !== "object" || matchesName(target.only.name, basename(path));
    const isLarge = stats.isFile() && stats.size > options.maxFileBytes;
    if (isTaken) {
      const isUnreadable = whyLeftOut(project.uncovered.get(path) ?? "") === "unreadable";
      const isTooLarge = isLarge && target.effect !== "move" && !canKeep(path, stats.size, target.effect === "remove");
      if (!isUnreadable && !options.isHidden(path) && !isTooLarge) risk.copyable.push(path);
      else if (!target.isGuess) risk.lost.push(path);
      if (stats.isFile() && !isLarge) bytes += stats.size;
    }
    if (++visited > MAX_VISITED || risk.copyable.length > LIMITS.folder.entries || bytes > LIMITS.project.bytes)
      return false;
    if (pacer.step()) await pacer.rest();
    const isEntered = stats.isDirectory() && reachesInside(target) && !options.isHidden(path);
    for (const name of isEntered ? (namesIn(path) ?? []) : [])
      if (!(await collect(path + sep + name, target, isTaken))) return false;
    return true;
  };
  for (const target of await candidates(targets, sources)) {
    const earlier = { count: risk.copyable.length, bytes };
    if (await collect(target.path, target, false)) continue;
    if (!target.isGuess) risk.lost.push(target.path);
    [risk.copyable.length, bytes] = [earlier.count, earlier.bytes];
  }
  return { copyable: [...new Set(risk.copyable)], lost: [...new Set(risk.lost)] };
}
