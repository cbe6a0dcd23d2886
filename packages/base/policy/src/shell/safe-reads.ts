// Commands that are known to change nothing and to start no other program.
import type { Script, Words } from "./parse.ts";

/** No argument makes these write or run anything, so even a glob's unknown names are safe. */
const ALWAYS_SAFE = new Set(
  "basename cat cd cmp comm cut df diff dirname du echo egrep false fgrep grep head id ls md5sum nl paste pwd readlink realpath rev seq sha256sum stat tac tail tr true uname wc which whoami".split(
    " ",
  ),
);

const GIT_READS = ["status", "log", "diff", "show", "blame", "ls-files", "rev-parse", "describe", "shortlog"];

const none =
  (pattern: RegExp) =>
  (args: string[]): boolean =>
    !args.some((arg) => pattern.test(arg));

/** Long options may be shortened, so their first letters count. */
const SAFE_WITH: Record<string, (args: string[]) => boolean> = {
  find: none(/^-(delete|exec|execdir|ok|okdir|fls|fprint0?|fprintf)$/),
  rg: none(/^(--(pre|hostname-bin|search-zip)|-[a-zA-Z]*z)/),
  sort: none(/^(--(o|co|t)|-[a-zA-Z]*[oT])/),
  uniq: (args) => args.every((arg) => /^-[cdiu]+$/.test(arg)),
  sed: ([flag, program = "", ...files]) =>
    flag === "-n" && /^(\d+(,(\d+|\$))?p;?)+$/.test(program) && none(/^-/)(files),
};

/** A repository's config can make Git start a program, so this holds only in a sandbox. */
function isGitRead([command = "", ...args]: string[]): boolean {
  if (command === "branch") return args.every((arg) => /^(-[arv]+|--(list|all|show-current))$/.test(arg));
  return GIT_READS.includes(command) && none(/^--(ou|ext|textc)/)(args);
}

function isSafeRead([program, ...args]: Words, isConfined: boolean): boolean {
  if (!program) return false;
  if (ALWAYS_SAFE.has(program)) return true;
  if (!args.every((arg) => arg !== null)) return false;
  if (program === "git") return isConfined && isGitRead(args);
  return Object.hasOwn(SAFE_WITH, program) && (SAFE_WITH[program]?.(args) ?? false);
}

export function safeReadTest(isConfined: boolean): (words: Words) => boolean {
  return (words) => isSafeRead(words, isConfined);
}

export function isReadingScript({ commands, isPlain }: Script, isConfined: boolean): boolean {
  return isPlain && commands.every(({ words }) => isSafeRead(words, isConfined));
}
