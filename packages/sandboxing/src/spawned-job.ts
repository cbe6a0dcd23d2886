import type { ChildProcess } from "node:child_process";
import { descendantsOf, exitStatus, ProcessTree, runningTrees } from "@codex/host";
import type { Job } from "./backend.ts";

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
    pids: () => (child.pid ? [child.pid, ...descendantsOf(child.pid)] : []),
    signal: (signal) => void tree.signal(signal),
  };
}
