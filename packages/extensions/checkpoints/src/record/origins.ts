// Tells what a turn made from what it found. What it made need not be kept.
import { ABSENT, type Change, type ContentId, contentOf, type FileState, isLargeId } from "../file-state.ts";

/** The file system's clock lags ours by up to a tick. */
const CLOCK_LAG_MS = 20;

export class Origins {
  /** The inodes of the files that paused writes moved within the project. */
  readonly movedInodes = new Set<number>();
  /** The folders to which paused writes moved files that no scan covers. They are new, but what they hold is not. */
  readonly movedTo = new Set<string>();
  readonly #startedAt = Date.now();
  /** The state in which the turn first found each path. */
  readonly #found = new Map<string, FileState>();
  readonly #isOwnContent = new Map<ContentId, boolean>();

  note(changes: Change[]): void {
    for (const { path, before } of changes) {
      if (!this.#found.has(path)) this.#found.set(path, before);
      const id = contentOf(before);
      if (isLargeId(id) && !this.#isOwnContent.has(id)) this.#isOwnContent.set(id, false);
    }
    for (const { after, bornAt } of changes) {
      const id = contentOf(after);
      if (isLargeId(id) && !this.#isOwnContent.has(id)) this.#isOwnContent.set(id, !this.isOlderThanTurn(bornAt));
    }
  }

  /** A hard link that the turn then makes to it is not new content. */
  noteFound(id: ContentId): void {
    this.#isOwnContent.set(id, false);
  }

  madePath(path: string): boolean {
    return this.#found.get(path) === ABSENT && !this.movedTo.has(path);
  }

  /** For a large content. One that the turn has not seen yet is neither made nor found. */
  made(id: ContentId): boolean {
    return this.#isOwnContent.get(id) === true;
  }

  found(id: ContentId): boolean {
    return this.#isOwnContent.get(id) === false;
  }

  /** Some file systems give no time of birth. */
  isOlderThanTurn(bornAt = 0): boolean {
    return bornAt > 0 && bornAt < this.#startedAt - CLOCK_LAG_MS;
  }
}
