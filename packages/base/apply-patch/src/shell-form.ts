export interface ShellPatch {
  /** The argument of a leading `cd`. */
  folder: string | null;
  patch: string;
}

/** A word that a shell takes as it stands. */
const LITERAL = String.raw`'[^']*'|"[^"$\x60\\]*"|[\p{L}\p{N}_./][\p{L}\p{N}_./@%+=:,-]*`;
const OPENING = String.raw`^(?:cd[ \t]+(?<folder>${LITERAL})[ \t]*&&\s*)?apply_?patch[ \t]*<<[ \t]*(?<quote>['"]?)(?<delimiter>\w+)\k<quote>[ \t]*\r?\n`;

/**
 * The patch in a script that is nothing but `[cd DIR &&] apply_patch <<'EOF' … EOF`, or null for any other script.
 * The patch is taken literally even if the delimiter has no quotes: a `$` in it is meant for the file.
 */
export function patchInScript(script: string): ShellPatch | null {
  if (!/apply_?patch/.test(script)) return null;
  const text = script.trim();
  const opening = new RegExp(OPENING, "u").exec(text);
  if (!opening?.groups) return null;
  const { folder, delimiter } = opening.groups;
  const lines = text.slice(opening[0].length).split(/\r?\n/);
  if (lines.findIndex((line) => line === delimiter) !== lines.length - 1) return null;
  return { folder: folder?.replace(/^(['"])(.*)\1$/s, "$2") ?? null, patch: lines.slice(0, -1).join("\n") };
}
