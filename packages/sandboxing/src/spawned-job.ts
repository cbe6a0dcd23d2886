import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { descendantsOf, exitStatus, newProcessMark, ProcessTree, runningTrees, spawnProgram } from "@codex/host";
import { lazy } from "@codex/protocol";
import type { Command, Job } from "./backend.ts";
import type { Channel } from "./channel.ts";
import { inheritedDescriptors } from "./inherited-descriptors.ts";
import { terminalDescriptors } from "./terminal.ts";

export const nullDevice = lazy(() => openSync("/dev/null", "r"));

/** The child gets no descriptor but `streams`. */
export function spawnCommand(
  { argv, cwd, env }: Command,
  streams: Channel["stdio"][number][],
  { ownSession }: { ownSession: boolean },
): ChildProcess {
  const stdio = [...streams];
  // Node cannot close a descriptor in the child, but it can put another in its place.
  for (const descriptor of [...terminalDescriptors(), ...inheritedDescriptors()]) {
    while (stdio.length < descriptor) stdio.push("ignore");
    if (descriptor >= streams.length) stdio[descriptor] = nullDevice();
  }
  const [program = "", ...args] = argv;
  return spawnProgram(program, args, { cwd, env, detached: ownSession, stdio });
}

export async function startUnconfined({ argv, cwd, env }: Command, channel: Channel): Promise<Job> {
  const mark = process.platform === "darwin" ? newProcessMark() : undefined;
  const command = { argv: [...channel.prefix, ...argv], cwd, env: mark ? { ...env, [mark]: "1" } : env };
  const child = spawnCommand(command, channel.stdio, { ownSession: true });
  // With no pid the spawn has failed, and this rejects with the cause.
  if (child.pid === undefined) await once(child, "spawn");
  channel.attach(child);
  return spawnedJob(child, mark);
}

/** A child that Node has spawned as the leader of a session. */
function spawnedJob(child: ChildProcess, mark: string | undefined): Job {
  const tree = new ProcessTree(child.pid ?? 0, mark);
  runningTrees().add(tree);
  return {
    exited: exitStatus(child).finally(() => {
      tree.noteLeaderExit();
      runningTrees().delete(tree);
    }),
    isAlive: () => tree.isAlive(),
    // The group is quick to check, but a dead process stays in it until it is reaped, which a container may never do.
    hasLeftovers: () => (mark !== undefined || tree.groupExists()) && tree.isAlive(),
    pids: () => (child.pid ? [child.pid, ...descendantsOf(child.pid)] : []),
    signal: (signal) => void tree.signal(signal),
  };
}
