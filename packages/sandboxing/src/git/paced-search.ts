// Searches one tree in slices, so that the program goes on with other work, and knows whether commands have run since.
import { clockMs } from "@codex/protocol";
import type { Exposure } from "./origin.ts";
import { TreeSearch } from "./tree-search.ts";

/** A tree this small is searched in one slice, however busy the machine is. */
const SMALL_TREE_FOLDERS = 300;
/** Unless someone waits for it, a larger tree is searched again only after this many times as long as the search took. */
const REST_FACTOR = 20;
const SLICE_MS = 8;
/** The slice for a sandbox that is closing. */
const LAST_SLICE_MS = 250;

/** What a review searches at once: nothing, a small tree, the first slice of any tree, or a longer last slice. */
export type Effort = "none" | "ifSmall" | "begin" | "last";

interface Pass {
  steps: Generator<void>;
  /** The exposure that was over when it began. It sees all that commands did in that time. */
  covers: Exposure | null;
  startedAt: number;
  folderCount: number;
  tookMs: number;
}

export class PacedSearch {
  readonly tree: TreeSearch;
  /** The folders that the next pass skips. */
  closed: string[] = [];
  /** Null if no command has run since the last whole pass that the caller has dealt with. */
  exposure: Exposure | null = null;
  readonly #root: string;
  #pass: Pass | null = null;
  #finished: Pass | null = null;
  #dueAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #waiting: (() => void)[] = [];

  constructor(root: string) {
    this.#root = root;
    this.tree = new TreeSearch(root);
  }

  get isRunning(): boolean {
    return this.#pass !== null;
  }

  /** How long a whole pass takes at least, as far as is known. */
  get costMs(): number {
    return this.#isSmall ? 0 : Math.max(this.#pass?.tookMs ?? 0, this.#finished?.tookMs ?? 0);
  }

  /** Begins a new pass. Null if that is through at once, and otherwise resolves when it is. */
  runWhole(): Promise<void> | null {
    this.#begin();
    this.#advance(SLICE_MS);
    return this.#pass ? this.runInBackground(0) : null;
  }

  run(effort: Effort): void {
    if (!this.exposure || effort === "none" || (effort === "ifSmall" && !this.#isSmall)) return;
    if (this.#pass?.covers !== this.exposure) this.#begin();
    this.#advance(effort === "last" ? LAST_SLICE_MS : SLICE_MS);
  }

  /** Resolves at the end of the running pass, or else of one that begins after the rest and at least `delayMs`. */
  runInBackground(delayMs: number): Promise<void> {
    if (!this.#timer) this.#continueAfter(Math.max(this.#dueAt - clockMs(), delayMs));
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Call before a command starts, and after the whole pass that it has waited for. */
  expose(): void {
    const { from = this.#finished?.startedAt ?? 0, closed = this.closed } = this.exposure ?? {};
    this.exposure = { root: this.#root, from, to: null, closed: closed.filter((path) => this.closed.includes(path)) };
  }

  /** Call once all that the search has found is dealt with. */
  forgetCovered(): void {
    if (this.#finished?.covers === this.exposure) this.exposure = null;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#pass = null;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  get #isSmall(): boolean {
    return !this.#pass && (this.#finished?.folderCount ?? 0) <= SMALL_TREE_FOLDERS;
  }

  #begin(): void {
    const covers = this.exposure?.to ? this.exposure : null;
    const steps = this.tree.pass(new Set(this.closed), covers);
    this.#pass = { steps, covers, folderCount: 0, tookMs: 0, startedAt: Date.now() };
  }

  #advance(sliceMs: number): void {
    const pass = this.#pass;
    if (!pass) return;
    const startedAt = clockMs();
    let isDone = false;
    while (!isDone && (pass.folderCount < SMALL_TREE_FOLDERS || clockMs() - startedAt < sliceMs)) {
      isDone = pass.steps.next().done ?? false;
      pass.folderCount++;
    }
    pass.tookMs += clockMs() - startedAt;
    if (!isDone) return this.#continueAfter(0);
    this.#finished = pass;
    this.#dueAt = clockMs() + pass.tookMs * REST_FACTOR;
    this.stop();
  }

  #continueAfter(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#pass) this.#begin();
      this.#advance(SLICE_MS);
    }, delayMs).unref();
  }
}
