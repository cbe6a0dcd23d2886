// Unlike the other adapters, Delve builds the program that it runs.
import { dirname, join } from "node:path";
import { namesIn } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite } from "@codex/sandboxing";

export interface Launch {
  env: NodeJS.ProcessEnv;
  /** Arguments of the launch request. */
  target: { cwd: string; program: string; [name: string]: unknown };
}

export function isGoPackage(path: string): boolean {
  return namesIn(path).some((name) => name.endsWith(".go"));
}

/** A test file stands for its package's tests. The executable goes to `builds`, and in a sandbox so does Go's cache. */
export function withGoBuild({ env, target }: Launch, builds: string, confinement: Confinement | null): Launch {
  const { program } = target;
  const isFile = program.endsWith(".go");
  if (!isFile && !isGoPackage(program)) return { env, target: { ...target, mode: "exec" } };
  const folder = isFile ? dirname(program) : program;
  const tests = program.endsWith("_test.go") ? { mode: "test", program: folder, cwd: folder } : {};
  // Go looks for the module from where it runs, which `dlvCwd` sets.
  const inModule = { ...target, ...tests, dlvCwd: folder };
  if (confinement && !canWrite(confinement, builds)) return { env, target: inModule };
  return {
    env: confinement ? { ...env, GOCACHE: join(builds, "cache") } : env,
    target: { ...inModule, output: join(builds, "program") },
  };
}
