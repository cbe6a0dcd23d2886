// Plans the reversal of some spans, given the files as they are now.
import type { LeftOutReason } from "@codex/protocol";
import {
  ABSENT,
  type Change,
  contentOf,
  type FileState,
  isFolder,
  isLargeId,
  isSameState,
  kindOf,
  sizeOf,
  whyLeftOut,
} from "../file-state.ts";
import { GIT } from "../git/refs.ts";
import { Pacer } from "../scan/pacer.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import type { Span } from "./spans.ts";

export interface Reversal {
  /** From each path's present state to the one that it goes back to. */
  changes: Change[];
  /** Those among them that would lose content which the turns did not make, or may not have. */
  conflicts: string[];
  movedIn: string[];
  uncertain: string[];
  leftOut: { path: string; reason: LeftOutReason }[];
}

export async function planReversal(spans: Map<string, Span>, store: CheckpointStore, scope: Scope): Promise<Reversal> {
  const reversal: Reversal = { changes: [], conflicts: [], movedIn: [], uncertain: [], leftOut: [] };
  const [read, pacer] = [store.reader(scope), new Pacer()];
  const found: (Change & { span: Span })[] = [];
  for (const [path, span] of [...spans]
    .filter(([each]) => !each.startsWith(GIT.any))
    .toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const skipped = whyLeftOut(span.before) ?? whyLeftOut(span.after);
    const now = skipped ? span.after : read(path, [contentOf(span.after), contentOf(span.before)]).state;
    const reason = skipped ?? whyLeftOut(now);
    if (reason)
      reversal.leftOut.push({ path: isFolder(span.before) || isFolder(span.after) ? `${path}/` : path, reason });
    else if (!isSameState(now, span.before))
      found.push({ path, before: now, after: span.before, isInPlace: span.isInPlace, span });
    if (pacer.step()) await pacer.rest();
  }

  // A large file that was only moved was not stored.
  const present = new Set(found.map(({ before }) => contentOf(before)));
  const isMissing = (state: FileState): boolean => {
    const id = contentOf(state);
    return isLargeId(id) && !present.has(id) && !store.contents.has(id);
  };
  // A new large file, such as an archive, may be all that is left of what cannot be put back.
  const hasLoss =
    found.some(({ before, after }) => before === ABSENT && isMissing(after)) ||
    [...spans.values()].some(({ before, after }) => after === ABSENT && whyLeftOut(before) === "large");
  for (const { span, ...change } of found) {
    const { path, before: now } = change;
    if (isMissing(change.after)) {
      reversal.leftOut.push({ path, reason: "large" });
      continue;
    }
    reversal.changes.push(change);
    // A folder is removed only when it is empty, so nothing is lost with it.
    if (kindOf(now) === "folder") continue;
    const isEdited = span.isInterleaved || !isSameState(now, span.after);
    const isMovedIn =
      (span.isMovedIn && kindOf(now) === "file") || (hasLoss && span.before === ABSENT && isLargeId(contentOf(now)));
    if (isMovedIn) reversal.movedIn.push(path);
    else if (span.isUncertain && !isEdited) reversal.uncertain.push(path);
    if (isMovedIn || isEdited || span.isUncertain) reversal.conflicts.push(path);
  }
  return reversal;
}

/** The changes that are left when the conflicts are skipped. A moved file that cannot go back to its old path stays at its new one. */
export function withoutConflicts(changes: Change[], conflicts: string[]): Change[] {
  const skipped = new Set(conflicts);
  const stranded = new Set(changes.flatMap(({ path, after }) => (skipped.has(path) && contentOf(after)) || []));
  const isStranded = ({ before, after }: Change): boolean => {
    const id = contentOf(before);
    return after === ABSENT && id !== null && sizeOf(id) > 0 && stranded.has(id);
  };
  return changes.filter((change) => !skipped.has(change.path) && !isStranded(change));
}
