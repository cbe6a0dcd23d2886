// Makes a command wait before each change to a file, until the agent has had its say.
//
// The kernel then carries out the call, so a program that swaps the path meanwhile gets past the check. It guards against
// accidents, and the sandbox's own rules still hold.
import { closeSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { lazy, tryOr } from "@codex/protocol";
import type { WriteCheck } from "../backend.ts";
import { type Answer, type Call, NEW_LISTENER, serveCalls, WAIT_KILLABLE } from "./broker.ts";
import type { Helper } from "./helper/helper.ts";
import { dropPrivileges, installFilter } from "./restrict.ts";
import { seccompFilter } from "./seccomp.ts";
import { firstHelper } from "./supervisor.ts";
import { writesOf } from "./write-calls.ts";

const PR_SET_PDEATHSIG = 1;

/** Yama can forbid the agent to read the memory of its commands, where paths and addresses are. */
export function canReadChildren(): boolean {
  return tryOr(() => Number(readFileSync("/proc/sys/kernel/yama/ptrace_scope", "latin1")) < 2, true);
}

/** A helper outside every sandbox, which ends with the agent. It knows callers by the agent's pids. */
async function forkOutside(): Promise<Helper> {
  return (await firstHelper()).fork((batch) => batch.call("prctl", PR_SET_PDEATHSIG, constants.signals.SIGKILL));
}

async function listenTo(helper: Helper): Promise<number> {
  const filter = seccompFilter({ sockets: "all", unixSockets: true, metadata: "all", asksWrites: true });
  const install = async (flags: number): Promise<number> =>
    (await helper.run((batch) => batch.send(installFilter(batch, filter, flags)))).descriptor;
  // Linux has the second flag since 5.19.
  return install(NEW_LISTENER | WAIT_KILLABLE).catch(() => install(NEW_LISTENER));
}

/** A process can have only one seccomp listener, and WSL and some containers have already installed theirs. */
export const canPauseWrites = lazy(async (): Promise<boolean> => {
  const has = (path: string, pattern: RegExp): boolean =>
    tryOr(() => pattern.test(readFileSync(path, "latin1")), false);
  // With no filter there is no listener, which saves the trial.
  if (has("/proc/self/status", /^Seccomp:\s+0$/m) && has("/proc/sys/kernel/seccomp/actions_avail", /user_notif/))
    return canReadChildren();
  const helper = await forkOutside();
  try {
    await helper.run(dropPrivileges);
    closeSync(await listenTo(helper));
    return canReadChildren();
  } catch {
    return false;
  } finally {
    helper.close();
  }
});

/** Null for a call that changes no file. */
export async function answerWrite(call: Call, check: WriteCheck): Promise<Answer | null> {
  const writes = writesOf(call);
  for (const write of writes ?? []) if (!(await check(write))) return -constants.errno.EPERM;
  return writes && "kernel";
}

/** Pauses the writes of all that `parent` starts. Gives a function to call once those processes have ended. */
export async function pauseWrites(parent: Helper, check: WriteCheck): Promise<() => void> {
  const broker = await forkOutside();
  try {
    void serveCalls(broker, await listenTo(parent), async (call) => (await answerWrite(call, check)) ?? "kernel");
    return () => broker.kill();
  } catch (error) {
    broker.close();
    throw error;
  }
}
