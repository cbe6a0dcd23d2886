// A command may change a repository that it made. But the user's Git reads that repository too, even for a `git status`
// in the folder above. So hooks and settings that would start a program are removed from it.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isWithin, namesIn, realPath, statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import { isUnsearchable } from "../access.ts";
import { restore, type Revert } from "../revert/restore.ts";
import { atPath, type Quarantine } from "../revert/safe-writes.ts";
import { signatureOf } from "../revert/snapshot.ts";
import { formatGitConfig, keyOf, keyPattern, parseGitConfig, type Setting } from "./config-file.ts";
import { readConfigText } from "./locate.ts";

const HARMLESS = new RegExp(
  `^(${[
    String.raw`core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)`,
    String.raw`core\.(autocrlf|eol|safecrlf|quotepath|sparsecheckout|sparsecheckoutcone)`,
    String.raw`remote\.\*\.(url|pushurl|gh-resolved|prune|fetch|promisor|partialclonefilter|tagopt|mirror)`,
    String.raw`branch\.\*\.(remote|pushremote|merge|rebase|description)`,
    String.raw`submodule\.active`,
    String.raw`(extensions|advice|color|index)\.[a-z0-9]+`,
    String.raw`user\.(name|email)|init\.defaultbranch|(commit|tag)\.gpgsign|pull\.(rebase|ff)|push\.(default|autosetupremote)|fetch\.prune|gc\.auto`,
    String.raw`lfs\.repositoryformatversion`,
  ].join("|")})$`,
);
/** A remote helper, or an option in an address's place. */
const STARTS_PROGRAM = /^-|^[\w+.-]+::/;

const isTracking = (setting: Setting): boolean =>
  /^branch\.\*\.(remote|pushremote|merge|rebase|description|vscode-merge-base|github-pr-[a-z-]+)$/.test(
    keyPattern(setting),
  ) &&
  (!setting.name.endsWith("remote") || /^(\w[\w.-]*|\.)$/.test(setting.value ?? ""));

/** What `git submodule init` writes. An `update` that begins with `!` is a command. */
export function isSubmoduleSetUp(setting: Setting): boolean {
  const [key, value] = [keyPattern(setting), setting.value ?? ""];
  if (key === "submodule.*.update") return ["checkout", "merge", "rebase", "none"].includes(value);
  return ["submodule.*.url", "submodule.*.active"].includes(key) && !STARTS_PROGRAM.test(value);
}

const isHarmless = (setting: Setting): boolean =>
  isSubmoduleSetUp(setting) || (HARMLESS.test(keyPattern(setting)) && !STARTS_PROGRAM.test(setting.value ?? ""));

/** Whether a change to a Git config may stay, whoever made it. */
export type ChangeFilter = (before: Setting[], after: Setting[]) => boolean;

/**
 * For a config that commands can write. The user's own `git push -u` may well happen while one runs, and a command may
 * set up a submodule.
 */
export const onlyTrackingAndSubmodules: ChangeFilter = (before, after) => {
  const keys = new Set(before.map(keyOf));
  const isFixed = (setting: Setting): boolean =>
    !isTracking(setting) && (keys.has(keyOf(setting)) || !isSubmoduleSetUp(setting));
  return JSON.stringify(before.filter(isFixed)) === JSON.stringify(after.filter(isFixed));
};

/**
 * For a config with a read-only mount on it, which only the user can replace. A running command could still write to
 * Git's draft of the new file, or to the new file before it has a mount.
 */
export const nothingHarmful: ChangeFilter = (before, after) => {
  const known = new Set(before.map((setting) => JSON.stringify(setting)));
  return after.every((setting) => isHarmless(setting) || isTracking(setting) || known.has(JSON.stringify(setting)));
};

export class RepositorySanitizer {
  /** The hooks and settings that were there while no command ran, and so are the user's. */
  readonly #accepted: Set<string>;

  constructor(accepted: string[] = []) {
    this.#accepted = new Set(accepted);
  }

  get accepted(): string[] {
    return [...this.#accepted];
  }

  accept(gitFolder: string): void {
    for (const hook of hooksIn(gitFolder)) this.#accepted.add(fileId(hook));
    for (const file of configsIn(gitFolder)) {
      // An unchanged file stays, even one that cannot be parsed.
      this.#accepted.add(fileId(file));
      for (const setting of settingsIn(file) ?? []) this.#accepted.add(settingId(file, setting));
    }
  }

  /** Removes the hooks and settings that are neither accepted nor harmless. A working tree may lie only in `roots`. */
  sanitize(gitFolder: string, roots: string[], quarantine: Quarantine): Revert[] {
    // A command can hide a hook by making its folder unreadable. Restoring a name that does not exist makes the folders
    // above it readable again.
    for (const name of ["config", "hooks/any"].map((each) => join(gitFolder, each)).filter(isUnsearchable)) {
      restore(`${name}.any`, null, quarantine);
    }
    const isNew = (path: string): boolean => !this.#accepted.has(fileId(path));
    const hooks = hooksIn(gitFolder).filter(isNew);
    const mayStay = (setting: Setting): boolean =>
      keyPattern(setting) === "core.worktree"
        ? roots.some((root) => isWithin(root, realPath(resolve(gitFolder, setting.value ?? ""))))
        : isHarmless(setting);
    return [
      ...hooks.flatMap((hook) => restore(hook, null, quarantine)),
      ...configsIn(gitFolder)
        .filter(isNew)
        .flatMap((file) =>
          keepSettings(file, (setting) => mayStay(setting) || this.#accepted.has(settingId(file, setting)), quarantine),
        ),
    ];
  }
}

const settingId = (file: string, setting: Setting): string => JSON.stringify([file, setting]);
const configsIn = (gitFolder: string): string[] => ["config", "config.worktree"].map((name) => join(gitFolder, name));

function fileId(path: string): string {
  const stats = statsOf(path);
  return `${path}:${stats ? signatureOf(stats) : ""}`;
}

/** Anything but a folder that can be listed counts as one hook. */
function hooksIn(gitFolder: string): string[] {
  const folder = join(gitFolder, "hooks");
  const stats = statsOf(folder);
  if (!stats) return [];
  if (!stats.isDirectory() || (stats.mode & 0o400) === 0) return [folder];
  // Git knows no hook with a dot in its name, as its samples have.
  return namesIn(folder).flatMap((name) => (name.includes(".") ? [] : [join(folder, name)]));
}

/** Null for a link, whose target could change later, and for what cannot be read. */
function settingsIn(file: string): Setting[] | null {
  const stats = statsOf(file);
  if (!stats || stats.isDirectory()) return [];
  const text = stats.isFile() ? readConfigText(file) : null;
  return text === null ? null : parseGitConfig(text);
}

function keepSettings(file: string, keeps: (setting: Setting) => boolean, quarantine: Quarantine): Revert[] {
  const settings = settingsIn(file);
  if (settings?.every(keeps)) return [];
  return [rewrite(file, formatGitConfig(settings?.filter(keeps) ?? []), quarantine)];
}

/** Moves the file into quarantine, and writes `text` in its place. */
export function rewrite(path: string, text: string, quarantine: Quarantine): Revert {
  try {
    return atPath(path, quarantine, (route) => {
      const kept = quarantine.move(path, route);
      writeFileSync(route, text, { flag: "wx" });
      return { path, kept };
    });
  } catch (error) {
    return { path, failure: errorMessage(error) };
  }
}
