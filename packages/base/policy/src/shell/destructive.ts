// Commands that lose work in ways that are hard to take back. The list is a courtesy, not a boundary.
import { basename } from "node:path";
import type { Script } from "./parse.ts";
import { removalsIn, windowsShellArguments, wipes } from "./windows.ts";
import { withWrapped } from "./wrapped.ts";

type Test = (args: string[]) => boolean;

const any: Test = () => true;
const has =
  (pattern: RegExp): Test =>
  (args) =>
    args.some((arg) => pattern.test(arg));

const GIT = new Map<string, Test>([
  ["reset", has(/^--hard$/)],
  ["clean", has(/^(-[a-zA-Z]*f|--force)/)],
  ["push", has(/^(-[a-z]*[fd]|--force|--delete|--mirror|[+:])/)],
  ["checkout", has(/^(--|\.|-f|--force)$/)],
  ["restore", (args) => !args.includes("--staged") || args.includes("--worktree")],
  ["branch", has(/^-[a-z]*D/)],
  ["stash", has(/^(drop|clear)$/)],
]);

/** Git's arguments from the subcommand on. */
export function gitSubcommand(args: string[]): string[] {
  const start = args.findIndex((arg, index) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[index - 1] ?? ""));
  return start < 0 ? [] : args.slice(start);
}

function isDestructiveGit(args: string[]): boolean {
  const [subcommand = "", ...rest] = gitSubcommand(args);
  return GIT.get(subcommand)?.(rest) ?? false;
}

const PROGRAMS = new Map<string, Test>([
  ["rm", has(/^(-[a-zA-Z]*[rRf]|--recursive|--force)/)],
  ["find", has(/^-delete$/)],
  ["dd", has(/^of=/)],
  ["git", isDestructiveGit],
  ["shred", any],
  ["mkfs", any],
  ["wipefs", any],
]);

/** The text of the first destructive command in the script. */
export function destructivePart({ commands }: Script): string | undefined {
  return commands.find(({ words }) =>
    withWrapped(words).some(([program, ...args]) => {
      const windows = windowsShellArguments([program ?? null, ...args])?.join(" ");
      if (windows) return wipes(windows) || removalsIn(windows).some(({ isSweeping }) => isSweeping);
      const name = basename(program ?? "").split(".")[0] ?? "";
      return PROGRAMS.get(name)?.(args.map((arg) => arg ?? "")) ?? false;
    }),
  )?.text;
}
