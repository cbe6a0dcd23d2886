// Files that `.codexignore`, a profile, another agent's rule or an administrator hides from every tool.
import { dirname, join } from "node:path";
import { readOptionalText, type SettingsFile } from "@codex/config";
import { coveredLength, entriesOf, guardedPath, realPath, withSlashes } from "@codex/host";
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

export class HiddenFiles {
  /** Real paths. A sandbox knows no patterns, so these are the matches that existed when each was added. */
  readonly paths: string[] = [];
  readonly #patterns: PathPatterns[] = [];
  readonly #tests: ((path: string) => boolean)[] = [];

  /** Takes an absolute path, which may hold a glob. */
  add(path: string): void {
    const parts = withSlashes(path).split("/");
    const start = parts.findIndex(isGlob);
    if (start < 0) this.paths.push(realPath(path));
    else this.#addPatterns(`${parts.slice(0, start).join("/")}/`, `/${parts.slice(start).join("/")}`, path);
  }

  /** While a change to the file waits for agreement, both versions hide. Returns its path, if it exists. */
  addIgnoreFile({ path, source, isHeld }: SettingsFile): string | null {
    const text = readOptionalText(path);
    const earlier = isHeld && source !== null ? readOptionalText(source) : null;
    for (const each of [text, earlier]) if (each !== null) this.#addPatterns(dirname(path), each, path);
    return text === null ? null : path;
  }

  /** `paths` are the real paths that pass `test` now. */
  addMatches(paths: string[], test: (path: string) => boolean): void {
    this.paths.push(...paths.filter((path) => !this.paths.includes(path)));
    this.#tests.push(test);
  }

  /** Takes a real path, which need not exist. */
  has(given: string): boolean {
    const path = guardedPath(given);
    return (
      coveredLength(this.paths, path) > 0 ||
      this.#patterns.some((patterns) => patterns.covers(path)) ||
      this.#tests.some((test) => test(path))
    );
  }

  #addPatterns(folder: string, text: string, source: string): void {
    const patterns = new PathPatterns(realPath(folder), text);
    this.#patterns.push(patterns);
    for (const path of matchesOf(patterns)) {
      if (this.paths.push(path) <= MAX_PATHS) continue;
      throw new UserError(
        `${source} hides more than ${MAX_PATHS} separate files and folders. Name the folders that hold them.`,
      );
    }
  }
}
