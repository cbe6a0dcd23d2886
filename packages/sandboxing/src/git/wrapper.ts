import { delimiter, dirname, join } from "node:path";
import { installedProgram, isExecutable, isWithin, namesIn, realPath, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canRead } from "../access.ts";
import { workTreeOf } from "./locate.ts";

/** Linux takes 128 KB in one variable, and a character can need three bytes. */
const MAX_VARIABLE_LENGTH = 32_000;

/** Puts wrapper.sh on PATH, just before the real Git, so that the user's own folders stay in front. */
export function wrapperVariables({ PATH = "" }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = PATH.split(delimiter);
  const index = folders.findIndex((folder) => isExecutable(join(folder, "git")));
  if (index < 0) return {};
  return { PATH: folders.toSpliced(index, 0, dirname(installedProgram("sandboxed/git"))).join(delimiter) };
}

/** The existing hidden paths in the working trees. A folder with a readable part is given as its other entries. */
function hiddenInWorkTrees(confinement: Confinement, cwd: string): string[] {
  const { hidden, readable = [], git } = confinement;
  const trees = [...new Set([realPath(cwd), ...(git?.roots ?? [])])].map(workTreeOf);
  const whollyHidden = (path: string): string[] => {
    if (!statsOf(path) || canRead(confinement, path)) return [];
    if (!readable.some((each) => each !== path && isWithin(path, each))) return [path];
    return namesIn(path).flatMap((name) => whollyHidden(join(path, name)));
  };
  return hidden.filter((path) => trees.some((tree) => isWithin(tree, path))).flatMap(whollyHidden);
}

/** What wrapper-hidden.sh needs. Null if no working tree has a hidden path. */
export function hiddenPathVariables(
  confinement: Confinement,
  { cwd, env }: { cwd: string; env: NodeJS.ProcessEnv },
  sandboxId: string,
): NodeJS.ProcessEnv | null {
  const parts: string[] = [];
  for (const path of hiddenInWorkTrees(confinement, cwd)) {
    const hasRoom = (parts.at(-1)?.length ?? Infinity) < MAX_VARIABLE_LENGTH;
    if (!path.includes("\n")) parts.push(hasRoom ? `${parts.pop()}\n${path}` : path);
  }
  const wrapper = parts.length > 0 ? wrapperVariables(env) : {};
  if (!wrapper.PATH) return null;
  const numbered = Object.fromEntries(parts.map((part, index) => [`CODEX_HIDDEN_PATHS_${index}`, part]));
  return { ...wrapper, ...numbered, CODEX_SANDBOX_ID: sandboxId };
}
