import { readFileSync } from "node:fs";
import { decodeText } from "@codex/protocol";
import ignore, { type Ignore } from "ignore";

/** Too big to copy, and left out even where no ignore file says so. */
const ALWAYS = ["node_modules/", "__pycache__/", ".venv/"];

/** The ignore files that hold in one folder. Each is read only if a name has to be judged. */
export class IgnoreRules {
  readonly #outer: IgnoreRules | null;
  readonly #file: string;
  readonly #prefix: string;
  #matcher: Ignore | undefined;

  /** `prefix` leads from the project's root to the folder that `file` speaks for. */
  constructor(outer: IgnoreRules | null, file: string, prefix: string) {
    this.#outer = outer;
    this.#file = file;
    this.#prefix = prefix;
  }

  /** `path` starts at the root, and ends in `/` for a folder. The nearest file that has an opinion decides. */
  ignores(path: string): boolean {
    this.#matcher ??= ignore({ ignoreCase: false, allowRelativePaths: true })
      .add(this.#outer ? [] : ALWAYS)
      .add(this.#read());
    const { ignored, unignored } = this.#matcher.test(path.slice(this.#prefix.length));
    return ignored || (!unignored && (this.#outer?.ignores(path) ?? false));
  }

  #read(): string {
    try {
      return decodeText(readFileSync(this.#file));
    } catch {
      return "";
    }
  }
}
