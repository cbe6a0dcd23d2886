// Files that `.codexignore`, a profile, another agent's rule or an administrator hides from every tool.
import { dirname, join, relative } from "node:path";
import { findProject, ignoreFiles, readOptionalText, type SettingsFile } from "@codex/config";
import { coveredLength, entriesOf, guardedPath, isWithin, realPath, withSlashes } from "@codex/host";
import { UserError } from "@codex/protocol";
import { PathPatterns } from "./path-patterns.ts";
import { isGlob } from "./profiles.ts";

/** Each needs a mount or a rule of its own in the sandbox. */
const MAX_PATHS = 1000;

function* matchesOf(patterns: PathPatterns, below = ""): Generator<string> {
  for (const entry of entriesOf(join(patterns.folder, below))) {
    const name = below + entry.name;
    const isMatch = patterns.coversEntry(name, entry.isDirectory());
    if (isMatch) yield realPath(join(patterns.folder, name));
    else if (entry.isDirectory() && entry.name !== ".git") yield* matchesOf(patterns, `${name}/`);
  }
}

/** While a change to the file waits for agreement, both versions hide. */
function versionsOf({ path, source, isHeld }: SettingsFile): (string | null)[] {
  return [readOptionalText(path), isHeld && source !== null ? readOptionalText(source) : null];
}

export class HiddenFiles {
  /** Real paths. A sandbox knows no patterns, so these are the matches that existed when each was added. */
  readonly paths: string[] = [];
  readonly #tests: ((path: string) => boolean)[] = [];

  /** Takes an absolute path, which may hold a glob. */
  add(path: string): void {
    const parts = withSlashes(path).split("/");
    const start = parts.findIndex(isGlob);
    if (start < 0) this.paths.push(realPath(path));
    else this.#addPatterns(`${parts.slice(0, start).join("/")}/`, `/${parts.slice(start).join("/")}`, path);
  }

  /** Returns the file's path, if it exists. */
  addIgnoreFile(file: SettingsFile): string | null {
    const versions = versionsOf(file);
    for (const text of versions) if (text !== null) this.#addPatterns(dirname(file.path), text, file.path);
    return versions[0] === null ? null : file.path;
  }

  /** In a worktree, the main checkout's `.codexignore` files hold for both checkouts. Git brings only committed ones. */
  addMainCheckout(codexHome: string, cwd: string): void {
    const { root, trustRoot: main } = findProject(cwd);
    if (main === root) return;
    for (const file of ignoreFiles(codexHome, join(main, relative(root, realPath(cwd))))) {
      const folder = dirname(file.path);
      if (!isWithin(main, folder)) continue;
      for (const text of versionsOf(file).filter((each) => each !== null)) {
        this.#addPatterns(join(root, relative(main, folder)), text, file.path);
        this.#addPatterns(folder, text, file.path, root);
      }
    }
  }

  /** `paths` are the real paths that pass `test` now. */
  addMatches(paths: string[], test: (path: string) => boolean): void {
    this.paths.push(...paths.filter((path) => !this.paths.includes(path)));
    this.#tests.push(test);
  }

  /** Takes a real path, which need not exist. */
  has(given: string): boolean {
    const path = guardedPath(given);
    return coveredLength(this.paths, path) > 0 || this.#tests.some((test) => test(path));
  }

  /** The patterns do not reach into `spared`, such as a worktree that lies in an ignored folder of its main checkout. */
  #addPatterns(folder: string, text: string, source: string, spared?: string): void {
    const patterns = new PathPatterns(realPath(folder), text);
    const overlaps = (path: string): boolean =>
      spared !== undefined && (isWithin(spared, path) || isWithin(path, spared));
    this.#tests.push((path) => patterns.covers(path) && !overlaps(path));
    for (const path of matchesOf(patterns)) {
      if (overlaps(path) || this.paths.includes(path)) continue;
      if (this.paths.push(path) <= MAX_PATHS) continue;
      throw new UserError(
        `${source} hides more than ${MAX_PATHS} separate files and folders. Name the folders that hold them.`,
      );
    }
  }
}
