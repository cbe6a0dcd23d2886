import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** Both programs are started alike, by their executables, as a shell would start them. */
export function launch(
  executable: string,
  args: string[],
  place: { cwd: string; env: NodeJS.ProcessEnv },
): ChildProcessWithoutNullStreams {
  return spawn(executable, args, place);
}
