// Decides whose a change is when several turns were at work at once. Each of them has recorded all that it saw meanwhile.
import { contentOf, type FileState, sizeOf } from "../file-state.ts";

/**
 * Why a change is in a turn's checkpoint: an edit tool made it, a running command's text names the path, it happened while a
 * command ran, or it happened while only a background job did.
 */
export type Evidence = "edit" | "named" | "seen" | "uncertain";

/** `shared` may be someone else's, in part or whole. */
export type Verdict = "own" | "shared" | "other";

export interface Sighting {
  checkpoint: number;
  before: FileState;
  after: FileState;
  startedAt: number;
  endedAt: number;
  evidence: Evidence;
}

const isClaim = ({ evidence }: Sighting): boolean => evidence === "edit" || evidence === "named";
const overlap = (a: Sighting, b: Sighting): boolean => a.startedAt <= b.endedAt && b.startedAt <= a.endedAt;

export function verdictAlone({ evidence }: Pick<Sighting, "evidence">): Verdict {
  return evidence === "uncertain" ? "shared" : "own";
}

/** Whether other turns' claims account for all that `sighting` saw. A file that is being written is empty for a moment. */
function isExplained(sighting: Sighting, all: Sighting[]): boolean {
  const claims = all.filter(
    (each) => each.checkpoint !== sighting.checkpoint && isClaim(each) && overlap(each, sighting),
  );
  const isEmptyFile = (state: FileState): boolean => sizeOf(contentOf(state) ?? ".1") === 0;
  return (
    claims.some(({ before }) => before === sighting.before || isEmptyFile(sighting.before)) &&
    claims.some(({ after }) => after === sighting.after || isEmptyFile(sighting.after))
  );
}

/** `all` are the sightings of one path, by any turn. */
export function verdictOn(sighting: Sighting, all: Sighting[]): Verdict {
  if (sighting.evidence === "edit") return "own";
  // If one sighting's result is the other's starting point, they saw two different changes.
  const rivals = all.filter(
    (each) =>
      each.checkpoint !== sighting.checkpoint &&
      overlap(each, sighting) &&
      each.after !== sighting.before &&
      each.before !== sighting.after,
  );
  if (rivals.length === 0) return verdictAlone(sighting);
  if (!isClaim(sighting)) return isExplained(sighting, all) ? "other" : "shared";
  return rivals.every((rival) => !isClaim(rival) && isExplained(rival, all)) ? "own" : "shared";
}
