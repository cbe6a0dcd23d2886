// Before a command, holds the files that are not copied in advance, and finds what is at risk all the same.
import { dirname } from "node:path";
import { couldBeWritten } from "../disk.ts";
import { type ContentId, contentOf, type FileState, isLargeId, sizeOf, whyLeftOut } from "../file-state.ts";
import { Pacer, type Pacing } from "../scan/pacer.ts";
import type { Project } from "../scan/project.ts";
import type { DirectSteps, StepLog } from "./step-log.ts";
import type { Targets } from "./targets.ts";

/** A call that is running. */
export interface Call {
  /** Null for a call that needs no scan. */
  targets: Targets | null;
  direct: DirectSteps;
}

/** Gives the folders and files that a program could still destroy for good. */
export async function holdUncopied(
  project: Project,
  log: StepLog,
  call: Call | null,
  pacing: Pacing,
): Promise<string[]> {
  const { root, held, tree, options, uncovered } = project;
  const direct = [...(call?.direct ?? [])].map(([path, { before }]) => [path, contentOf(before)] as const);
  const pacer = new Pacer(pacing);
  const files = [...tree.large, ...direct].flatMap(([path, id]) =>
    isLargeId(id) && !log.isOwnLargeFile(path, id) ? { path, id } : [],
  );
  const isSmall = ({ id }: { id: ContentId }): boolean => sizeOf(id) <= options.maxFileBytes;
  pacer.total = files.length;
  // There may be more small files than can be held open, so they come last.
  for (const file of files.toSorted((a, b) => Number(isSmall(a)) - Number(isSmall(b)))) {
    const { path, id } = file;
    if (pacer.step()) await pacer.rest();
    log.origins.noteFound(id);
    await held.hold(path, id, call?.targets?.effectOn(path, root) ?? null, isSmall(file));
  }
  pacer.finish();
  const isGap = ([path, state]: [string, FileState]): boolean =>
    (whyLeftOut(state) === "large" || (state.startsWith("unreadable file") && couldBeWritten(dirname(path)))) &&
    !log.origins.madePath(path);
  return [...[...uncovered].filter(isGap).map(([path]) => path), ...held.exposed(files)];
}
