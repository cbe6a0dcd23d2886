// Ends a command if the agent is killed, where no supervisor does. A shell outside the sandbox waits on a pipe that only the
// agent holds open.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { SYSTEM_PATH } from "@codex/host";

const POLL_MS = 500;

/** A process is stopped before its children are listed, so that it can start no more. A line on the input calls it off. */
const SCRIPT = `read -r _ && exit
end() {
  kill -s STOP "$1"
  for child in $(pgrep -P "$1"); do end "$child"; done
  kill -s KILL "$1"
}
for member in $(pgrep -g "$1") "$1"; do end "$member"; done
kill -s KILL -- "-$1"`;

/** Covers the process `pid`, its descendants and the group that it leads, for as long as `isAlive` holds. */
export function startWatchdog(pid: number, isAlive: () => boolean): void {
  if (pid <= 1) return;
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "codex-watchdog", String(pid)], {
    cwd: "/",
    env: { PATH: SYSTEM_PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const pipe = (watchdog.stdin as Socket).on("error", () => {}).unref();
  watchdog.on("error", () => {}).unref();
  // The pid may later be another program's.
  const timer = setInterval(() => {
    if (isAlive()) return;
    clearInterval(timer);
    pipe.end("\n");
  }, POLL_MS).unref();
}
