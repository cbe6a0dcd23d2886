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
}

/** `chain` is the file that `text` is from, then those that included it. A line that names no file stays as it is. */
export function withIncludes(text: string, chain: [string, ...string[]], rules: IncludeRules): string {
  let isInFence = false;
  const expand = (line: string): string => {
    if (/^\s*(```|~~~)/.test(line)) isInFence = !isInFence;
    const name = isInFence ? undefined : /^@(\S+)\s*$/.exec(line)?.[1];
    if (name === undefined) return line;
    const path = realPath(resolvePath(dirname(chain[0]), name));
    const isLoop = chain.some((outer) => realPath(outer) === path) || chain.length > MAX_DEPTH;
    const objection = isLoop ? "the includes form a loop, or go more than 5 deep" : rules.objection(path);
    const included = objection === null ? rules.read(path) : null;
    if (included !== null) return withIncludes(included, [path, ...chain], rules);
    // `@someone` is more likely a name than a mistake.
    if (/[./]/.test(name)) rules.warn(`${chain[0]} does not include ${name}: ${objection ?? "there is no such file"}.`);
    return line;
  };
  return text.split("\n").map(expand).join("\n");
}
