// Folders that someone else wrote: skills, plugins and marketplaces.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { realPath } from "@codex/host";
import { UserError, writeFailure } from "@codex/protocol";

const MAX_FILES = 20_000;
const MAX_MB = 200;

/** Judged by real paths. */
export function isInside(root: string, path: string): boolean {
  const realRoot = realPath(root);
  return relative(realRoot, realPath(resolve(realRoot, path))).split(sep)[0] !== "..";
}

/** A path that a file in `root` names. Throws a `UserError` if it leads outside, by `..` or by a link. */
export function pathInside(root: string, path: string): string {
  if (!isInside(root, path)) throw new UserError(`The path ${path} leads outside ${root}. Name one inside it.`);
  return realPath(resolve(realPath(root), path));
}

/** The files to copy, from `root`. The limits also end a walk along links that form a circle. */
function bundleFiles(root: string): string[] {
  const files: string[] = [];
  const queue = [""];
  let bytes = 0;
  for (const path of queue) {
    const real = pathInside(root, path);
    const stats = statSync(real, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of readdirSync(real)) if (name !== ".git") queue.push(join(path, name));
    } else if (stats?.isFile()) {
      files.push(path);
      bytes += stats.size;
    }
    if (queue.length > MAX_FILES || bytes > MAX_MB * 1024 * 1024) {
      throw new UserError(`${root} holds more than ${MAX_FILES} files or ${MAX_MB} MB. Name a smaller folder.`);
    }
  }
  return files;
}

function swap(target: string, fresh: string, aside: string): void {
  const exists = existsSync(target);
  if (exists) renameSync(target, aside);
  try {
    renameSync(fresh, target);
  } catch (error) {
    if (exists) renameSync(aside, target);
    throw error;
  }
}

/** Copies a folder without `.git` and without links, in place of `target`. If it fails, `target` is as it was. */
export function installFolder(source: string, target: string): void {
  let staging: string | undefined;
  try {
    const files = bundleFiles(source);
    mkdirSync(dirname(target), { recursive: true });
    staging = mkdtempSync(join(dirname(target), ".staging-"));
    for (const file of files) {
      const copy = join(staging, "new", file);
      mkdirSync(dirname(copy), { recursive: true });
      copyFileSync(join(source, file), copy);
      chmodSync(copy, (statSync(copy).mode & 0o755) | 0o600);
    }
    mkdirSync(join(staging, "new"), { recursive: true });
    swap(target, join(staging, "new"), join(staging, "old"));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot copy ${source} to ${target}: ${writeFailure(error)}`);
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}
