// Git's settings inside a sandbox. They apply only to the guarded repositories, so a test's own are as they would be outside.
import { pathToFileURL } from "node:url";
import type { GitSetting } from "@codex/git";
import { withSlashes } from "@codex/host";
import { settingOf, formatGitConfig } from "./config-file.ts";

const SETTINGS: GitSetting[] = [
  // Both would try to remove objects, in the background.
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  // Otherwise switching to a remote's branch fails, since it cannot record its upstream.
  ["branch.autoSetupMerge", "false"],
];

export function insideSettings(more: GitSetting[]): string {
  return formatGitConfig([...SETTINGS, ...more].map(([key, value]) => settingOf(key, value)));
}

/** Makes Git read `file` in those repositories and their worktrees. */
export function includeSettings(file: string, gitFolders: string[]): GitSetting[] {
  return gitFolders
    .filter(fitsKey)
    .map((folder) => withSlashes(folder).replaceAll(/[\\*?[\]]/g, String.raw`\$&`))
    .flatMap((folder) => [folder, `${folder}/`])
    .map((pattern) => [`includeIf.gitdir:${pattern}.path`, file]);
}

/**
 * A clone from a path copies the source's objects folder, and a copy of a staging folder is of no use outside the
 * sandbox. These make Git fetch from the paths in `folders` instead, as it does from a `file://` address.
 */
export function cloneSettings(folders: string[]): GitSetting[] {
  return [...new Set(folders)].filter(fitsKey).map((folder) => [`url.${pathToFileURL(folder).href}.insteadOf`, folder]);
}

const fitsKey = (folder: string): boolean => !folder.includes("\n");
