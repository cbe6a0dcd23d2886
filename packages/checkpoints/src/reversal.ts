// What it takes to reverse some checkpoints, given the files as they are now.
import { type FileState, isFolder, kindOf, type LeftOutReason, whyLeftOut } from "./file-state.ts";
import type { Checkpoint } from "./journal.ts";
import type { Change } from "./scan.ts";
import type { CheckpointStore, Scope } from "./store.ts";

export interface Reversal {
  /** From each path's present state to the one that it goes back to. */
  changes: Change[];
  /** Those among them that would lose content which the checkpoints did not make. */
  conflicts: string[];
  /** The conflicts that come of a move from a place that is not covered. The others were edited since. */
  movedIn: string[];
  leftOut: { path: string; reason: LeftOutReason }[];
}

interface Span {
  before: FileState;
  after: FileState;
  /** Someone else changed it during or between the checkpoints, or may have. */
  isMixed: boolean;
  isMovedIn: boolean;
}

function spansOf(checkpoints: Checkpoint[], store: CheckpointStore): Map<string, Span> {
  const spans = new Map<string, Span>();
  // A later turn may move such a file on.
  const movedStates = new Set<FileState>();
  for (const { id, isCut } of checkpoints) {
    for (const { path, before, after, isMovedIn, isMixed = false } of store.journal.changes(id)) {
      const earlier = spans.get(path) ?? { before, after: before, isMixed: false, isMovedIn: false };
      if (isMovedIn) movedStates.add(after);
      spans.set(path, {
        before: earlier.before,
        after,
        isMixed: earlier.isMixed || isMixed || earlier.after !== before || isCut === 1,
        isMovedIn: earlier.isMovedIn || movedStates.has(after),
      });
    }
  }
  return spans;
}

/** `checkpoints` come oldest first. */
export function planReversal(checkpoints: Checkpoint[], store: CheckpointStore, scope: Scope): Reversal {
  const reversal: Reversal = { changes: [], conflicts: [], movedIn: [], leftOut: [] };
  const kept: [string, Span][] = [];
  for (const [path, span] of spansOf(checkpoints, store)) {
    const reason = whyLeftOut(span.before) ?? whyLeftOut(span.after);
    if (reason === null) kept.push([path, span]);
    else if (!reversal.leftOut.some((outer) => path.startsWith(outer.path) && outer.path.endsWith("/")))
      reversal.leftOut.push({ path: isFolder(span.before) || isFolder(span.after) ? `${path}/` : path, reason });
  }
  const present = store.capture(
    kept.map(([path]) => path),
    scope,
  );
  for (const [index, [path, span]] of kept.entries()) {
    const now = present[index] ?? span.after;
    const reason = whyLeftOut(now);
    if (reason) reversal.leftOut.push({ path, reason });
    if (reason || now === span.before) continue;
    reversal.changes.push({ path, before: now, after: span.before });
    // A folder is removed only when it is empty, so nothing is lost with it.
    if (kindOf(now) === "folder") continue;
    const isMovedIn = span.isMovedIn && kindOf(now) === "file";
    if (isMovedIn) reversal.movedIn.push(path);
    if (isMovedIn || span.isMixed || now !== span.after) reversal.conflicts.push(path);
  }
  return reversal;
}
