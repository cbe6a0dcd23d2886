// Which folders' settings count for a thread, and which versions of their files.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPath, statsOf, withAncestors } from "@codex/host";
import { copyOf, heldMessage, settingsFile, type SettingsFile, settingsFolder } from "./agreements.ts";
import { pathsIn } from "./files.ts";
import { claudeRolesIn, claudeSettingsIn, type OtherAgents, otherSettingsFiles } from "./other-agents/places.ts";
import { findProject, type Project, type Trust, trustOf } from "./project.ts";
import { repositoryMarks } from "./repository.ts";
import type { Config } from "./schema.ts";
import { isDuring, writePeriods } from "./write-periods.ts";

/** The part of a `LoadedConfig` that this file needs. */
interface Folders {
  trustedFolders: string[];
}

function isMadeByCommand(codexHome: string, path: string): boolean {
  const periods = writePeriods(codexHome, path);
  const stats = periods.length > 0 ? statsOf(path) : undefined;
  return stats !== undefined && isDuring(periods, stats.birthtimeMs || stats.ctimeMs);
}

/** A command may have made the `.git` in `root`, or turned one that was no repository into one. */
function isDotGitMade(codexHome: string, root: string): boolean {
  const isMade = (path: string): boolean => isMadeByCommand(codexHome, path);
  const marks = repositoryMarks(root);
  return isMade(join(root, ".git")) || (marks.length > 0 && marks.every(isMade));
}

/** True if a command may have made the repository that Git finds from `cwd`, which may be a bare one. */
export function isPlantedRepository(codexHome: string, cwd: string): boolean {
  const { root, folders } = findProject(cwd);
  return isDotGitMade(codexHome, root) || folders.some((folder) => isMadeByCommand(codexHome, join(folder, "HEAD")));
}

/**
 * The enclosing project, if a command may have made this project's `.git`. Making one must not let a folder escape the
 * settings above it.
 */
function enclosingProject(codexHome: string, { root, isRepository }: Project): Project | null {
  if (!isRepository || root === "/" || !isDotGitMade(codexHome, root)) return null;
  const outer = findProject(dirname(root));
  return outer.isRepository ? outer : null;
}

/** What the user has said of the project, and the folders whose `.codex` is read, from the top down. */
export function settleTrust(
  codexHome: string,
  project: Project,
  entries: Config["projects"],
): Folders & { trust: Trust } {
  const trust = trustOf(project, entries);
  const own = trust === "trusted" ? project.folders : [];
  // A worktree's trust is only inherited, and a command can make a worktree.
  const isNamed =
    trust !== null &&
    (project.trustRoot === project.root || trustOf({ ...project, trustRoot: project.root }, entries) !== null);
  const outer = isNamed ? null : enclosingProject(codexHome, project);
  if (!outer) return { trust, trustedFolders: own };
  const around = settleTrust(codexHome, outer, entries);
  if (around.trust === "untrusted") return around;
  return { trust, trustedFolders: [...around.trustedFolders, ...own] };
}

/** The `.codex` folders that are in `folders` or once were, except the user's own. */
export function dotCodexFolders(codexHome: string, folders: string[]): string[] {
  return folders
    .map((folder) => join(folder, ".codex"))
    .filter((folder) => existsSync(folder) || existsSync(copyOf(codexHome, folder)))
    .filter((folder) => realPath(folder) !== realPath(codexHome));
}

/** The file `name` of each `.codex` that is read. */
export function projectFiles(name: string, codexHome: string, { trustedFolders }: Folders): SettingsFile[] {
  return dotCodexFolders(codexHome, trustedFolders).map((folder) => settingsFile(codexHome, join(folder, name)));
}

function projectFilesIn(name: string, codexHome: string, { trustedFolders }: Folders): SettingsFile[] {
  return dotCodexFolders(codexHome, trustedFolders).flatMap((folder) => settingsFolder(codexHome, join(folder, name)));
}

/** What the folder `name` holds: first in the home folder, then in each `.codex` of a trusted project, from its root down. */
export function settingsFilesIn(name: string, codexHome: string, loaded: Folders): string[] {
  const own = join(codexHome, name);
  const inProject = projectFilesIn(name, codexHome, loaded).flatMap(({ source }) => source ?? []);
  return [...(existsSync(`${own}/.`) ? pathsIn(own) : []), ...inProject];
}

/** From the nearest `.git` of any kind down to `cwd`. A worktree that is mounted without its repository has such a top. */
function checkoutFolders(cwd: string): string[] {
  const upward = withAncestors(cwd);
  const top = upward.findIndex((folder) => existsSync(join(folder, ".git")));
  return upward.slice(0, Math.max(top, 0) + 1).reverse();
}

/** The folders whose files may restrict a thread, from the top down. That needs neither trust nor a working repository. */
export function restrictingFolders(codexHome: string, project: Project): string[] {
  const folders = project.isRepository ? [...project.folders] : checkoutFolders(project.root);
  for (let outer = enclosingProject(codexHome, project); outer; outer = enclosingProject(codexHome, outer))
    folders.unshift(...outer.folders);
  return folders;
}

/** The `.codexignore` files that hold in `cwd`. */
export function ignoreFiles(codexHome: string, cwd: string): SettingsFile[] {
  const folders = restrictingFolders(codexHome, findProject(cwd));
  return folders.map((folder) => settingsFile(codexHome, join(folder, ".codexignore")));
}

/**
 * Records the present version of a subfolder's settings, so that a change or a removal is held even though no thread has
 * read them yet. `path` is real, and is a `.codexignore`, a `.mcp.json`, a `.codex` or `.claude` folder or a file in one.
 * Any other is passed over.
 */
export function noteSettings(codexHome: string, path: string): void {
  const dotCodex = /^.*\/\.codex(?=\/|$)/.exec(path)?.[0];
  const besideClaude = /^(.*)\/\.claude(?=\/(?!worktrees\/)|$)/.exec(path)?.[1];
  try {
    if ([".codexignore", ".mcp.json"].includes(basename(path))) settingsFile(codexHome, path);
    else if (besideClaude) for (const note of [claudeSettingsIn, claudeRolesIn]) note(codexHome, besideClaude);
    else if (dotCodex) settingsIn(codexHome, { trustedFolders: [dirname(dotCodex)] });
  } catch {
    // The thread that needs a file which cannot be read says so.
  }
}

function settingsIn(codexHome: string, folders: Folders): SettingsFile[] {
  return [
    ...["config.toml", "hooks.json"].flatMap((name) => projectFiles(name, codexHome, folders)),
    ...["rules", "agents"].flatMap((name) => projectFilesIn(name, codexHome, folders)),
  ];
}

/** The settings files of `cwd` that wait for the user's agreement. */
export function heldSettings(
  codexHome: string,
  cwd: string,
  loaded: Folders & { otherAgents: OtherAgents | null },
): SettingsFile[] {
  return [
    ...(loaded.otherAgents ? otherSettingsFiles(loaded.otherAgents) : []),
    ...settingsIn(codexHome, loaded),
    ...ignoreFiles(codexHome, cwd).filter(({ source }) => source !== null),
  ].filter(({ isHeld }) => isHeld);
}

export function heldWarning({ path, source }: SettingsFile): string {
  return heldMessage(path, source === null ? "It is not read" : "Its earlier version holds");
}
