// What it takes to reverse some checkpoints, given the files as they are now.
import { type FileState, isFolder, kindOf, type LeftOutReason, whyLeftOut } from "./file-state.ts";
import type { Checkpoint } from "./journal.ts";
import type { Change } from "./scan.ts";
import type { CheckpointStore, Scope } from "./store.ts";

export interface Reversal {
  /** From each path's present state to the one that it goes back to. */
  changes: Change[];
  /** Those among them that would lose an edit which the checkpoints did not make. */
  conflicts: string[];
  leftOut: { path: string; reason: LeftOutReason }[];
}

interface Span {
  before: FileState;
  after: FileState;
  /** Someone else changed it between two of the checkpoints, or may have. */
  isMixed: boolean;
}

function spansOf(checkpoints: Checkpoint[], store: CheckpointStore): Map<string, Span> {
  const spans = new Map<string, Span>();
  for (const { id, isCut } of checkpoints) {
    for (const { path, before, after } of store.journal.changes(id)) {
      const earlier = spans.get(path) ?? { before, after: before, isMixed: false };
      spans.set(path, {
        before: earlier.before,
        after,
        isMixed: earlier.isMixed || earlier.after !== before || isCut === 1,
      });
    }
  }
  return spans;
}

/** `checkpoints` come oldest first. */
export function planReversal(checkpoints: Checkpoint[], store: CheckpointStore, scope: Scope): Reversal {
  const reversal: Reversal = { changes: [], conflicts: [], leftOut: [] };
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
    if (kindOf(now) !== "folder" && (span.isMixed || now !== span.after)) reversal.conflicts.push(path);
  }
  return reversal;
}
