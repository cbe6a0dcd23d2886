// With no PID namespace, something else must end what a command leaves behind. This process stays outside the
// sandbox, adopts every orphan, and kills them all when the command or the agent has gone.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { exitStatus } from "../../exit-status.ts";
import { childrenOf } from "../../process-tree.ts";
import type { Plan } from "../plan.ts";
import { PR_SET_PDEATHSIG } from "./confine.ts";
import { checked, libc } from "./libc.ts";

const PR_SET_CHILD_SUBREAPER = 36;
const [P_ALL, WNOHANG, WEXITED, WNOWAIT] = [0, 1, 4, 0x1000000];
const SIGINFO = { bytes: 128, pidOffset: 16 };

/** Runs `script` again to become the confined command, and exits as that does. */
export async function supervise(plan: Plan, script: string): Promise<never> {
  // The keyboard's signals are for the command. By default, USR1 would open Node's debugger.
  for (const signal of ["SIGINT", "SIGQUIT", "SIGUSR1"]) process.on(signal, () => {});
  for (const signal of ["SIGHUP", "SIGTERM"] as const) process.on(signal, () => end(128 + constants.signals[signal]));
  checked("subreaper", libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0));
  checked("pdeathsig", libc.prctl(PR_SET_PDEATHSIG, constants.signals.SIGHUP, 0, 0, 0));
  if (process.ppid !== plan.parent) throw new Error("the agent has gone");

  const command = spawn(process.execPath, [script, "confine"], { stdio: "inherit" });
  process.on("SIGCHLD", () => reapOrphans(command.pid));
  return end(await exitStatus(command));
}

/** Node waits only for the child that it started, and must be left to do so. */
function reapOrphans(command: number | undefined): void {
  for (;;) {
    const info = Buffer.alloc(SIGINFO.bytes);
    libc.waitid(P_ALL, 0, info, WEXITED | WNOHANG | WNOWAIT);
    const pid = info.readInt32LE(SIGINFO.pidOffset);
    if (pid === 0 || pid === command) return;
    libc.waitpid(pid, null, WNOHANG);
  }
}

/** Each round's orphans become our children for the next, until the kernel says that there are none. */
function end(status: number): never {
  for (;;) {
    const reaped = libc.waitpid(-1, null, WNOHANG);
    if (reaped < 0) process.exit(status);
    if (reaped > 0) continue;
    const children = childrenOf(process.pid);
    for (const pid of children) process.kill(pid, "SIGKILL");
    for (const pid of children) libc.waitpid(pid, null, 0);
  }
}
