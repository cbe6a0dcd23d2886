import type { ChildProcess } from "node:child_process";
import { lazy } from "@codex/protocol";
import type { Job } from "./backend.ts";
import { exitStatus } from "./exit-status.ts";
import { ProcessTree } from "./process-tree.ts";

/** Commands have sessions of their own, so nothing else would end them when we exit. */
export const runningTrees = lazy(() => {
  const trees = new Set<ProcessTree>();
  process.on("exit", () => {
    for (const tree of trees) tree.signal("SIGKILL");
  });
  return trees;
});

/** A child that Node has spawned as the leader of a session. */
export function spawnedJob(child: ChildProcess): Job {
  const tree = new ProcessTree(child.pid ?? 0);
  runningTrees().add(tree);
  return {
    exited: exitStatus(child).finally(() => {
      tree.noteLeaderExit();
      runningTrees().delete(tree);
    }),
    isAlive: () => tree.isAlive(),
    hasLeftovers: () => tree.groupExists(),
    signal: (signal) => void tree.signal(signal),
  };
}
