// Git's settings inside a sandbox. They apply only to the guarded repositories, so a test's own are as they would be outside.
import { pathToFileURL } from "node:url";
import { settingOf, formatGitConfig } from "./config-file.ts";

type KeyValue = [key: string, value: string];

const SETTINGS: KeyValue[] = [
  // Both would try to remove objects, in the background.
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  // Otherwise switching to a remote's branch fails, since it cannot record its upstream.
  ["branch.autoSetupMerge", "false"],
];

export function insideSettings(more: KeyValue[]): string {
  return formatGitConfig([...SETTINGS, ...more].map(([key, value]) => settingOf(key, value)));
}

/** Makes Git read `file` in those repositories and their worktrees. */
export function includeSettings(file: string, gitFolders: string[]): KeyValue[] {
  return gitFolders
    .filter(fitsKey)
    .map((folder) => folder.replaceAll(/[\\*?[\]]/g, String.raw`\$&`))
    .flatMap((folder) => [folder, `${folder}/`])
    .map((pattern) => [`includeIf.gitdir:${pattern}.path`, file]);
}

/**
 * A clone from a path copies the source's objects folder, and a copy of a staging folder is of no use outside the
 * sandbox. These make Git fetch from the paths in `folders` instead, as it does from a `file://` address.
 */
export function cloneSettings(folders: string[]): KeyValue[] {
  return [...new Set(folders)].filter(fitsKey).map((folder) => [`url.${pathToFileURL(folder).href}.insteadOf`, folder]);
}

/** The variables that give Git these settings, after those that `env` gives it. */
export function settingVariables(settings: KeyValue[], env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (settings.length === 0) return {};
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const variables = settings.flatMap(([key, value], index): KeyValue[] => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + settings.length) };
}

const fitsKey = (folder: string): boolean => !folder.includes("\n");
