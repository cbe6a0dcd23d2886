import { basename } from "node:path";
import type { Words } from "./parse.ts";

/** Programs whose arguments hold another command. */
const WRAPPERS = new Set(
  "builtin busybox command doas env exec find flock ionice nice nohup setsid stdbuf sudo time timeout watch xargs".split(
    " ",
  ),
);
const MAX_WRAPPER_WORDS = 24;

export function isWrapper(program: string): boolean {
  return WRAPPERS.has(basename(program));
}

/**
 * The command, and each that it might start. A wrapper's options are not parsed: any later word may begin the inner
 * command. That errs towards finding too much, so use it only to restrict.
 */
export function withWrapped(words: Words): Words[] {
  if (!isWrapper(words[0] ?? "")) return [words];
  return words.slice(0, MAX_WRAPPER_WORDS).map((_, start) => words.slice(start));
}
