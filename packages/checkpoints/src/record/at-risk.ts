// What a command is about to destroy among the files that no scan covers.
import { basename } from "node:path";
import { runGit } from "@codex/git";
import type { WriteTarget } from "@codex/policy";
import { isWithin } from "@codex/sandboxing";
import { namesIn, statsAt } from "../disk.ts";
import { sizeOf, whyLeftOut } from "../file-state.ts";
import { LIMITS } from "../scan/measure.ts";
import type { Pacer } from "../scan/pacer.ts";
import type { Project } from "../scan/project.ts";
import { isRebuildable } from "../scan/rebuildable.ts";
import type { LargeFiles } from "../store/large-files.ts";
import { expand, matchesName, type Targets } from "./targets.ts";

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
  /** True of what the turn has made, and of what the command cannot reach. */
  isExempt: (path: string) => boolean;
}

async function isIgnored(path: string, cwd: string): Promise<boolean> {
  return (await runGit(["check-ignore", "--", path], { cwd, okCodes: [0, 1] }).catch(() => "")) !== "";
}

/** The parts of uncovered places that the targets reach, each with its target. */
async function reached(targets: Targets, { project, isExempt }: RiskSources): Promise<Map<string, WriteTarget>> {
  const places = [...project.uncovered].filter(
    ([path, state]) => whyLeftOut(state) !== "rebuildable" && !isExempt(path),
  );
  const found = new Map<string, WriteTarget>();
  const concrete = targets.destructive.flatMap((target) => expand(target.path).map((path) => ({ ...target, path })));
  for (const [place, state] of places) {
    const isRepository = whyLeftOut(state) === "repository";
    if (!isRepository && targets.mayRemove(place, project.root)) found.set(place, { path: place, effect: "remove" });
    for (const target of concrete) {
      // What happens inside a repository's folder is recorded as its refs and index.
      if (isRepository && (target.only || !isWithin(target.path, place))) continue;
      const isAbove = target.effect === "remove" && isWithin(target.path, place);
      const path = isAbove ? place : target.path;
      if (isWithin(place, path) && !(target.only === "unignored" && (await isIgnored(path, project.root))))
        found.set(path, target);
    }
  }
  return found;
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
    const fate = targets.fateOf(path, root);
    if (fate && !isExempt(path) && !large.has(id) && !canKeep(path, sizeOf(id), fate === "removed"))
      risk.lost.push(path);
  }

  let bytes = 0;
  let visited = 0;
  /** False once there is too much. */
  const collect = async (path: string, target: WriteTarget, isChosen: boolean): Promise<boolean> => {
    const stats = statsAt(path);
    if (!stats || path === options.ownFolder || isExempt(path) || (stats.isDirectory() && isRebuildable(path)))
      return true;
    const isTaken = isChosen || typeof target.only !== "object" || matchesName(target.only.name, basename(path));
    const isLarge = stats.isFile() && stats.size > options.maxFileBytes;
    if (isTaken) {
      const isUnreadable = whyLeftOut(project.uncovered.get(path) ?? "") === "unreadable";
      if (isUnreadable || options.isHidden(path) || (isLarge && !canKeep(path, stats.size, target.effect === "remove")))
        risk.lost.push(path);
      else risk.copyable.push(path);
      if (stats.isFile() && !isLarge) bytes += stats.size;
    }
    if (++visited > MAX_VISITED || risk.copyable.length > LIMITS.folder.entries || bytes > LIMITS.project.bytes)
      return false;
    if (pacer.step()) await pacer.rest();
    const isEntered = stats.isDirectory() && target.effect === "remove" && !options.isHidden(path);
    for (const name of isEntered ? (namesIn(path) ?? []) : [])
      if (!(await collect(`${path}/${name}`, target, isTaken))) return false;
    return true;
  };
  for (const [path, target] of await reached(targets, sources)) {
    const earlier = { count: risk.copyable.length, bytes };
    if (await collect(path, target, false)) continue;
    risk.lost.push(path);
    [risk.copyable.length, bytes] = [earlier.count, earlier.bytes];
  }
  return risk;
}
