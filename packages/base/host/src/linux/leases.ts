// A read lease makes whoever opens a file for writing wait, until its holder closes the file or 45 seconds have passed.
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { hasSystemCalls, trySyscall } from "./native.ts";

const [F_SETSIG, F_SETLEASE, F_GETLEASE, F_RDLCK] = [10, 1024, 1025, 0];

/** `file` is open for reading. False if it is another user's, someone has it open for writing, or there are no leases. */
export function takeReadLease(file: number): boolean {
  return (
    hasSystemCalls() &&
    // The usual notice is SIGIO, which would end the program. This signal is ignored unless it has a listener.
    trySyscall("fcntl", file, F_SETSIG, constants.signals.SIGURG) === 0 &&
    trySyscall("fcntl", file, F_SETLEASE, F_RDLCK) === 0
  );
}

/** Calls back when someone has begun to wait for any of this process's leases. Gives a function that stops that. */
export function onLeaseBreak(listener: () => void): () => void {
  process.on("SIGURG", listener);
  return () => void process.off("SIGURG", listener);
}

/** How many files this process may have open. */
export function openFileLimit(): number {
  if (process.platform !== "linux") return Infinity;
  return Number(/^Max open files +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8"))?.[1] ?? Infinity);
}

/** False from the moment that someone wants to write. */
export function isLeaseIntact(file: number): boolean {
  return trySyscall("fcntl", file, F_GETLEASE) === F_RDLCK;
}

/** Whether the lease still keeps writers waiting. False once the kernel has let one go on. */
export function isLeaseInForce(file: number): boolean {
  return /^lock:.* LEASE /m.test(readFileSync(`/proc/self/fdinfo/${file}`, "latin1"));
}
