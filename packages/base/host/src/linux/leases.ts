// A read lease makes whoever opens a file for writing wait, until its holder closes the file or 45 seconds have passed.
import { constants } from "node:os";
import { hasSystemCalls, trySyscall } from "./native.ts";

const [F_SETSIG, F_SETLEASE, F_GETLEASE, F_RDLCK] = [10, 1024, 1025, 0];

/** `file` is open for reading. False if it is another user's, someone has it open for writing, or there are no leases. */
export function takeReadLease(file: number): boolean {
  return (
    hasSystemCalls() &&
    // The usual notice is SIGIO, which would end the program. This signal is ignored.
    trySyscall("fcntl", file, F_SETSIG, constants.signals.SIGURG) === 0 &&
    trySyscall("fcntl", file, F_SETLEASE, F_RDLCK) === 0
  );
}

/** False from the moment that someone wants to write. */
export function isLeaseIntact(file: number): boolean {
  return trySyscall("fcntl", file, F_GETLEASE) === F_RDLCK;
}
