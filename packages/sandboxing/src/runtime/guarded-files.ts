// The library attaches a rule to the file that is at a path, so a file that later takes that place has no rule.
import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { IS_WINDOWS, realPath } from "@codex/host";
import { type Confinement, tryOr } from "@codex/protocol";

/** Empty for what is missing. A file's number on Windows needs all 64 bits, and is not given out again. */
function exactIdentity(path: string): string {
  const stats = tryOr(() => lstatSync(path, { bigint: true, throwIfNoEntry: false }), undefined);
  return stats ? `${stats.ino}:${IS_WINDOWS ? "" : stats.birthtimeNs}` : "";
}

/** The files that are at a confinement's hidden and protected paths at one moment. */
export class GuardedFiles {
  readonly #hidden: string[];
  readonly #identities: Map<string, string>;

  constructor({ hidden, protected: guarded }: Confinement) {
    // On Windows a new entry of the user's home folder is closed to commands even with no rule.
    const home = IS_WINDOWS ? realPath(homedir()) : null;
    this.#hidden = hidden.filter((path) => dirname(path) !== home);
    this.#identities = new Map([...this.#hidden, ...guarded].map((path) => [path, exactIdentity(path)]));
  }

  /** Differs once any of the files has come, gone or been replaced. */
  get key(): string {
    return [...this.#identities].join();
  }

  isReplaced(path: string): boolean {
    return !["", this.#identities.get(path)].includes(exactIdentity(path));
  }

  get hasUncoveredHidden(): boolean {
    return this.#hidden.some((path) => this.isReplaced(path));
  }
}
