// Completes the checkpoint of a process that died, from the stored listing and Git's index.
import { dirname, isAbsolute, join } from "node:path";
import { ancestors } from "@codex/host";
import { statsAt } from "../disk.ts";
import { ABSENT, type Change, contentOf, type FileState, hashOf, isSameState, whyLeftOut } from "../file-state.ts";
import { Repository } from "../git/repository.ts";
import { Pacer } from "../scan/pacer.ts";
import { TrackedEntry, type Tree } from "../scan/tree.ts";
import type { Checkpoint } from "../store/journal.ts";
import { isAlive } from "../store/owner.ts";
import type { CheckpointStore, Scope } from "../store/store.ts";

/** The file system's clock lags ours by up to a tick. */
const CLOCK_LAG_MS = 20;

/** The states that the last scan found. The index has no owners, and of modes only the executable bit. */
function lastKnown(store: CheckpointStore, root: string): Map<string, FileState> {
  const index = Repository.at(root)?.index();
  const states = new Map<string, FileState>();
  for (const [folder, names] of index?.folders ?? []) {
    for (const [name, position] of names) {
      const id = index?.contentAt(position);
      if (id)
        states.set(join(root, folder, name), `file ${(index?.modeAt(position) ?? 0) & 0o100 ? 755 : 644} ? ${id}`);
    }
  }
  for (const [path, { state }] of store.listing.load(root)) states.set(path, state);
  return states;
}

function changesSince(time: number, known: Map<string, FileState>, tree: Tree): Change[] {
  const isRecent = (path: string): boolean => {
    const stats = [path, ...ancestors(path)].map(statsAt).find(Boolean);
    return (stats?.ctimeMs ?? 0) >= time - CLOCK_LAG_MS;
  };
  const changes: Change[] = [];
  for (const [folder, { entries }] of tree.folders) {
    for (const [name, entry] of entries) {
      const [path, before] = [folder + name, known.get(folder + name) ?? ABSENT];
      // A nested repository's index is not among what is known.
      const isSame =
        entry instanceof TrackedEntry &&
        (before === ABSENT || hashOf(contentOf(before) ?? ".") === hashOf(contentOf(entry.state) ?? ""));
      if (!isSame && !whyLeftOut(entry.state) && !isSameState(before, entry.state) && isRecent(path))
        changes.push({ path, before, after: entry.state });
    }
  }
  for (const [path, before] of known)
    if (!tree.entryAt(path) && statsAt(path) === undefined && isRecent(dirname(path)))
      changes.push({ path, before, after: ABSENT });
  return changes;
}

async function complete(
  { id, createdAt, isWatching }: Checkpoint,
  store: CheckpointStore,
  scope: Scope,
): Promise<void> {
  const { journal } = store;
  const unfinished = journal.unfinishedSteps(id);
  const states = await store.capture(
    unfinished.map(({ path }) => path),
    scope,
    new Pacer(),
  );
  journal.finishSteps(
    unfinished.map((step, index) => ({ ...step, after: states[index] ?? ABSENT })),
    "uncertain",
  );
  if (isWatching) {
    const known = lastKnown(store, scope.root);
    for (const { path, after } of journal.steps([id])) known.set(path, after);
    const project = store.projectOf(scope);
    try {
      await project.scan();
      const times = { startedAt: createdAt, endedAt: createdAt };
      const found = project.isTooLarge ? [] : changesSince(createdAt, known, project.tree);
      const changes = found.filter(({ path }) => isAbsolute(path));
      journal.add(
        id,
        changes
          .filter(({ before, after }) => before !== after)
          .map((change) => ({ ...change, ...times, evidence: "uncertain" })),
      );
    } finally {
      store.release(project);
    }
  }
  journal.close(id, true);
}

/** True if a living process is still recording in the project. */
export async function recover(store: CheckpointStore, scope: Scope): Promise<boolean> {
  const unfinished = store.journal.inProject(scope.root, { isUnfinished: true });
  const orphans = unfinished.filter(({ owner }) => !isAlive(owner ?? ""));
  // This also takes over the links to large files that they left.
  if (orphans.length > 0) store.contents.large.list();
  for (const orphan of orphans) await complete(orphan, store, scope);
  return orphans.length < unfinished.length;
}
