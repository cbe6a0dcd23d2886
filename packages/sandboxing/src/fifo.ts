// Node's "pipes" are sockets, and on Linux a socket cannot be opened by path: `echo > /dev/stderr` fails. A FIFO is a
// real pipe, and one can serve both stdout and stderr, which keeps their order. Making FIFOs takes a process, so they
// are made in batches and used again.
import { spawnSync } from "node:child_process";
import { chmodSync, constants, openSync } from "node:fs";
import { join } from "node:path";
import { SYSTEM_PATH } from "./programs.ts";
import { pathOfDescriptor, withScratchFolder } from "./scratch.ts";

const BATCH = 8;
/** Holds a FIFO without being its reader or writer. Node has no name for the flag. */
const O_PATH = 0o10000000;

export interface Fifo {
  reader: number;
  writer: number;
  /** Call once the reader has seen the end and both descriptors are closed. */
  recycle(): void;
}

const idle: number[] = [];

export function stockFifos(): void {
  if (process.platform === "linux" && idle.length === 0) idle.push(...makeBatch());
}

/** Null where FIFOs cannot be made, or are not needed. */
export function openFifo(): Fifo | null {
  stockFifos();
  const handle = idle.pop();
  if (handle === undefined) return null;
  // The command that had it last may have changed the mode of its `/dev/stdout`.
  chmodSync(pathOfDescriptor(handle), 0o600);
  return {
    reader: openSync(pathOfDescriptor(handle), constants.O_RDONLY | constants.O_NONBLOCK),
    writer: openSync(pathOfDescriptor(handle), constants.O_WRONLY),
    recycle: () => void idle.push(handle),
  };
}

function makeBatch(): number[] {
  try {
    return withScratchFolder((folder) => {
      const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
      spawnSync("mkfifo", paths, { cwd: "/", env: { PATH: SYSTEM_PATH }, stdio: "ignore" });
      return paths.map((path) => openSync(path, O_PATH));
    });
  } catch {
    return [];
  }
}
