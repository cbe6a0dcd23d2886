// Puts files back. Each is replaced in one step, and nothing is written through a symbolic link.
import { randomBytes } from "node:crypto";
import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, fileErrorReason } from "@codex/protocol";
import { realPath } from "@codex/sandboxing";
import type { Blobs } from "./blobs.ts";
import { ABSENT, type FileState, hashOf, kindOf, linkTargetOf, modeOf } from "./file-state.ts";
import type { Change } from "./scan.ts";

export interface Failure {
  path: string;
  reason: string;
}

function remove({ path, before, after }: Change): void {
  if (kindOf(before) !== "folder") return unlinkSync(path);
  try {
    rmdirSync(path);
  } catch (error) {
    // What it still holds is not the turn's, or was left out.
    if (after !== ABSENT || errorCode(error) !== "ENOTEMPTY") throw error;
  }
}

function create(path: string, state: FileState, blobs: Blobs): void {
  const folder = dirname(path);
  if (realPath(folder) !== folder) throw new Error("its folder has become a symbolic link");
  mkdirSync(kindOf(state) === "folder" ? path : folder, { recursive: true });
  if (kindOf(state) === "folder") return;
  const draft = join(folder, `.codex-undo-${randomBytes(6).toString("hex")}`);
  const hash = hashOf(state);
  try {
    if (hash === null) symlinkSync(linkTargetOf(state), draft);
    else writeFileSync(draft, blobs.get(hash), { flag: "wx", mode: 0o600 });
    if (hash !== null) chmodSync(draft, modeOf(state));
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Takes each path from `before`, which is how it is now, to `after`. One that fails does not stop the rest. */
export function restoreFiles(changes: Change[], blobs: Blobs): Failure[] {
  const failures = new Map<string, string>();
  const outerFirst = changes.toSorted((a, b) => a.path.length - b.path.length);
  const each = (order: Change[], applies: (change: Change) => boolean, step: (change: Change) => void): void => {
    for (const change of order.filter((one) => applies(one) && !failures.has(one.path))) {
      try {
        step(change);
      } catch (error) {
        failures.set(change.path, fileErrorReason(error));
      }
    }
  };
  const wasFolder = ({ before }: Change): boolean => kindOf(before) === "folder";
  const willBeFolder = ({ after }: Change): boolean => kindOf(after) === "folder";
  const isInTheWay = (change: Change): boolean =>
    change.before !== ABSENT && (change.after === ABSENT || wasFolder(change) !== willBeFolder(change));

  each(outerFirst, wasFolder, ({ path, before }) => chmodSync(path, modeOf(before) | 0o700));
  each(outerFirst.toReversed(), isInTheWay, remove);
  each(
    outerFirst,
    ({ after }) => after !== ABSENT,
    ({ path, after }) => create(path, after, blobs),
  );
  each(outerFirst.toReversed(), willBeFolder, ({ path, after }) => chmodSync(path, modeOf(after)));
  return [...failures].map(([path, reason]) => ({ path, reason }));
}
