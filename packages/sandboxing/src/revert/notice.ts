import { firstFew } from "@codex/protocol";
import type { Revert } from "./restore.ts";

const MAX_PATHS_NAMED = 5;

/** What the user and the model are told. Null if there is nothing to tell. */
export function revertNotice(reverts: Revert[]): string | null {
  const undone = reverts.filter(({ failure }) => !failure);
  const paths = [...new Set(undone.map(({ path }) => path))];
  const kept = undone.flatMap((revert) => revert.kept ?? []);
  const sentences = [
    ...(paths.length > 0
      ? [
          `The sandbox took back changes to ${firstFew(paths, MAX_PATHS_NAMED)}: commands may not change Git's hooks and settings or other protected paths, nor remove Git's objects.`,
          "If the change was the user's own, it can be made again once no command or background job is running.",
        ]
      : []),
    ...(kept.length > 0 ? [`What was written is kept in ${firstFew(kept, MAX_PATHS_NAMED)}.`] : []),
    ...reverts
      .filter(({ failure }) => failure)
      .slice(0, MAX_PATHS_NAMED)
      .map(({ path, failure }) => `The sandbox could not set ${path} right (${failure}). Check it before you go on.`),
  ];
  return sentences.length > 0 ? sentences.join(" ") : null;
}
