// A settings file or a script that a sandboxed command may have written counts only once the user has agreed to it.
//
// `agreed/` in the home folder mirrors their paths. For a script it holds a digest. For a settings file it holds the
// last agreed version, which stays in force until the user agrees again, so that an edit or a removal cannot drop a
// restriction.
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isFile, isWithin, namesIn, realPath, replaceFile, sha256Hex, statsOf } from "@codex/host";
import { adviceOn } from "@codex/protocol";
import { readOptionalFile } from "./files.ts";
import { cameThroughGit } from "./git-versions.ts";
import { findProject } from "./project.ts";
import { isDuring, writePeriods } from "./write-periods.ts";
import { mayBeWritten } from "./written-files.ts";

const MAX_NOTED_BYTES = 4 * 1024 * 1024;

export interface SettingsFile {
  path: string;
  /** Where to read the version that counts. Null if there is none. */
  source: string | null;
  /** True if what is at `path` now waits for the user's agreement. */
  isHeld: boolean;
}

export function copyOf(codexHome: string, path: string): string {
  return join(codexHome, "agreed", path);
}

export function digestOf(bytes: Buffer | null): string {
  return bytes ? sha256Hex(bytes) : "removed";
}

/** An empty file that says that the user once agreed to this version, so that a switch of branches does not ask again. */
function versionMark(codexHome: string, path: string, digest: string): string {
  return join(codexHome, "agreed", "versions", sha256Hex(`${realPath(path)}\0${digest}`));
}

/** For a file in a linked worktree, the same file in the project. A team's folder links to its project as `origin`. */
function originalOf(codexHome: string, path: string): string | null {
  const teams = join(realPath(codexHome), "teams");
  if (isWithin(teams, path)) {
    const [team = "", , ...inside] = relative(teams, path).split(sep);
    const origin = join(teams, team, "origin");
    return existsSync(origin) ? join(realPath(origin), ...inside) : null;
  }
  const { root, trustRoot } = findProject(dirname(path));
  return root === trustRoot ? null : join(trustRoot, relative(root, path));
}

/** `record` is where an agreed version would be noted. */
function isSuspect(codexHome: string, path: string, record: string): boolean {
  // We filled these from a commit or a folder that commands could write.
  const isCheckedOut = ["worktrees", "teams"].some((name) => isWithin(join(realPath(codexHome), name), realPath(path)));
  if (isCheckedOut || mayBeWritten(codexHome, path, { wasAgreed: existsSync(record) })) return true;
  return cameThroughGit(codexHome, path) && !existsSync(versionMark(codexHome, path, digestOf(readFileSync(path))));
}

/** A folder that is moved into place keeps the times of its files. */
function wasMovedIn(codexHome: string, path: string): boolean {
  const folder = /^.*\/\.(codex|claude)(?=\/(?!worktrees\/))/.exec(path)?.[0];
  return [dirname(path), folder ?? ""].some((each) => {
    const stats = folder && isWithin(folder, each) ? statsOf(each) : undefined;
    return stats && stats.ctimeMs > stats.mtimeMs && isDuring(writePeriods(codexHome, each), stats.ctimeMs);
  });
}

function keepCopy(copy: string, bytes: Buffer | string): boolean {
  try {
    replaceFile(copy, bytes);
    return true;
  } catch {
    return false; // With a home folder that cannot be written, the file still counts.
  }
}

/** A pipe or a device in place of a settings file must not pass for a file that is not there. */
function refuseSpecialFile(path: string): void {
  if (existsSync(path) && !existsSync(`${path}/.`)) readOptionalFile(path);
}

/** Which version of a project's settings file counts. The folder that holds its `.codex` is given as a real path. */
export function settingsFile(codexHome: string, path: string): SettingsFile {
  const copy = copyOf(codexHome, path);
  // Read before it is judged, so that a change in between is seen.
  const bytes = isFile(path) ? readOptionalFile(path) : null;
  const agreed = isFile(copy) ? readOptionalFile(copy) : null;
  if (!bytes) {
    const keptAt = agreed ? statSync(copy).mtimeMs : Infinity;
    if (agreed && writePeriods(codexHome, path).some(({ end }) => end > keptAt))
      return { path, source: copy, isHeld: true };
    refuseSpecialFile(path);
    if (agreed) rmSync(copy, { force: true });
    return { path, source: null, isHeld: false };
  }
  // While commands can write the file, it might change before the caller reads it.
  const source = writePeriods(codexHome, realPath(path)).some(({ end }) => end === Infinity) ? copy : path;
  if (agreed?.equals(bytes)) return { path, source, isHeld: false };

  if (isSuspect(codexHome, path, copy) || wasMovedIn(codexHome, path)) {
    const original = originalOf(codexHome, path);
    const inProject = original && settingsFile(codexHome, original).source;
    if (!inProject || !readOptionalFile(inProject)?.equals(bytes))
      return { path, source: agreed ? copy : inProject, isHeld: true };
  }
  return { path, source: keepCopy(copy, bytes) ? source : path, isHeld: false };
}

/** The files of a folder of settings, and those that it held when it was last used. */
export function settingsFolder(codexHome: string, folder: string): SettingsFile[] {
  const names = new Set([...namesIn(folder), ...namesIn(copyOf(codexHome, folder))]);
  return [...names].sort().map((name) => settingsFile(codexHome, join(folder, name)));
}

/** Makes `bytes` the version that counts. Null agrees to the file's removal. */
export function agreeToSettings(codexHome: string, path: string, bytes: Buffer | null): void {
  if (!bytes) return rmSync(copyOf(codexHome, path), { force: true });
  replaceFile(copyOf(codexHome, path), bytes);
  replaceFile(versionMark(codexHome, path, digestOf(bytes)), "");
}

function digestFile(codexHome: string, script: string): string {
  return `${copyOf(codexHome, realPath(script))}.sha256`;
}

/** True if a script, or any other file that chooses what a program runs, waits for the user's agreement. */
export function isScriptHeld(codexHome: string, path: string): boolean {
  const record = digestFile(codexHome, path);
  if (!isSuspect(codexHome, path, record)) return false;
  const original = originalOf(codexHome, realPath(path));
  const bytes = readFileSync(path);
  if (existsSync(record) && readFileSync(record, "utf8") === digestOf(bytes)) return false;
  return !(original && isFile(original) && readFileSync(original).equals(bytes) && !isScriptHeld(codexHome, original));
}

/** Notes a script as the user left it, so that it still counts after a turn has put it back, as `git stash` does. */
export function noteScript(codexHome: string, path: string): void {
  const record = digestFile(codexHome, path);
  const { ctimeMs, size } = statSync(path);
  if (size > MAX_NOTED_BYTES || (statsOf(record)?.mtimeMs ?? 0) > ctimeMs) return;
  const digest = digestOf(readFileSync(path));
  if (!isSuspect(codexHome, path, record)) keepCopy(record, digest);
}

export function agreeToScript(codexHome: string, path: string, digest = digestOf(readFileSync(path))): void {
  replaceFile(digestFile(codexHome, path), digest);
  replaceFile(versionMark(codexHome, path, digest), "");
}

export function heldMessage(path: string, consequence: string): string {
  return `${path} has changed while sandboxed commands could write it. ${consequence} ${adviceOn("agreement")}`;
}
