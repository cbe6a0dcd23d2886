// Sorts a thread's repositories before and after its commands. The user's are protected, and those of commands are sanitized.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Command } from "../backend.ts";
import type { Revert } from "../revert/restore.ts";
import type { Quarantine } from "../revert/safe-writes.ts";
import type { GitPlace } from "./discovery.ts";
import { finishIndexCopies } from "./index-copies.ts";
import type { LastReview } from "./last-review.ts";
import { refuseNonUtf8 } from "./non-utf8.ts";
import type { Effort } from "./paced-search.ts";
import { type GitLayout, type ObjectProtection, ProtectedRepositories } from "./protected-repositories.ts";
import { disarmRebase, execLines } from "./rebases.ts";
import { Repositories } from "./repositories.ts";
import { RepositorySanitizer } from "./sanitizer.ts";
import { hiddenPathVariables } from "./wrapper.ts";

/** One for each thread. It outlasts the sandbox's processes, so that it remembers what commands made. */
export class GitGuard {
  readonly repositories = new Repositories();
  readonly protected = new ProtectedRepositories();
  readonly #sanitizer = new RepositorySanitizer();
  /** The lines that the user's own unfinished rebases would run. */
  readonly #rebaseLines = new Map<string, string[]>();
  /** The confinements that commands have had since the sandbox opened, by their roots. */
  readonly #used = new Map<string, Confinement>();
  /** The repositories that commands made, and may have changed since they were last sanitized. */
  readonly #unvetted = new Set<string>();
  /** What was reverted in repositories as they were found, for the next review to report. */
  readonly #unreported: Revert[] = [];
  #isBusy = false;
  /** Names the wrapper's copies of an index. Set while running commands may have made one. */
  #sandboxId: string | undefined;

  get lastReview(): LastReview {
    const used = this.#isVettingDue ? [...this.#used.values()] : [];
    return {
      exposures: this.repositories.exposures,
      roots: used.flatMap(({ git }) => git?.roots ?? []),
      folders: used.flatMap(({ git }) => git?.folders ?? []),
      seen: this.repositories.seen,
      made: [...this.#unvetted],
      accepted: this.#sanitizer.accepted,
      rebaseLines: [...this.#rebaseLines],
      sandboxId: this.#sandboxId,
    };
  }

  /**
   * Resolves once a search in the background has looked for what commands made. A review has to follow. With
   * `delayMs: null`, it only waits for a search that has begun. Null if there is nothing to wait for.
   */
  searchInBackground(delayMs: number | null): Promise<unknown> | null {
    return this.repositories.searchInBackground([...this.#used.values()], delayMs);
  }

  /** Call before each command, once `afterSearch` has resolved. The sandbox is busy from then until `becomeIdle`. */
  layout(confinement: Confinement, keeping: ObjectProtection, env: NodeJS.ProcessEnv): GitLayout {
    const { git } = confinement;
    const layout: GitLayout = { writable: [], protected: [], lifted: [], binds: [], sealedObjects: [] };
    if (!git) return layout;
    const isFirst = this.#used.size === 0;
    if (isFirst) this.repositories.adoptOwn(confinement);
    this.#used.set(git.roots.join("\0"), confinement);
    // So that `git init` works.
    layout.lifted.push(...git.roots.map((root) => join(root, ".git")).filter((path) => !statsOf(path)));

    const places = this.#find(confinement, "none");
    refuseNonUtf8(this.repositories.nonUtf8In(confinement));
    for (const place of places) {
      const { kind, path } = place;
      if (kind !== "pointer" && !this.#rebaseLines.has(path)) this.#rebaseLines.set(path, execLines(path));
      if (this.repositories.isMade(place)) {
        if (kind !== "pointer" && !this.#unvetted.has(path)) this.#sanitizer.accept(path);
        this.#unvetted.add(path);
        layout.lifted.push(path);
      } else {
        this.protected.protect(place, layout, { keeping, env, writable: confinement.writable });
      }
    }
    this.#isBusy = true;
    this.repositories.expose(confinement);
    return layout;
  }

  /** Variables that make the command's Git leave hidden files alone. */
  hideFromGit(confinement: Confinement, command: Command): NodeJS.ProcessEnv | null {
    const id = this.#sandboxId ?? randomUUID();
    const variables = hiddenPathVariables(confinement, command, id);
    if (variables) this.#sandboxId = id;
    return variables;
  }

  /**
   * Call only when no command of the turn is running, since a running one may have half made a repository. `isLast` means that no
   * process is left, so the sandbox becomes idle.
   */
  review(quarantine: Quarantine, { effort, isLast }: { effort: Effort; isLast: boolean }): Revert[] {
    const repaired = this.#isBusy ? this.protected.repairRefs(quarantine) : [];
    if (isLast) this.#endExposure();
    const vetted = (this.#isVettingDue ? [...this.#used.values()] : []).flatMap((confinement) =>
      this.#find(confinement, effort)
        .filter(({ kind, path }) => kind !== "pointer" && this.#unvetted.has(path))
        .flatMap(({ path }) => this.#sanitizer.sanitize(path, confinement.git?.roots ?? [], quarantine)),
    );
    if (isLast) this.#unvetted.clear();
    return [...repaired, ...vetted, ...this.#unreported.splice(0)];
  }

  /** For the end of a turn. */
  disarmRebases(quarantine: Quarantine): Revert[] {
    return [...this.#rebaseLines].flatMap(([gitFolder, usersOwn]) => disarmRebase(gitFolder, usersOwn, quarantine));
  }

  /** The sandbox has no process left. */
  becomeIdle(): void {
    this.#endExposure();
    this.protected.release();
    if (this.#sandboxId) finishIndexCopies(this.repositories.seen, this.#sandboxId);
    this.#sandboxId = undefined;
  }

  /** The sandbox has closed, and the next command opens a new one. */
  reset(): void {
    this.becomeIdle();
    this.protected.reset();
    this.#rebaseLines.clear();
    this.#used.clear();
  }

  close(): void {
    this.protected.close();
    this.repositories.close();
  }

  get #isVettingDue(): boolean {
    return this.repositories.exposures.length > 0 || this.#unvetted.size > 0;
  }

  #endExposure(): void {
    this.#isBusy = false;
    this.repositories.endExposure();
  }

  #find(confinement: Confinement, effort: Effort): GitPlace[] {
    const { places, made, reverts } = this.repositories.find(confinement, effort);
    for (const { path } of made) {
      this.#unvetted.add(path);
      this.#rebaseLines.set(path, []);
    }
    this.#unreported.push(...reverts);
    return places;
  }
}
