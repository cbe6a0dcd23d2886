// A mount needs something to sit on, so a protected path that does not exist gets an empty folder while commands run.
// Removing that folder would also detach the mounts of other sandboxes on it. So each process that relies on it keeps
// a lease inside, itself an empty folder (which Git does not see), and only the last one's `rmdir` succeeds.
import { spawn } from "node:child_process";
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { errorCode, lazy } from "@codex/protocol";
import { SYSTEM_PATH } from "../programs.ts";

const LEASE = ".codex-sandbox-";
/** Tells a placeholder from a user's own empty folder, and is set in the same step that creates it. */
const STICKY = 0o1000;
const MAX_ATTEMPTS = 10;

/** Reads leases until its input closes, which happens however we die. The pause lets our sandboxes die first. */
const JANITOR = `while IFS= read -r lease; do set -- "$@" "$lease"; done
for lease; do [ -d "$lease" ] && sleep 0.1 && break; done
for lease; do rmdir "$lease" && rmdir "\${lease%/*}"; done`;

const holders = new Map<string, number>();
const reportedLeases = new Set<string>();

/** A pid means something only within its namespace, and containers can share a project folder. */
const localPrefix = lazy(() => `${LEASE}${statSync("/proc/self/ns/pid").ino}-`);

const janitor = lazy(() => {
  const env = { PATH: SYSTEM_PATH };
  const child = spawn("/bin/sh", ["-c", JANITOR], {
    cwd: "/",
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Without a janitor, the next command in the project clears what a killed process left.
  child.on("error", () => {}).unref();
  child.stdin.on("error", () => {});
  if (child.stdin instanceof Socket) child.stdin.unref();
  return child.stdin;
});

/** Makes sure that a placeholder stands at `path` until the result is called. Null if something real is there. */
export function holdPlaceholder(path: string): (() => void) | null {
  const lease = join(path, `${localPrefix()}${process.pid}`);
  if (!takeLease(path, lease)) return null;
  holders.set(path, (holders.get(path) ?? 0) + 1);
  if (!reportedLeases.has(lease) && !lease.includes("\n")) {
    reportedLeases.add(lease);
    // By then the command has been spawned, and a new janitor starts while the sandbox does.
    setImmediate(() => janitor().write(`${lease}\n`));
  }
  return () => {
    const remaining = (holders.get(path) ?? 1) - 1;
    if (remaining > 0) {
      holders.set(path, remaining);
      return;
    }
    holders.delete(path);
    giveUp(path);
  };
}

function takeLease(path: string, lease: string): boolean {
  for (let attempt = 1; ; attempt++) {
    try {
      if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, STICKY | 0o777);
      else if (!isPlaceholder(path)) return false;
      if (!existsSync(lease)) mkdirSync(lease);
      return true;
    } catch (error) {
      const lostRace = errorCode(error) === "EEXIST" || errorCode(error) === "ENOENT";
      if (!lostRace || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

function isPlaceholder(path: string): boolean {
  const stats = lstatSync(path);
  if (!stats.isDirectory()) return false;
  const names = readdirSync(path);
  return names.length > 0 ? areLeases(names) : (stats.mode & STICKY) !== 0;
}

/** True for a folder that is only there because a command is running. */
export function isHeldPlaceholder(path: string): boolean {
  try {
    return (lstatSync(path).mode & STICKY) !== 0 && areLeases(readdirSync(path));
  } catch {
    return false;
  }
}

function areLeases(names: string[]): boolean {
  return names.length > 0 && names.every((name) => name.startsWith(LEASE));
}

function giveUp(path: string): void {
  try {
    for (const name of readdirSync(path)) if (isOursOrStale(name)) rmdirSync(join(path, name));
    // The user may have put real files there meanwhile.
    if (readdirSync(path).some((name) => !name.startsWith(LEASE))) chmodSync(path, lstatSync(path).mode & 0o2777);
    else rmdirSync(path);
  } catch {
    // Another process holds a lease, and removes the folder in its turn.
  }
}

function isOursOrStale(name: string): boolean {
  if (!name.startsWith(localPrefix())) return false;
  const pid = Number(name.slice(localPrefix().length));
  return pid === process.pid || !existsSync(`/proc/${pid}`);
}
