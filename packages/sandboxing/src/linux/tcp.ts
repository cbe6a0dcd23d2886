// TCP sockets by their descriptors, which is how they cross from one network namespace or process to another.
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { AF, ints, syscall, SyscallError, trySyscall } from "@codex/host";
import { tryOr } from "@codex/protocol";

const { EINPROGRESS, EALREADY, EISCONN, ETIMEDOUT } = constants.errno;
const BUSY_LISTENER = { pauseMs: 10, tries: 1000 };
const LISTENING = "0A";

export interface Listener {
  port: number;
  inode: string;
}

/** A `sockaddr` for 127.0.0.1 or ::1. */
export function loopbackAddress(family: number, port: number): Buffer {
  const address = Buffer.alloc(family === AF.inet ? 16 : 28);
  address.writeUInt16LE(family, 0);
  address.writeUInt16BE(port, 2);
  if (family === AF.inet) address.set([127, 0, 0, 1], 4);
  else address[23] = 1;
  return address;
}

export async function listenOnMachine(
  onConnection: (socket: Socket) => void,
): Promise<{ server: Server; port: number }> {
  const server = createServer({ allowHalfOpen: true }, onConnection);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

export function localPort(socket: number): number {
  const address = Buffer.alloc(28);
  syscall("getsockname", socket, address, ints(address.length));
  return address.readUInt16BE(2);
}

/** Connects a socket that does not block. On loopback the outcome is known at once, unless the listener's queue is full. */
export async function connectSocket(socket: number, address: Buffer, onBound?: () => void): Promise<void> {
  for (let tries = 0; tries < BUSY_LISTENER.tries; tries++) {
    const errno = -trySyscall("connect", socket, address, address.length);
    if (tries === 0) onBound?.();
    if (errno === 0 || errno === EISCONN) return;
    if (errno !== EINPROGRESS && errno !== EALREADY) throw new SyscallError("connect", errno);
    if (tries > 0) await sleep(BUSY_LISTENER.pauseMs);
  }
  throw new SyscallError("connect", ETIMEDOUT);
}

/** Those in the network namespace of a process. */
export function listenersOf(pid: number): Listener[] {
  return ["tcp", "tcp6"].flatMap((table) => readListeners(`/proc/${pid}/net/${table}`));
}

/** Listeners come first in the table, and the kernel is slow to list the rest. */
function readListeners(path: string): Listener[] {
  const file = tryOr(() => openSync(path, "r"), null);
  if (file === null) return [];
  const found: Listener[] = [];
  const buffer = Buffer.allocUnsafe(1024);
  let rest = "";
  try {
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer)) {
      const lines = (rest + buffer.toString("latin1", 0, length)).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        const [number, local = "", , state, , , , , , inode = ""] = line.trim().split(/\s+/);
        if (number === "sl") continue;
        if (state !== LISTENING) return found;
        found.push({ port: Number.parseInt(local.slice(-4), 16), inode });
      }
    }
    return found;
  } finally {
    closeSync(file);
  }
}

/** The inodes of the sockets that a process has open. */
export function socketsOf(pid: number): string[] {
  const targetOf = (name: string): string => {
    return tryOr(() => readlinkSync(`/proc/${pid}/fd/${name}`), "");
  };
  try {
    return readdirSync(`/proc/${pid}/fd`).flatMap((name) => /^socket:\[(\d+)\]$/.exec(targetOf(name))?.[1] ?? []);
  } catch {
    return [];
  }
}

/** The ports on which any of these processes listens. */
export function portsOf(pids: number[]): number[] {
  const ports = pids.flatMap((pid) => {
    const sockets = new Set(socketsOf(pid));
    return sockets.size > 0 ? listenersOf(pid).filter(({ inode }) => sockets.has(inode)) : [];
  });
  return [...new Set(ports.map(({ port }) => port))].sort((a, b) => a - b);
}

/** Whether these processes listen on a port of the machine's, and no other program does at another address. */
export function ownMachinePort(pids: number[], port: number): boolean {
  const listeners = listenersOf(process.pid).filter((listener) => listener.port === port);
  const sockets = new Set(listeners.length > 0 ? pids.flatMap(socketsOf) : []);
  return listeners.length > 0 && listeners.every(({ inode }) => sockets.has(inode));
}
