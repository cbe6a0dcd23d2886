import { describeEdit } from "@codex/apply-patch";
import type { FileUpdateChange } from "@codex/protocol";
import type { Blobs } from "./blobs.ts";
import { ABSENT, type FileState, hashOf, kindOf, linkTargetOf } from "./file-state.ts";
import type { Change } from "./scan.ts";

const MAX_DIFFS = 200;
const MAX_DIFFED_BYTES = 256 * 1024;

/** The files among `changes`, with diffs for the first of them that are small. */
export function preview(changes: Change[], blobs: Blobs): FileUpdateChange[] {
  const contentOf = (state: FileState, isWanted: boolean): Buffer | null => {
    if (state === ABSENT || kindOf(state) === "folder") return null;
    const hash = hashOf(state);
    if (!isWanted) return Buffer.alloc(0);
    return hash === null ? Buffer.from(`(a link to ${linkTargetOf(state)})\n`) : blobs.get(hash);
  };
  return changes.flatMap(({ path, before, after }, index) => {
    const sides = [before, after].map((state) => contentOf(state, index < MAX_DIFFS));
    const isShown = sides.every((bytes) => !bytes || (bytes.length <= MAX_DIFFED_BYTES && !bytes.includes(0)));
    const [from = null, to = null] = sides.map((bytes) => (isShown ? bytes : bytes && Buffer.alloc(0)));
    return from || to ? [describeEdit({ path, before: from, after: to })] : [];
  });
}
