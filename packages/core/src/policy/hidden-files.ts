// Files that `.codexignore`, a profile, another agent's rule or an administrator hides from every tool.
import { dirname, join, relative } from "node:path";
import { findProject, ignoreFiles, readOptionalText, type SettingsFile } from "@codex/config";
import { coveredLength, guardedPath, isWithin, realPath, withSlashes } from "@codex/host";
import { UserError } from "@codex/protocol";
import { PathPatterns } from "./path-patterns.ts";
import { PatternSearch } from "./pattern-search.ts";
import { isGlob } from "./profiles.ts";

/** Each needs a mount or a rule of its own in the sandbox. */
const MAX_PATHS = 1000;

interface Search {
  /** Gives real paths. */
  run: () => string[];
  /** Where the patterns were written. */
  source: string;
}

/** While a change to the file waits for agreement, both versions hide. */
function versionsOf({ path, source, isHeld }: SettingsFile): (string | null)[] {
  return [readOptionalText(path), isHeld && source !== null ? readOptionalText(source) : null];
}

export class HiddenFiles {
  /** Real paths. A sandbox knows no patterns, so these are the matches that have been found so far. */
  readonly paths: string[] = [];
  readonly #tests: ((path: string) => boolean)[] = [];
  readonly #searches: Search[] = [];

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

  /** `find` lists the real paths that pass `test` at the time. */
  addMatches(find: Search["run"] | undefined, test: (path: string) => boolean): void {
    if (find) this.#addSearch(find, "A Read rule in Claude Code's settings");
    this.#tests.push(test);
  }

  /** Hides all that `other` does. A new search of this one is also one of `other`. */
  include(other: HiddenFiles): void {
    this.paths.push(...other.paths);
    this.#tests.push(...other.#tests);
    for (const search of other.#searches) {
      const run = (): string[] => {
        other.#take(search);
        return other.paths;
      };
      this.#searches.push({ ...search, run });
    }
  }

  /** Adds the matches that have appeared since the last search. */
  searchAgain(): void {
    for (const search of this.#searches) this.#take(search);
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
    const search = new PatternSearch(patterns.folder, text.split("\n"));
    this.#addSearch(
      () =>
        search
          .runWhole()
          .map(realPath)
          .filter((path) => !overlaps(path)),
      source,
    );
  }

  #addSearch(run: Search["run"], source: string): void {
    this.#searches.push({ run, source });
    this.#take({ run, source });
  }

  #take({ run, source }: Search): void {
    const known = new Set(this.paths);
    const added = [...new Set(run())].filter((path) => !known.has(path));
    if (added.length > 0 && known.size + added.length > MAX_PATHS) {
      throw new UserError(
        `${source} hides more than ${MAX_PATHS} separate files and folders. Name the folders that hold them.`,
      );
    }
    this.paths.push(...added);
  }
}
