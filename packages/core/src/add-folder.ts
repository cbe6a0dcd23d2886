import { refusePlantedLink } from "@codex/config";
import { realPath, resolvePath } from "@codex/host";
import { UserError } from "@codex/protocol";
import { withPreset } from "./policy/presets.ts";
import { checkFolder } from "./settings.ts";
import type { CodexThread } from "./thread.ts";

/** Makes a folder writable for a thread, as `--add-dir` does, and returns its real path. */
export function addWritableFolder(thread: CodexThread, given: string, codexHome: string): string {
  const { setup, settings } = thread;
  const named = checkFolder(resolvePath(settings.cwd, given));
  if (settings.sandbox.type === "readOnly")
    throw new UserError("A read-only thread cannot write in any folder. Choose Workspace in /permissions first.");
  if (settings.sandbox.type !== "workspaceWrite")
    throw new UserError("codex does not sandbox this thread, so there is no need to add a folder.");
  refusePlantedLink(named, codexHome);
  const path = realPath(named);
  const addDirs = [...new Set([...(settings.addDirs ?? []), path])];
  // A change of the sandbox drops what the user has granted. This one only widens it.
  const [hosts, paths] = [[...setup.grants.hosts], setup.grants.paths];
  thread.reconfigure({ ...setup, settings: withPreset(settings, { addDirs }, setup.loaded) });
  for (const host of hosts) setup.grants.hosts.add(host);
  setup.grants.addPaths(paths);
  return path;
}
