import { firstFew, type Restoration } from "@codex/protocol";
import { relativePath } from "./relative-path.ts";

const MAX_NAMED = 20;
const REASONS = { ignored: "ignored", large: "very large", unreadable: "unreadable", hidden: "hidden" };

export function fileNames(paths: string[], cwd: string): string {
  const names = paths.map((path) => (relativePath(cwd, path) || ".") + (path.endsWith("/") ? "/" : ""));
  return firstFew(names, MAX_NAMED);
}

/** Why an undo or a redo asks first. Empty if it does not. */
export function conflictText({ conflicts, movedIn }: Restoration, cwd: string): string {
  const moved = new Set(movedIn);
  const edited = conflicts.filter((path) => !moved.has(path));
  const sentences: string[] = [];
  if (edited.length > 0) sentences.push(`Edited since: ${fileNames(edited, cwd)}.`);
  if (movedIn.length > 0) {
    sentences.push(
      `Moved in from where undo does not reach, so there may be no other copy: ${fileNames(movedIn, cwd)}.`,
    );
  }
  return sentences.join(" ");
}

/** What an undo or a redo does not cover. */
export function restorationWarnings({ turns, leftOut, failures }: Restoration, cwd: string): string[] {
  return [
    ...new Set(turns.flatMap(({ caveats }) => caveats)),
    ...Object.entries(REASONS).flatMap(([reason, words]) => {
      const paths = leftOut.filter((each) => each.reason === reason).map(({ path }) => path);
      return paths.length > 0 ? [`Changed too, but ${words} and so not restored: ${fileNames(paths, cwd)}.`] : [];
    }),
    ...failures.map(({ path, reason }) => `Cannot restore ${relativePath(cwd, path)}: ${reason}.`),
  ];
}
