// `git submodule init` records each submodule in a config that is read-only. So the wrapper has Git write to a file
// beside it, and the agent copies from there. Any command can write that file, so only a new submodule's own settings count.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Revert } from "../revert/restore.ts";
import { editUnderLock, formatGitConfig, keyOf, parseGitConfig, type Setting } from "./config-file.ts";
import { readConfigText } from "./locate.ts";
import { isSubmoduleSetUp } from "./sanitizer.ts";

const PENDING_FILE = "codex-submodules";

/** A setting that is there already keeps its value. */
export function withSubmodules(text: string, wanted: Setting[]): string {
  const present = parseGitConfig(text);
  const keys = new Set(present?.map(keyOf));
  const added = wanted.filter((setting) => isSubmoduleSetUp(setting) && !keys.has(keyOf(setting)));
  if (!present || added.length === 0) return text;
  const edited = `${text.replace(/(?<!\n|^)$/, "\n")}${formatGitConfig(added)}`;
  // A last line that ends in a backslash would swallow the first new one.
  return JSON.stringify(parseGitConfig(edited)) === JSON.stringify([...present, ...added]) ? edited : text;
}

/** Gives only failures. */
export function applySubmoduleSettings(gitFolder: string): Revert[] {
  const [pending, config] = [join(gitFolder, PENDING_FILE), join(gitFolder, "config")];
  if (!statsOf(pending)?.isFile()) return [];
  try {
    editUnderLock(config, (text) => withSubmodules(text, parseGitConfig(readConfigText(pending) ?? "") ?? []));
    rmSync(pending);
    return [];
  } catch (error) {
    return [{ path: config, failure: errorMessage(error) }];
  }
}
