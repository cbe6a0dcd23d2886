// What a finished turn replaced or removed, and whether all of it is stored.
import { ABSENT, type Change, contentOf, isLargeId, whyLeftOut } from "../file-state.ts";
import { fetchFromGit } from "../git/held-contents.ts";
import { GIT } from "../git/refs.ts";
import type { Contents } from "../store/contents.ts";
import type { Step } from "../store/journal.ts";
import { spansOf } from "../undo/spans.ts";

/** Git may drop a version that was only staged. So when a turn ends, up to this much of what it replaced is copied out of Git. */
const MAX_BYTES_FROM_GIT = 8 * 1024 * 1024;

/** Gives the paths whose earlier content was not kept. */
export async function keepReplaced(steps: Step[], contents: Contents): Promise<string[]> {
  const spans = [...spansOf(steps)].filter(([path]) => !path.startsWith(GIT.any));
  await fetchFromGit(
    spans.map(([path, { before }]) => ({ path, state: before })),
    contents,
    MAX_BYTES_FROM_GIT,
  ).catch(() => {});
  const present = new Set(spans.map(([, { after }]) => contentOf(after)));
  const isLost = ({ before, after }: Omit<Change, "path">): boolean => {
    const [id, reason] = [contentOf(before), whyLeftOut(before)];
    if (isLargeId(id)) return !present.has(id) && !contents.has(id);
    return (
      reason !== null &&
      reason !== "rebuildable" &&
      (after === ABSENT || (whyLeftOut(after) !== null && before.includes(" file")))
    );
  };
  return spans.filter(([, span]) => isLost(span)).map(([path]) => path);
}
