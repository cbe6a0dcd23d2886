// Finds what has changed in a repository: its refs, its stash, its index and any operation that is under way.
import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "@codex/host";
import { namesIn } from "../disk.ts";
import { ABSENT, type Change, type FileState } from "../file-state.ts";
import { isSettled } from "../scan/tree.ts";
import type { GitIndex } from "./git-index.ts";
import { GIT, otherWorktreesBranches, readRefs } from "./refs.ts";
import { type Repository, stampOf } from "./repository.ts";

const OPERATION_FILE =
  /^((MERGE|CHERRY_PICK|REVERT|REBASE)_HEAD|MERGE_(MSG|MODE)|SQUASH_MSG|rebase-(merge|apply)|sequencer)$/;
/** A line of HEAD's log that made a commit, and did not just move to one. */
const NEW_COMMIT =
  /^\w+ (\w+) [^\t\n]*\t(?:commit|am\b|revert|cherry-pick(?!: fast-forward)|(?:rebase|pull)[^:\n]*\((?!start|finish|abort|reset)\w+\)(?!: fast-forward)|(?:merge|pull)[^\n]*: Merge made)/gm;
const MAX_LOG_BYTES = 4 * 1024 * 1024;

export class RepositoryWatch {
  readonly repository: Repository;
  #last: { states: Map<string, string>; index: GitIndex | null; logBytes: number } | undefined;
  #stamps = new Map<string, string | null>();

  constructor(repository: Repository) {
    this.repository = repository;
  }

  /** What has changed since the last call. `capture` gives a file's state, and keeps its content. */
  async changes(capture: (path: string) => FileState): Promise<Change[]> {
    if (this.#last && [...this.#stamps].every(([folder, stamp]) => stamp === stampOf(statsOf(folder)))) return [];
    const { gitFolder } = this.repository;
    const [last, startedAt] = [this.#last, Date.now()];
    const { states, folders } = await readRefs(this.repository);
    if (!states.get(GIT.head)) return [];
    const addFile = (name: string): void => {
      const state = capture(join(gitFolder, name));
      states.set(GIT.file + name, state);
      if (state.startsWith("folder"))
        for (const inner of namesIn(join(gitFolder, name)) ?? []) addFile(`${name}/${inner}`);
    };
    for (const name of namesIn(gitFolder) ?? []) if (OPERATION_FILE.test(name)) addFile(name);
    const now = { states, index: this.repository.index(), logBytes: statsOf(join(gitFolder, "logs/HEAD"))?.size ?? 0 };
    this.#last = now;
    this.#stamps = new Map(
      folders.map((folder) => {
        const stats = statsOf(folder);
        return [folder, !stats || isSettled(stats, startedAt) ? stampOf(stats) : null];
      }),
    );
    if (!last) return [];
    return [
      ...this.#refChanges(last.states, states),
      ...indexChanges(last.index, now.index),
      ...this.#newCommits(last.logBytes, now.logBytes),
    ];
  }

  #refChanges(before: Map<string, string>, after: Map<string, string>): Change[] {
    const changes = [...new Set([...before.keys(), ...after.keys()])]
      .map((path) => ({ path, before: before.get(path) ?? ABSENT, after: after.get(path) ?? ABSENT }))
      .filter((change) => change.before !== change.after);
    const elsewhere = changes.length > 0 ? otherWorktreesBranches(this.repository) : null;
    return changes.filter(({ path }) => !elsewhere?.has(path));
  }

  #newCommits(start: number, end: number): Change[] {
    if (end <= start) return [];
    const added = Buffer.alloc(Math.min(end - start, MAX_LOG_BYTES));
    const file = openSync(join(this.repository.gitFolder, "logs/HEAD"), "r");
    try {
      readSync(file, added, 0, added.length, start);
    } finally {
      closeSync(file);
    }
    return [...added.toString().matchAll(NEW_COMMIT)].map(([, hash]) => ({
      path: GIT.commit + hash,
      before: ABSENT,
      after: "made",
    }));
  }
}

function indexChanges(before: GitIndex | null, after: GitIndex | null): Change[] {
  if (before === after || !before?.isComplete || !after?.isComplete) return [];
  return before.differences(after).map((path) => ({
    path: GIT.index + path,
    before: before.stagesOf(path) || ABSENT,
    after: after.stagesOf(path) || ABSENT,
  }));
}
