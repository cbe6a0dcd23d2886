import type { ChildProcess } from "node:child_process";
import { IS_WINDOWS } from "../windows/platform.ts";
import { loadExeca } from "./run-program.ts";
import { windowsProgram } from "./spawn-program.ts";

export interface DetachedOptions {
  cwd?: string;
  /** All of the program's variables. Ours are not added. */
  env: NodeJS.ProcessEnv;
  /** A file descriptor. By default all output is dropped. */
  stderr?: number;
}

/** Starts a program that is not waited for, and may outlive us. Rejects if it cannot start. */
export async function startDetached(
  name: string,
  args: string[],
  { cwd, env, stderr }: DetachedOptions,
): Promise<Pick<ChildProcess, "exitCode" | "kill">> {
  const { execa } = await loadExeca();
  const program = IS_WINDOWS ? windowsProgram(name, env) : name;
  // execa's types allow only the first ten descriptors, and it takes any.
  const stdio = ["ignore", "ignore", (stderr as 9 | undefined) ?? "ignore"] as const;
  const child = execa(program, args, {
    cwd,
    env,
    stdio,
    extendEnv: false,
    detached: true,
    reject: false,
    windowsHide: false,
  });
  if (child.pid === undefined) throw (await child).cause;
  child.unref();
  // The child is also a promise, which a caller would wait for.
  return {
    get exitCode() {
      return child.exitCode;
    },
    kill: () => child.kill(),
  };
}
