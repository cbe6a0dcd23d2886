// Decides which turn made a change when several ran at once. Each turn has recorded every change that it saw.
import { sep } from "node:path";
import { contentOf, type FileState, sizeOf } from "../file-state.ts";
import type { Tree } from "../scan/tree.ts";

/**
 * Why a change is in a turn's checkpoint: an edit tool made it, a running command's text names the path, it happened while a
 * command ran, or it happened while only a background job did.
 */
export type Evidence = "edit" | "named" | "seen" | "uncertain";

/** `shared` may be someone else's, in part or whole. */
export type Verdict = "own" | "shared" | "other";

export interface ObservedChange {
  checkpoint: number;
  before: FileState;
  after: FileState;
  startedAt: number;
  endedAt: number;
  evidence: Evidence;
}

const isClaim = ({ evidence }: ObservedChange): boolean => evidence === "edit" || evidence === "named";
const overlap = (a: ObservedChange, b: ObservedChange): boolean => a.startedAt <= b.endedAt && b.startedAt <= a.endedAt;

/** Whether Vim, nano, Emacs, Kate or LibreOffice has marked the file as open, or it is such a mark. */
export function isOpenInEditor(path: string, tree: Tree): boolean {
  const start = path.lastIndexOf(sep) + 1;
  const [entries, name] = [tree.folders.get(path.slice(0, start))?.entries, path.slice(start)];
  const hidden = name.startsWith(".") ? name : `.${name}`;
  const marks = [`${hidden}.swp`, `.#${name}`, `.${name}.kate-swp`, `.~lock.${name}#`];
  return /^\.(#|~lock\.|.*[.-]swp$)/.test(name) || marks.some((mark) => entries?.has(mark));
}

export function verdictAlone({ evidence }: Pick<ObservedChange, "evidence">): Verdict {
  return evidence === "uncertain" ? "shared" : "own";
}

/** Whether other turns' claims account for all that `observed` saw. A file that is being written is empty for a moment. */
function isExplained(observed: ObservedChange, all: ObservedChange[]): boolean {
  const claims = all.filter(
    (each) => each.checkpoint !== observed.checkpoint && isClaim(each) && overlap(each, observed),
  );
  const isEmptyFile = (state: FileState): boolean => sizeOf(contentOf(state) ?? ".1") === 0;
  return (
    claims.some(({ before }) => before === observed.before || isEmptyFile(observed.before)) &&
    claims.some(({ after }) => after === observed.after || isEmptyFile(observed.after))
  );
}

/** `all` holds every turn's observations of one path. */
export function verdictOn(observed: ObservedChange, all: ObservedChange[]): Verdict {
  if (observed.evidence === "edit") return "own";
  // If one observation ends in the state in which the other begins, they saw two different changes.
  const rivals = all.filter(
    (each) =>
      each.checkpoint !== observed.checkpoint &&
      overlap(each, observed) &&
      each.after !== observed.before &&
      each.before !== observed.after,
  );
  if (rivals.length === 0) return verdictAlone(observed);
  if (!isClaim(observed)) return isExplained(observed, all) ? "other" : "shared";
  return rivals.every((rival) => !isClaim(rival) && isExplained(rival, all)) ? "own" : "shared";
}
