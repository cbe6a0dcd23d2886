// Many volumes give one file several names: they ignore letter case, or how an accented letter is encoded. A rule that
// hides or protects a path has to hold for each of those names, also before the file exists.
import { lstatSync, statfsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { tryOr } from "@codex/protocol";
import { IS_WINDOWS } from "../windows/platform.ts";
import { withoutWindowsAliases } from "../windows/paths.ts";
import { isWithin, realPath, withAncestors } from "./paths.ts";
import { isFolder, namesIn } from "./stats.ts";

const NOT_ASCII = /[\u0080-\uffff]/;
/** HFS+, and ext4 with `casefold`, skip these when they compare names. */
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;
/** ZFS can normalise Unicode while it heeds letter case. */
const ZFS = 0x2fc12fc1;
const MAX_FOLDED_RULES = 10_000;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

/** The same text for all spellings that some volume takes for one name. */
export function foldSpelling(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  // The round trip through upper case also joins `ß` with `ss`, and `ſ` with `s`.
  return text.replaceAll(IGNORABLE, "").normalize("NFD").toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}

/** The path that a guard must judge for a real path. It differs only on Windows, as for `.env::$DATA` and `.git.`. */
export function guardedPath(path: string): string {
  if (!IS_WINDOWS) return path;
  const plain = withoutWindowsAliases(path);
  return plain === path ? path : realPath(plain);
}

function fileId(path: string): string | null {
  const stats = tryOr(() => lstatSync(path, { bigint: true, throwIfNoEntry: false }), undefined);
  return stats ? `${stats.dev}:${stats.ino}` : null;
}

/** Linux decides this for each folder. One with no name to try counts as ignoring case, which is the safe side. */
function ignoresCase(folder: string): boolean {
  const names = namesIn(folder);
  const name = names.find((each) => /[a-z]/i.test(each));
  if (name === undefined) return true;
  const other = name.replace(/[a-z]/i, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));
  return !names.includes(other) && fileId(join(folder, other)) !== null;
}

/** Whether another spelling of the name of `path` may lead to the same file. `path` need not exist. */
export function hasOtherSpellings(path: string): boolean {
  if (process.platform !== "linux") return true;
  const folder = withAncestors(dirname(path)).find(isFolder) ?? sep;
  return ignoresCase(folder) || (!isAscii(path) && tryOr(() => statfsSync(folder).type === ZFS, false));
}

/** Takes paths that fold to the same text. */
function isSameEntry(one: string, other: string): boolean {
  if (one === other) return true;
  const [oneId, otherId] = [fileId(one), fileId(other)];
  if (oneId !== null && oneId === otherId) return true;
  if ((oneId === null) !== (otherId === null)) return false;
  // Both are missing, or both exist on a volume that may give a file a number for each spelling, as FUSE does.
  const isSameName = basename(one) === basename(other) || hasOtherSpellings(one);
  return isSameName && isSameEntry(dirname(one), dirname(other));
}

const foldedRules = new Map<string, string>();

function foldRule(rule: string): string {
  let folded = foldedRules.get(rule);
  if (folded === undefined) {
    if (foldedRules.size >= MAX_FOLDED_RULES) foldedRules.clear();
    foldedRules.set(rule, (folded = foldSpelling(rule)));
  }
  return folded;
}

/** The length of the start of `path` that is `rule` in some spelling, or 0. The folded `path` lies in the folded `rule`. */
function respelledLength(rule: string, path: string): number {
  if (isWithin(rule, path)) return rule.length;
  const start = withAncestors(path).find((each) => foldSpelling(each) === foldRule(rule));
  return start !== undefined && isSameEntry(rule, start) ? start.length : 0;
}

/** A network share can lead back to a local folder, and Windows keeps the share's name in the real path. */
function sharedLength(rules: readonly string[], path: string): number {
  const ids = new Set(rules.map(fileId).filter((id) => id !== null && !id.endsWith(":0")));
  return withAncestors(path).find((each) => ids.has(fileId(each)))?.length ?? 0;
}

/**
 * The length of the longest start of `path` that one of `rules` names, in any spelling that the volume takes for the
 * same, or 0. All are real paths. The disk is asked only where a rule and the path differ in nothing but spelling.
 * It may err towards a match, so use it for rules that restrict, and `isWithin` for rules that allow.
 */
export function coveredLength(rules: readonly string[], path: string): number {
  if (rules.length === 0) return 0;
  const folded = foldSpelling(path);
  let longest = IS_WINDOWS && path.startsWith("\\\\") ? sharedLength(rules, path) : 0;
  for (const rule of rules) {
    if (isWithin(foldRule(rule), folded)) longest = Math.max(longest, respelledLength(rule, path));
  }
  return longest;
}
