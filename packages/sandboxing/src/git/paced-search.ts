// Decides when a tree is searched. A command waits only for the nearer folders, and the rest is searched in the background.
import { clockMs } from "@codex/protocol";
import type { Period } from "./origin.ts";
import { TreeSearch } from "./tree-search.ts";

const NEAR_FOLDERS = 20_000;
/** A tree this small is searched before and after every command, however busy the machine is. */
const SMALL_TREE_FOLDERS = 300;
/** A larger tree is searched again only after this many times as long as the search took. */
const REST_FACTOR = 20;
/** How long the background search keeps the program from other work. */
const SLICE_MS = 8;

/**
 * How much to search while the caller waits. `ifDue` and `near` cover the nearer folders, `ifDue` only once the search
 * has rested.
 */
export type Effort = "none" | "ifDue" | "near" | "whole";

interface Pass {
  steps: Generator<void>;
  /** The periods that were over when it began. It sees all that commands did in them. */
  covers: Period[];
  startedAt: number;
  folderCount: number;
  tookMs: number;
}

export class PacedSearch {
  readonly tree: TreeSearch;
  /** The folders that the next pass skips. */
  closed: string[] = [];
  /** When commands could write the tree, back to the last whole pass that the caller has dealt with. */
  periods: Period[] = [];
  /** When that pass began. */
  searchedAt: number | null = null;
  #pass: Pass | null = null;
  #finished: Pass | null = null;
  #dueAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #waiting: (() => void)[] = [];

  constructor(root: string) {
    this.tree = new TreeSearch(root);
  }

  get isRunning(): boolean {
    return this.#pass !== null;
  }

  /** Whether a pass has ended since `forgetCovered`. */
  get hasFinished(): boolean {
    return this.#finished !== null;
  }

  run(effort: Effort): void {
    if (effort === "none" || (effort === "ifDue" && clockMs() < this.#dueAt)) return;
    // Starting over at each command would never get to the end of a very large tree.
    const goesOn = ({ folderCount, covers }: Pass): boolean =>
      effort === "ifDue" ? folderCount >= NEAR_FOLDERS : this.periods.every((period) => covers.includes(period));
    if (!this.#pass || !goesOn(this.#pass)) this.#begin();
    this.#advance((pass) => effort === "whole" || pass.folderCount < NEAR_FOLDERS);
  }

  /** Resolves at the end of the running pass, or else of one that begins after the rest and at least `delayMs`. */
  runInBackground(delayMs: number): Promise<void> {
    if (!this.#timer) this.#continueAfter(Math.max(this.#dueAt - clockMs(), delayMs));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Call once all that the search has found is dealt with. */
  forgetCovered(): void {
    const finished = this.#finished;
    if (!finished) return;
    this.periods = this.periods.filter((period) => !finished.covers.includes(period));
    this.searchedAt = finished.startedAt;
    this.#finished = null;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pass = null;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #begin(): void {
    const covers = this.periods.filter(({ to }) => to !== null);
    const steps = this.tree.pass(new Set(this.closed));
    this.#pass = { steps, covers, folderCount: 0, tookMs: 0, startedAt: Date.now() };
  }

  #advance(goesOn: (pass: Pass) => boolean): void {
    const pass = this.#pass;
    if (!pass) return;
    const startedAt = clockMs();
    let isDone = false;
    while (!isDone && goesOn(pass)) {
      isDone = pass.steps.next().done ?? false;
      pass.folderCount++;
    }
    pass.tookMs += clockMs() - startedAt;
    if (!isDone) return this.#continueAfter(0);
    this.#finished = pass;
    this.#dueAt = pass.folderCount <= SMALL_TREE_FOLDERS ? 0 : clockMs() + pass.tookMs * REST_FACTOR;
    this.stop();
  }

  #continueAfter(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#pass) this.#begin();
      const until = clockMs() + SLICE_MS;
      this.#advance(() => clockMs() < until);
    }, delayMs).unref();
  }
}
