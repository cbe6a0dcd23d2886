import { resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { clockMs, errorMessage, type FuzzyFileSearchResult, UserError } from "@codex/protocol";
import { indexPaths, type PathIndex } from "./path-index.ts";

const MAX_MATCHES = 50;
/** An index is used for this many times as long as it took to build, so a small project's is always current. */
const FRESHNESS_FACTOR = 10;
/** A search does not wait for a rebuild that is slower than this. It takes the old index. */
const NOTICEABLE_MS = 150;
const UNUSED_MS = 60_000;

/** The index of one folder, rebuilt as it ages. */
class Root {
  readonly #build: () => Promise<PathIndex>;
  #built: { index: PathIndex; tookMs: number; at: number } | null = null;
  #building: Promise<PathIndex> | null = null;

  constructor(build: () => Promise<PathIndex>) {
    this.#build = build;
  }

  async index(): Promise<PathIndex> {
    const built = this.#built;
    if (built && clockMs() - built.at < built.tookMs * FRESHNESS_FACTOR) return built.index;
    this.#building ??= this.#rebuild().finally(() => (this.#building = null));
    if (!built || built.tookMs < NOTICEABLE_MS) return this.#building;
    // The next search builds anew, and reports the fault.
    this.#building.catch(() => (this.#built = null));
    return built.index;
  }

  async #rebuild(): Promise<PathIndex> {
    const start = clockMs();
    const index = await this.#build();
    this.#built = { index, tookMs: clockMs() - start, at: clockMs() };
    return index;
  }
}

/** Fuzzy search of paths, quick enough to run on each key press. */
export class FileSearch {
  readonly #roots = new Map<string, { root: Root; expiry: NodeJS.Timeout }>();
  readonly #latest = new Map<string, symbol>();
  readonly #closed: AbortSignal;

  constructor(closed: AbortSignal) {
    this.#closed = closed;
  }

  /** An empty query gives the top level. Null if it was cancelled, or if a later search with the same `token` came before this one had its turn. */
  async search(query: string, roots: string[], token: string | null): Promise<FuzzyFileSearchResult[] | null> {
    const ticket = Symbol();
    if (token !== null) this.#latest.set(token, ticket);
    const indexed = await Promise.all(
      [...new Set(roots)].map(async (root) => ({ root, find: await this.#index(root) })),
    );
    // Key presses that arrived meanwhile are read first.
    await nextTurn();
    if (token !== null) {
      if (this.#latest.get(token) !== ticket) return null;
      this.#latest.delete(token);
    }
    return indexed
      .flatMap(({ root, find }) => find(query, MAX_MATCHES).map((match) => ({ root, ...match })))
      .sort((a, b) => b.score - a.score || a.path.localeCompare(b.path))
      .slice(0, MAX_MATCHES);
  }

  cancel(token: string): void {
    this.#latest.delete(token);
  }

  async #index(folder: string): Promise<PathIndex> {
    const path = resolve(folder);
    const entry = this.#roots.get(path) ?? {
      root: new Root(() => indexPaths(path, this.#closed)),
      expiry: setTimeout(() => this.#roots.delete(path), UNUSED_MS).unref(),
    };
    entry.expiry.refresh();
    this.#roots.set(path, entry);
    try {
      return await entry.root.index();
    } catch (error) {
      throw new UserError(`Cannot list the files in ${path}. ${errorMessage(error)}`);
    }
  }
}
