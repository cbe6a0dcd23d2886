// Git cannot rewrite a config that is read-only. So wrapper.sh lists the branches that it renamed or deleted, and the
// agent moves or removes their settings. Any command can write that list, so it can ask for nothing else.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Revert } from "../revert/restore.ts";
import { editUnderLock, parseGitConfig, type Setting } from "./config-file.ts";
import { readConfigText } from "./locate.ts";

/** Each line has a branch's name and, unless it was deleted, a space and its new name. */
const CHANGES_FILE = "codex-branch-changes";
const CHANGE = /^([^\s\\\p{Cc}]+)(?: ([^\s\\\p{Cc}]+))?$/u;
const MAX_CHANGES = 1000;

const headerOf = (branch: string): string => `[branch "${branch.replaceAll('"', '\\"')}"]`;

/** Keeps comments and layout. The text stays as it is if the edit would change any other setting. */
export function withBranchChanged(text: string, branch: string, newName: string | undefined): string {
  const header = headerOf(branch);
  if (!text.includes(header)) return text;
  const edited = text
    .split(/^(?=[ \t]*\[)/m)
    .map((section) => {
      if (!section.trimStart().startsWith(header)) return section;
      return newName === undefined ? "" : section.replace(header, () => headerOf(newName));
    })
    .join("");
  const expected = parseGitConfig(text)?.flatMap((setting): Setting[] => {
    if (setting.section !== "branch" || setting.subsection !== branch) return [setting];
    return newName === undefined ? [] : [{ ...setting, subsection: newName }];
  });
  return isDeepStrictEqual(parseGitConfig(edited), expected) ? edited : text;
}

/** Gives only failures. */
export function applyBranchChanges(gitFolder: string): Revert[] {
  const [list, config] = [join(gitFolder, CHANGES_FILE), join(gitFolder, "config")];
  if (!statsOf(list)?.isFile()) return [];
  try {
    const lines = (readConfigText(list) ?? "").split("\n", MAX_CHANGES);
    editUnderLock(config, (text) =>
      lines.reduce((edited, line) => {
        const [, branch, newName] = CHANGE.exec(line) ?? [];
        return branch ? withBranchChanged(edited, branch, newName) : edited;
      }, text),
    );
    rmSync(list);
    return [];
  } catch (error) {
    return [{ path: config, failure: errorMessage(error) }];
  }
}
