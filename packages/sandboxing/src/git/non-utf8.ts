// A folder whose name is not UTF-8 has no path that a string can hold, so the sandbox cannot protect a repository in it.
// Git can use one all the same. So no command may write beside one of the user's, and one that a command makes is disabled.
// Paths here are in Latin-1, with one character for each byte.
import { lstatSync, readdirSync, renameSync } from "node:fs";
import { isUtf8 } from "node:buffer";
import { errorMessage, tryOr, UserError } from "@codex/protocol";
import type { Revert } from "../revert/restore.ts";
import { isBare } from "./bare.ts";
import { type Exposure, isAfterEnd } from "./origin.ts";

const PARTS = ["HEAD", "config", "config.worktree", "commondir", "hooks"];

const bytesOf = (path: string): Buffer => Buffer.from(path, "latin1");
const namesIn = (folder: string): string[] => tryOr(() => readdirSync(bytesOf(folder), "latin1"), []);
const isFolder = (path: string): boolean => tryOr(() => lstatSync(bytesOf(path)).isDirectory(), false);
const changedAt = (path: string): number | null => tryOr(() => lstatSync(bytesOf(path)).ctimeMs, null);
/** Without these, Git takes the path for no repository. */
const partsOf = (path: string): string[] =>
  (isFolder(path) ? PARTS.map((name) => `${path}/${name}`) : [path]).filter((each) => changedAt(each) !== null);

/** Adds to `found` the Git folders and `.git` files below the subfolders of `parent` that have such names. Yields after each folder. */
export function* searchNonUtf8(parent: string, found: string[]): Generator<void> {
  const start = Buffer.from(parent).toString("latin1");
  const paths = namesIn(start).flatMap((name) => (isUtf8(bytesOf(name)) ? [] : `${start}/${name}`));
  for (let path; (path = paths.pop()) !== undefined;) {
    if (isFolder(path)) {
      const names = namesIn(path);
      if (isBare((name) => names.includes(name))) found.push(path);
      for (const name of names) paths.push(`${path}/${name}`);
    } else if (path.endsWith("/.git")) {
      found.push(path);
    }
    yield;
  }
}

/** Renames what Git needs of each repository that was there before the commands ended. */
export function disableNonUtf8(found: string[], exposure: Exposure): Revert[] {
  return found
    .map(partsOf)
    .filter((parts) => !parts.every((part) => isAfterEnd(exposure, changedAt(part) ?? 0)))
    .flat()
    .map((file) => {
      const [path, suffix] = [bytesOf(file).toString(), `.rejected-${Date.now()}`];
      try {
        renameSync(bytesOf(file), bytesOf(file + suffix));
        return { path, kept: path + suffix };
      } catch (error) {
        return { path, failure: errorMessage(error) };
      }
    });
}

/** Throws if any of `found` is still a repository. */
export function refuseNonUtf8(found: string[]): void {
  const path = found.find((each) => partsOf(each).length > 0);
  if (path === undefined) return;
  throw new UserError(
    `The command did not run, since the sandbox cannot protect the repository ${bytesOf(path).toString()}. A folder in that path has a name that is not UTF-8. Ask the user to rename the folder, or to move it out of the project.`,
  );
}
