import { type FileState, isSameState } from "../file-state.ts";
import type { Step } from "../store/journal.ts";

/** All that some steps did to one path. */
export interface Span {
  before: FileState;
  after: FileState;
  /** Someone else changed it between two of the steps. */
  isInterleaved: boolean;
  /** Someone else may have made one of the steps. */
  isUncertain: boolean;
  isMovedIn: boolean;
  isInPlace: boolean;
}

/** A path that ends as it began is left out. */
export function spansOf(steps: Step[]): Map<string, Span> {
  const spans = new Map<string, Span>();
  // A later step may move such a file on.
  const movedStates = new Set<FileState>();
  for (const { path, before, after, verdict, isMovedIn, isInPlace } of steps) {
    const earlier = spans.get(path);
    if (isMovedIn) movedStates.add(after);
    spans.set(path, {
      before: earlier?.before ?? before,
      after,
      isInterleaved: earlier !== undefined && (earlier.isInterleaved || !isSameState(earlier.after, before)),
      isUncertain: verdict === "shared" || (earlier?.isUncertain ?? false),
      isMovedIn: movedStates.has(after) || (earlier?.isMovedIn ?? false),
      isInPlace: isInPlace === 1 && (earlier?.isInPlace ?? true),
    });
  }
  for (const [path, { before, after }] of spans) if (before === after) spans.delete(path);
  return spans;
}
