import { delimiter, dirname, join } from "node:path";
import { installedProgram, isExecutable } from "@codex/host";

/** Puts wrapper.sh on PATH, just before the real Git, so that the user's own folders stay in front. */
export function wrapperVariables({ PATH = "" }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = PATH.split(delimiter);
  const index = folders.findIndex((folder) => isExecutable(join(folder, "git")));
  if (index < 0) return {};
  return { PATH: folders.toSpliced(index, 0, dirname(installedProgram("sandboxed/git"))).join(delimiter) };
}
