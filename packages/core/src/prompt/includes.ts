// A line `@path` in an instruction file stands for the file that it names.
import { dirname } from "node:path";
import { realPath, resolvePath } from "@codex/host";

const MAX_DEPTH = 5;

export interface IncludeRules {
  /** A file's text, or null if there is no such file. */
  read(path: string): string | null;
  /** Why a file may not be included, or null if it may. It gets the real path. */
  objection(path: string): string | null;
  warn(message: string): void;
  /** Claude Code and Gemini CLI also include a file that is named within a line. Its text then follows the line. */
  takesMentions?: boolean;
}

/** `chain` is the file that `text` is from, then those that included it. A line that names no file stays as it is. */
export function withIncludes(text: string, chain: [string, ...string[]], rules: IncludeRules): string {
  let isInFence = false;
  const expand = (line: string): string => {
    if (/^\s*(```|~~~)/.test(line)) isInFence = !isInFence;
    const name = isInFence ? undefined : /^@(\S+)\s*$/.exec(line)?.[1];
    if (name !== undefined) return include(name, true) ?? line;
    if (isInFence || !rules.takesMentions) return line;
    const mentions = line.replaceAll(/`[^`]*`/g, "").match(/(?<=(?:^|\s)@)[^\s,;()]*[^\s,;().:!?*]/g) ?? [];
    const texts = mentions.flatMap((each) => {
      const included = include(each, false);
      return included === null ? [] : [`<file path=${JSON.stringify(each)}>\n${included}\n</file>`];
    });
    return [line, ...texts].join("\n");
  };
  const include = (name: string, warns: boolean): string | null => {
    const path = realPath(resolvePath(dirname(chain[0]), name));
    const isLoop = chain.some((outer) => realPath(outer) === path) || chain.length > MAX_DEPTH;
    const objection = isLoop ? "the includes form a loop, or go more than 5 deep" : rules.objection(path);
    const included = objection === null ? rules.read(path) : null;
    if (included !== null) return withIncludes(included, [path, ...chain], rules);
    // `@someone` is more likely a name than a mistake.
    if (warns && /[./]/.test(name))
      rules.warn(`${chain[0]} does not include ${name}: ${objection ?? "there is no such file"}.`);
    return null;
  };
  return text.split("\n").map(expand).join("\n");
}
