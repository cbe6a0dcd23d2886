import { join, relative } from "node:path";
import { coveredLength, foldSpelling, hasOtherSpellings, isAscii, isFolder, isWithin, withSlashes } from "@codex/host";
import { lazy } from "@codex/protocol";
import { IgnoreRules } from "@codex/tools";

/** Patterns as in `.gitignore`, for the paths below a folder. */
export class PathPatterns {
  readonly folder: string;
  readonly #rules: IgnoreRules;
  readonly #foldedRules: () => IgnoreRules;
  readonly #isAscii: boolean;

  constructor(folder: string, text: string) {
    this.folder = folder;
    this.#rules = new IgnoreRules(text);
    this.#foldedRules = lazy(() => new IgnoreRules(foldSpelling(text)));
    this.#isAscii = isAscii(text);
  }

  /** For a rule that allows. Takes a real path, which need not exist. */
  matches(path: string): boolean {
    if (path === this.folder || !isWithin(this.folder, path)) return false;
    return ignores(this.#rules, withSlashes(relative(this.folder, path)), path);
  }

  /** For a rule that restricts: like `matches`, in any spelling that the volume takes for the same path. */
  covers(path: string): boolean {
    const start = coveredLength([this.folder], path);
    if (start === 0 || start === path.length) return false;
    const name = withSlashes(path.slice(start)).replace(/^\//, "");
    return this.#inAnySpelling(name, (rules, spelling) => ignores(rules, spelling, path));
  }

  /** `covers` for a walk, which has already judged the folders above. `name` is relative, with forward slashes. */
  coversEntry(name: string, isEntryFolder: boolean): boolean {
    return this.#inAnySpelling(name, (rules, spelling) => rules.ignoresEntry(spelling, isEntryFolder));
  }

  #inAnySpelling(name: string, test: (rules: IgnoreRules, spelling: string) => boolean): boolean {
    if (test(this.#rules, name)) return true;
    // The rules themselves ignore letter case.
    if (this.#isAscii && isAscii(name)) return false;
    return test(this.#foldedRules(), foldSpelling(name)) && hasOtherSpellings(join(this.folder, name));
  }
}

function ignores(rules: IgnoreRules, name: string, path: string): boolean {
  return rules.ignores(name, false) || (rules.ignores(name, true) && isFolder(path));
}
