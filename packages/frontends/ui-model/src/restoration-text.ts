import { firstFew, type LeftOutReason, type Restoration } from "@codex/protocol";
import { relativePath } from "./relative-path.ts";

const MAX_NAMED = 20;
const REASONS: Record<LeftOutReason, string> = {
  rebuildable: "made by a tool",
  repository: "a repository's own folder",
  large: "too large",
  unreadable: "unreadable",
  hidden: "hidden",
  ignored: "ignored",
};

/** What goes before a file's name in the preview of an undo or a redo. */
export const RESTORATION_VERBS = {
  undo: { add: "Restore", delete: "Remove", update: "Revert" },
  redo: { add: "Create again:", delete: "Remove again:", update: "Apply the edit again:" },
};

export function fileNames(paths: string[], cwd: string): string {
  const names = paths.map((path) => (relativePath(cwd, path) || ".") + (path.endsWith("/") ? "/" : ""));
  return firstFew(names, MAX_NAMED);
}

/** Why an undo or a redo asks first. Empty if it does not. */
export function conflictText({ conflicts, movedIn, uncertain }: Restoration, cwd: string): string {
  const explained = new Set([...movedIn, ...uncertain]);
  const edited = conflicts.filter((path) => !explained.has(path));
  const sentences: string[] = [];
  if (edited.length > 0) sentences.push(`Edited since: ${fileNames(edited, cwd)}.`);
  if (movedIn.length > 0) {
    sentences.push(
      `Moved in from where undo does not reach, so there may be no other copy: ${fileNames(movedIn, cwd)}.`,
    );
  }
  if (uncertain.length > 0)
    sentences.push(`Changed while the turn ran, but perhaps by you or another thread: ${fileNames(uncertain, cwd)}.`);
  return sentences.join(" ");
}

/** A line for each branch, tag or stash entry that moves. */
export function refLines({ refs }: Restoration): string[] {
  const short = (target: string): string => target.replace(/^([0-9a-f]{7})[0-9a-f]{33,}$/, "$1");
  return refs.map(({ name, from, to }) => {
    if (to === null) return `Remove ${name} (${short(from ?? "")})`;
    return from === null ? `Restore ${name} (${short(to)})` : `Move ${name} from ${short(from)} to ${short(to)}`;
  });
}

/** What a confirmation sends, so that it fails if other turns are due by then. */
export function confirming({ turns }: Restoration): { expectedTurnIds: string[] } {
  return { expectedTurnIds: turns.map(({ turnId }) => turnId) };
}

/** What an undo or a redo does not cover. */
export function restorationWarnings({ turns, warnings, leftOut, failures }: Restoration, cwd: string): string[] {
  return [
    ...warnings,
    ...new Set(turns.flatMap(({ caveats }) => caveats)),
    ...Object.entries(REASONS).flatMap(([reason, words]) => {
      const paths = leftOut.filter((each) => each.reason === reason).map(({ path }) => path);
      return paths.length > 0 ? [`Changed too, but ${words} and so not restored: ${fileNames(paths, cwd)}.`] : [];
    }),
    ...failures.map(({ path, reason }) => `Cannot restore ${relativePath(cwd, path)}: ${reason}.`),
  ];
}
