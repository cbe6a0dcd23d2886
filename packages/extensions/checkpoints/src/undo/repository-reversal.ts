// Reverses what some turns did to refs, stashes and indexes. For each repository it is all or nothing, since the parts belong together.
import { join } from "node:path";
import { errorMessage, firstFew, type Restoration } from "@codex/protocol";
import { onDisk } from "../disk.ts";
import { ABSENT, type Change, type FileState } from "../file-state.ts";
import { byRepository, GIT, nameIn, otherWorktreesBranches, readRefs } from "../git/refs.ts";
import { Repository } from "../git/repository.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";
import { type Failure, Restorer } from "./restore.ts";
import type { Span } from "./spans.ts";

const MAX_NAMED_REFS = 3;
const MAX_CHECKED_COMMITS = 200;

export interface RepositoryReversal {
  /** From each name's present state to the one that it goes back to. */
  changes: Change[];
  /** No command of the turns names Git, so someone else may have made the changes. */
  isUncertain: boolean;
  warnings: string[];
}

const isRef = (path: string): boolean => path === GIT.head || path.startsWith(GIT.ref);
const refName = (path: string): string => path.slice(GIT.any.length);
const shortName = (ref: string): string =>
  ref.replace(/^(git:|ref: )?refs\/(heads|tags|remotes)\//, "").replace(GIT.any, "");

const withFolder = (folder: string, text: string): string => (folder === "" ? text : `${folder}: ${text}`);

/** The changes of each repository, by its folder, under their plain names. */
function grouped(changes: Change[]): [string, Change[]][] {
  return [...byRepository(changes.map((change) => [change.path, change] as const))].map(([folder, named]) => [
    folder,
    named.map(([path, change]) => ({ ...change, path })),
  ]);
}

/** Why the commits have to stay, if they do. */
async function reasonToKeep(repository: Repository, spans: [string, Span][], moved: Change[]): Promise<string | null> {
  const made = spans.filter(([path]) => path.startsWith(GIT.commit)).map(([path]) => path.slice(GIT.commit.length));
  // Without a log of HEAD, any commit that a ref has moved to may be the turn's own.
  const tips = repository.hasLog ? [] : moved.map(({ before }) => before).filter((state) => /^\w{40,}$/.test(state));
  const commits = [...made, ...tips].slice(0, MAX_CHECKED_COMMITS);
  if (commits.length === 0) return null;
  const contains = commits.map((commit) => `--contains=${commit}`);
  const holders = (
    await repository.git([
      "for-each-ref",
      "--format=%(refname)",
      ...contains,
      "refs/heads",
      "refs/tags",
      "refs/remotes",
    ])
  )
    .split("\n")
    .filter((ref) => ref && !ref.endsWith("/HEAD") && !moved.some(({ path }) => refName(path) === ref));
  const remote = holders.filter((ref) => ref.startsWith("refs/remotes/"));
  if (remote.length > 0) return `they were pushed to ${firstFew(remote.map(shortName), MAX_NAMED_REFS)}`;
  return holders.length > 0 ? `${firstFew(holders.map(shortName), MAX_NAMED_REFS)} builds on them` : null;
}

/** A branch must not be moved under another worktree, nor deleted while HEAD stays on it. */
function branchInUse(repository: Repository, moved: Change[], head: string | undefined): string | undefined {
  const elsewhere = otherWorktreesBranches(repository);
  const staysOn = moved.some(({ path }) => path === GIT.head) ? undefined : head;
  return moved.find(
    ({ path, after }) => elsewhere.has(path) || (after === ABSENT && staysOn === `ref: ${refName(path)}`),
  )?.path;
}

export async function planRepositoryReversal(
  all: Map<string, Span>,
  action: "undo" | "redo",
  store: CheckpointStore,
  scope: Scope,
): Promise<RepositoryReversal> {
  const whole: RepositoryReversal = { changes: [], isUncertain: false, warnings: [] };
  for (const [folder, spans] of byRepository(all)) {
    const { changes, isUncertain, warnings } = await planOne(spans, action, store, {
      ...scope,
      root: join(scope.root, folder),
    });
    for (const change of changes) whole.changes.push({ ...change, path: nameIn(folder, change.path) });
    whole.isUncertain ||= isUncertain;
    whole.warnings.push(...warnings.map((warning) => withFolder(folder, warning)));
  }
  return whole;
}

async function planOne(
  spans: [string, Span][],
  action: "undo" | "redo",
  store: CheckpointStore,
  scope: Scope,
): Promise<RepositoryReversal> {
  const repository = Repository.at(scope.root);
  if (!repository) return { changes: [], isUncertain: false, warnings: [] };
  const [{ states }, index, read] = [await readRefs(repository), repository.index(), store.reader(scope)];
  const stateNow = (path: string): FileState => {
    if (path.startsWith(GIT.index)) return index?.stagesOf(path.slice(GIT.index.length)) || ABSENT;
    return path.startsWith(GIT.file)
      ? read(join(repository.gitFolder, path.slice(GIT.file.length))).state
      : (states.get(path) ?? ABSENT);
  };
  const found = spans
    .filter(([path]) => !path.startsWith(GIT.commit))
    .map(([path, span]) => ({ path, before: stateNow(path), after: span.before, span }))
    .filter(({ before, after }) => before !== after);
  const isUntouched = ({ before, span }: (typeof found)[number]): boolean =>
    before === span.after && !span.isInterleaved;
  const moved = found.filter(({ path }) => isRef(path));
  const movedSince = moved.filter((change) => !isUntouched(change)).map(({ path }) => shortName(path));
  // Taking back a repository's first commit rightly leaves HEAD on a branch that does not exist.
  const mayBeUnborn = [...states.keys()]
    .filter((path) => path.startsWith(`${GIT.ref}heads/`))
    .every((path) => moved.some((change) => change.path === path && change.after === ABSENT));
  const inUse = branchInUse(repository, moved, mayBeUnborn ? undefined : states.get(GIT.head));
  const reason =
    (movedSince.length > 0 && `${firstFew(movedSince, MAX_NAMED_REFS)} has moved since`) ||
    (inUse && `${shortName(inUse)} has been checked out since`) ||
    (action === "undo" && moved.length > 0 && (await reasonToKeep(repository, spans, moved).catch(errorMessage)));
  if (reason)
    return {
      changes: [],
      isUncertain: false,
      warnings: [`Commits and branches stay as they are, because ${reason}. Only the files change.`],
    };
  // What the user has staged since stays staged.
  const kept = found.filter((change) => !change.path.startsWith(GIT.index) || isUntouched(change));
  return {
    changes: kept.map(({ path, before, after }) => ({ path, before, after })),
    isUncertain: kept.some(({ span }) => span.isUncertain),
    warnings:
      moved.length > 0 && !index?.isComplete
        ? ["A split or sparse index is not restored. Run git reset to bring it in line."]
        : [],
  };
}

export function describeRefs(changes: Change[]): Restoration["refs"] {
  const shown = (state: FileState): string | null =>
    state === ABSENT ? null : shortName(state.replace(/^stash /, ""));
  return grouped(changes).flatMap(([folder, own]) =>
    own
      .filter(({ path }) => isRef(path) || path.startsWith(GIT.stash))
      .map(({ path, before, after }) => ({
        name: withFolder(folder, path.startsWith(GIT.stash) ? "stash" : shortName(path)),
        from: shown(before),
        to: shown(after),
      })),
  );
}

async function moveRefs(repository: Repository, changes: Change[], message: string): Promise<void> {
  const head = changes.find(({ path }) => path === GIT.head);
  const lines = changes
    .filter(({ path }) => path.startsWith(GIT.ref))
    .map(({ path, before, after }) => {
      if (before === ABSENT) return `create ${refName(path)} ${after}\n`;
      return after === ABSENT ? `delete ${refName(path)} ${before}\n` : `update ${refName(path)} ${after} ${before}\n`;
    });
  if (lines.length > 0) await repository.git(["update-ref", "-m", message, "--stdin"], lines.join(""));
  if (head?.after.startsWith("ref: "))
    await repository.git(["symbolic-ref", "-m", message, "HEAD", head.after.slice("ref: ".length)]);
  else if (head) await repository.git(["update-ref", "-m", message, "--no-deref", "HEAD", head.after]);
}

async function changeStash(repository: Repository, changes: Change[]): Promise<void> {
  for (const { path, after } of changes.filter((change) => change.path.startsWith(GIT.stash))) {
    const hash = path.slice(GIT.stash.length);
    const place = (await repository.git(["stash", "list", "--format=%H"])).split("\n").indexOf(hash);
    if (after !== ABSENT) await repository.git(["stash", "store", "-m", after.slice("stash ".length), hash]);
    else if (place >= 0) await repository.git(["stash", "drop", `stash@{${place}}`]);
  }
}

async function changeIndex(repository: Repository, changes: Change[]): Promise<void> {
  const entries = changes.filter(({ path }) => path.startsWith(GIT.index));
  const record = (stage: string, { path }: Change): Buffer =>
    Buffer.from(onDisk(`${stage}\t${path.slice(GIT.index.length)}\0`));
  const stages = (state: FileState): string[] => (state === ABSENT ? [] : state.trim().split("\n"));
  // Mode 0 takes all of a path's stages out.
  const removals = entries.flatMap((change) =>
    stages(change.before)
      .slice(0, 1)
      .map((stage) => record(`0 ${stage.split(" ")[1]}`, change)),
  );
  const additions = entries.flatMap((change) => stages(change.after).map((stage) => record(stage, change)));
  if (entries.length > 0)
    await repository.git(["update-index", "-z", "--index-info"], Buffer.concat([...removals, ...additions]));
}

/** Call after the files have been restored. */
export async function applyRepositoryReversal(
  changes: Change[],
  action: "undo" | "redo",
  store: CheckpointStore,
  scope: Scope,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const [folder, own] of grouped(changes))
    failures.push(...(await applyOne(own, action, store, { ...scope, root: join(scope.root, folder) })));
  return failures;
}

async function applyOne(
  changes: Change[],
  action: "undo" | "redo",
  store: CheckpointStore,
  scope: Scope,
): Promise<Failure[]> {
  const repository = Repository.at(scope.root);
  if (!repository) return [];
  try {
    // Restoring a removed `.git` folder has already put its refs back.
    const { states } = await readRefs(repository);
    const pending = changes.filter(({ path, after }) => (states.get(path) ?? ABSENT) !== after);
    await moveRefs(repository, pending, `codex ${action}`);
    await changeIndex(repository, changes);
    await changeStash(repository, pending);
  } catch (error) {
    return [{ path: join(scope.root, ".git"), reason: errorMessage(error) }];
  }
  const files = changes.filter(({ path }) => path.startsWith(GIT.file));
  return new Restorer(store, scope).restore(
    files.map((change) => ({ ...change, path: join(repository.gitFolder, change.path.slice(GIT.file.length)) })),
  );
}
