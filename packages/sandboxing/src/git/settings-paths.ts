// The files and folders that decide which programs Git runs in a repository.
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { entriesOf, realPath, statsOf, withSlashes } from "@codex/host";
import { keyPattern, parseGitConfig, type Setting } from "./config-file.ts";
import { readConfigText } from "./locate.ts";

/** `remotes` and `branches` are older ways to define a remote. */
const IN_GIT_FOLDER = ["config", "config.worktree", "commondir", "hooks", "info", "remotes", "branches"];
const IN_WORKTREE_FOLDER = ["config.worktree", "commondir", "gitdir"];
/** Git's own limit. */
const MAX_INCLUDE_DEPTH = 10;

export function settingsInside(gitFolder: string, isWorktree: boolean): string[] {
  return (isWorktree ? IN_WORKTREE_FOLDER : IN_GIT_FOLDER).map((name) => join(gitFolder, name));
}

/** `git gc` rewrites `info/refs`, by way of a draft. It lies among the settings, but only lists the refs for a web server. */
export function isRefList(path: string): boolean {
  return /\/\.git\/(modules\/.+\/)?info\/refs(_\w{6})?$/.test(withSlashes(path));
}

/** The config files that a repository's settings include, its folder for hooks and its linked hooks, where they lie elsewhere. */
export function settingsOutside(gitFolder: string, workTree: string, env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  const expand = (from: string, path: string): string =>
    resolve(
      from,
      path.replace(/^~(?=\/|$)/, () => home),
    );
  const found = new Set<string>();
  const visit = (file: string, depth: number): void => {
    const settings: Setting[] = parseGitConfig(readConfigText(file) ?? "") ?? [];
    for (const setting of settings) {
      const key = keyPattern(setting);
      if (!setting.value) continue;
      // Husky's hooks in `.husky/_` only run the scripts in the folder above.
      if (key === "core.hookspath") found.add(expand(workTree, setting.value).replace(/(?<=[\\/]\.husky)[\\/]_$/, ""));
      if (key !== "include.path" && key !== "includeif.*.path") continue;
      const included = expand(dirname(file), setting.value);
      if (found.has(included)) continue;
      found.add(included);
      if (depth < MAX_INCLUDE_DEPTH) visit(included, depth + 1);
    }
  };
  const userFiles = [
    // Git before 2.32 ignores the variable, so both files count.
    ...(env.GIT_CONFIG_GLOBAL ? [env.GIT_CONFIG_GLOBAL] : []),
    join(home, ".gitconfig"),
    join(env.XDG_CONFIG_HOME ?? join(home, ".config"), "git/config"),
  ];
  for (const file of [...userFiles, join(gitFolder, "config")]) visit(file, 0);
  const hookFolders = [join(gitFolder, "hooks"), ...found].filter((path) => statsOf(realPath(path))?.isDirectory());
  for (const folder of hookFolders) {
    for (const hook of entriesOf(folder)) if (hook.isSymbolicLink()) found.add(realPath(join(folder, hook.name)));
  }
  // `/dev/null` and the project itself are ways to have no hooks, or to keep them among the sources.
  const paths = [...found].filter((path) => path !== workTree && path !== "/dev/null");
  return [...new Set(paths.flatMap((path) => [path, realPath(path)]))];
}
