import { relative } from "node:path";
import { errorMessage } from "@codex/protocol";
import { ancestors, statsOf } from "@codex/sandboxing";
import { ABSENT, type FileState, isFolder, whyLeftOut } from "./file-state.ts";
import type { NewCheckpoint } from "./journal.ts";
import type { CheckpointStore, Scope } from "./store.ts";

/** The checkpoint of a turn that is running. An edit costs only its own files; the first command costs a scan. */
export class Recording {
  readonly #store: CheckpointStore;
  readonly #scope: Scope;
  readonly #id: number;
  readonly #named = new Set<string>();
  /** How edits left their files. Until a command runs, any other change to one is not the turn's. */
  readonly #edited = new Map<string, FileState>();
  #watch: "off" | "on" | "failed" = "off";

  constructor(store: CheckpointStore, scope: Scope, turn: Omit<NewCheckpoint, "root" | "kind">) {
    this.#store = store;
    this.#scope = scope;
    this.#id = store.journal.open({ ...turn, root: scope.root, kind: "turn" });
  }

  /** Call before these files are written, wherever they are and even if they are ignored. */
  beforeEdit(files: string[]): void {
    this.#noteOtherChanges(files);
    const withNewFolders = files.flatMap((file) => [file, ...ancestors(file).filter((folder) => !statsOf(folder))]);
    const paths = withNewFolders.filter((path) => !this.#named.has(path));
    if (paths.length === 0) return;
    const states = this.#store.capture(paths, this.#scope);
    const changes = paths.map((path, index) => {
      // A command may have changed it already, and then the listing knows how the turn found it.
      const listed = this.#watch === "on" ? this.#store.listed(path, this.#scope.root) : null;
      const before = listed ?? states[index] ?? ABSENT;
      return { path, before, after: before };
    });
    this.#store.journal.add(this.#id, changes);
    for (const path of paths) this.#named.add(path);
  }

  afterEdit(files: string[]): void {
    if (this.#watch !== "off") return;
    for (const file of files) this.#edited.set(file, this.#store.peek(file, this.#scope));
  }

  /** Call before something that may change any file in the project. It throws at most once. */
  async beforeCommand(): Promise<void> {
    if (this.#watch !== "off") return;
    this.#noteOtherChanges([...this.#edited.keys()]);
    await this.#scan();
    this.#store.journal.watch(this.#id);
    this.#watch = "on";
  }

  /** Returns the files that the turn changed or deleted, and whose earlier content was not kept. */
  async end(): Promise<string[]> {
    try {
      this.#noteOtherChanges([...this.#edited.keys()]);
      if (this.#watch === "on") await this.#scan();
    } finally {
      this.#store.finish(this.#id, [...this.#named], this.#scope);
    }
    return this.#store.journal
      .changes(this.#id)
      .filter(
        ({ before, after }) => whyLeftOut(before) && (after === ABSENT || (whyLeftOut(after) && !isFolder(before))),
      )
      .map(({ path }) => relative(this.#scope.root, path));
  }

  #noteOtherChanges(files: string[]): void {
    for (const file of files) {
      const left = this.#edited.get(file);
      this.#edited.delete(file);
      if (left && left !== this.#store.peek(file, this.#scope)) this.#store.journal.markMixed(this.#id, file);
    }
  }

  async #scan(): Promise<void> {
    try {
      await this.#store.scan(this.#scope);
    } catch (error) {
      this.#watch = "failed";
      this.#store.journal.markGap(this.#id, errorMessage(error));
      throw error;
    }
  }
}
