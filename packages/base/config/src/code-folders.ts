// A program that runs outside the sandbox may load any package that is installed in the project, or build any of its source.
// So such a folder is held as one, and the user agrees to the list of what commands changed there.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isWithin, namesIn, realPath, replaceFile, statsOf, withAncestors } from "@codex/host";
import { tryOr } from "@codex/protocol";
import { copyOf, digestOf } from "./agreements.ts";
import { isDuring, writePeriods } from "./write-periods.ts";

const PACKAGE_FOLDERS = ["node_modules", ".venv", "venv"];
/** Tools write these as they run, and no code is loaded from them. Python is told to keep its own elsewhere. */
const CACHES = new Set(["__pycache__", ".cache", ".vite", ".vite-temp", ".git"]);

/** The folders of packages that code in `files` would find. */
export function packageFolders(files: string[], root: string): string[] {
  const folders = new Set(files.flatMap((file) => withAncestors(dirname(file))).filter((each) => isWithin(root, each)));
  const outer = [...folders].filter(
    (folder) =>
      !relative(root, folder)
        .split("/")
        .some((name) => PACKAGE_FOLDERS.includes(name)),
  );
  return outer
    .flatMap((folder) => PACKAGE_FOLDERS.map((name) => join(folder, name)))
    .filter((path) => existsSync(path));
}

/** A line for each file in `folder` that changed while commands could write it. */
export function folderChanges(codexHome: string, folder: string): string {
  const periods = writePeriods(codexHome, realPath(folder));
  const lines: string[] = [];
  const pending = periods.length > 0 ? [realPath(folder)] : [];
  for (const parent of pending) {
    for (const name of namesIn(parent)) {
      const path = join(parent, name);
      const stats = CACHES.has(name) ? undefined : statsOf(path);
      if (stats?.isDirectory()) pending.push(path);
      // A folder that was moved into place keeps the times of its files.
      const counts = stats && (!stats.isDirectory() || stats.ctimeMs > stats.mtimeMs);
      if (counts && isDuring(periods, stats.ctimeMs)) lines.push(`${relative(folder, path)} ${stats.ctimeMs}\n`);
    }
  }
  return lines.sort().join("");
}

function recordOf(codexHome: string, folder: string): string {
  return `${copyOf(codexHome, realPath(folder))}.packages`;
}

export function isFolderHeld(codexHome: string, folder: string): boolean {
  const changes = folderChanges(codexHome, folder);
  const agreed = tryOr(() => readFileSync(recordOf(codexHome, folder), "utf8"), null);
  return changes !== "" && agreed !== digestOf(Buffer.from(changes));
}

/** `digest` is that of the folder's `folderChanges`. */
export function agreeToFolder(codexHome: string, folder: string, digest: string): void {
  replaceFile(recordOf(codexHome, folder), digest);
}
