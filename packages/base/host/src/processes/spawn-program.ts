import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { prepareJobObjects } from "../windows/job-object.ts";
import { IS_WINDOWS } from "../windows/platform.ts";
import { CMD_FLAGS, shellSyntax } from "../windows/shells.ts";
import { findPrograms } from "./programs.ts";

/** Windows would look in the working folder first, where a project may have put a program of the same name. */
export function windowsProgram(name: string, env: NodeJS.ProcessEnv): string {
  const path = basename(name) === name ? findPrograms(name, env.PATH ?? "").next().value : name;
  if (path === undefined) throw Object.assign(new Error(`${name} is not in PATH`), { code: "ENOENT" });
  return path;
}

/** cmd reads its script from the command line as it is, and knows no escape for a quote. Null for any other command. */
export function cmdArguments(program: string, args: string[]): string | null {
  const isScript = shellSyntax(program) === "cmd" && args.slice(0, -1).join() === CMD_FLAGS.join();
  return isScript ? `${CMD_FLAGS.join(" ")} "${args.at(-1)}"` : null;
}

/**
 * Node's `spawn`, for commands and MCP servers, which start before a reply and so cannot wait for execa. On Windows it
 * also runs `.cmd` shims such as `npx`, and throws if the program is not in PATH.
 */
export function spawnProgram(name: string, args: string[], options: SpawnOptions): ChildProcess {
  if (!IS_WINDOWS) return spawn(name, args, options);
  const program = windowsProgram(name, options.env ?? process.env);
  prepareJobObjects();
  // A detached process has no console, and PowerShell needs one. A hidden console keeps the user's Ctrl-C from it too.
  const hidden = { ...options, detached: false, windowsHide: true };
  const line = cmdArguments(program, args);
  if (line !== null)
    return spawn(program, [line], { ...hidden, argv0: `"${program}"`, windowsVerbatimArguments: true });
  return (createRequire(import.meta.url)("cross-spawn") as typeof spawn)(program, args, hidden);
}
