// Git's settings inside a sandbox. They apply only to the guarded repositories, so a test's own are as they would be outside.
import { settingOf, formatGitConfig } from "./config-file.ts";

const SETTINGS: [key: string, value: string][] = [
  // Both would try to remove objects, in the background.
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  // Otherwise switching to a remote's branch fails, since it cannot record its upstream.
  ["branch.autoSetupMerge", "false"],
];

export function insideSettings(more: [key: string, value: string][]): string {
  return formatGitConfig([...SETTINGS, ...more].map(([key, value]) => settingOf(key, value)));
}

/** The variables that make Git read `file` in those repositories and their worktrees. They add to those in `env`. */
export function includeVariables(file: string, gitFolders: string[], env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const patterns = gitFolders
    .filter((folder) => !folder.includes("\n"))
    .map((folder) => folder.replaceAll(/[\\*?[\]]/g, String.raw`\$&`))
    .flatMap((folder) => [folder, `${folder}/`]);
  if (patterns.length === 0) return {};
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const variables = patterns.flatMap((pattern, index): [string, string][] => [
    [`GIT_CONFIG_KEY_${first + index}`, `includeIf.gitdir:${pattern}.path`],
    [`GIT_CONFIG_VALUE_${first + index}`, file],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + patterns.length) };
}
