import { basename } from "node:path";
import type { Words } from "./parse.ts";

const MAX_OPTION_WORDS = 24;
/** Git's other options before the verb stand alone. */
const GIT_VALUE_OPTIONS = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"];

/**
 * The command without the options before its verb, such as `git push` for `git -C app push`. Except for Git, we do not
 * know which option takes a value, so both readings are returned. Use the result only to restrict.
 */
export function withoutLeadingOptions(words: Words): Words[] {
  const [program = null] = words;
  const isGit = basename(program ?? "") === "git";
  const starts = new Set([1]);
  for (const start of starts) {
    const word = words[start];
    if (!word?.startsWith("-") || start > MAX_OPTION_WORDS) continue;
    const takesValue = isGit ? GIT_VALUE_OPTIONS.includes(word) : !word.includes("=");
    if (!isGit || !takesValue) starts.add(start + 1);
    if (takesValue) starts.add(start + 2);
  }
  return [...starts].slice(1).map((start) => [program, ...words.slice(start)]);
}
