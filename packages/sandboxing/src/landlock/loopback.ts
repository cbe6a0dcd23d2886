// IP for commands with no network, where there is no network namespace. Their TCP sockets are tied to the loopback device,
// and connect only to each other and to the agent's own ports. Their UDP sockets carry nothing.
import { closeSync, readFileSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import {
  addressOf,
  AF,
  descendantsOf,
  ints,
  O_CLOEXEC,
  SOCK,
  SOL_SOCKET,
  syscall,
  SyscallError,
  trySyscall,
  words,
} from "@codex/host";
import type { Supervisor } from "../linux/supervisor.ts";
import { connectSocket, listenersOf, localPort, socketsOf } from "../linux/tcp.ts";
import type { Answer, Call } from "../linux/broker.ts";

const { ECONNREFUSED, ENETUNREACH, ENOTCONN, ENOTSOCK, EPERM } = constants.errno;
const [SO_BINDTODEVICE, SO_ATTACH_FILTER, SO_LOCK_FILTER, F_SETFL, SHUT_WR] = [25, 26, 44, 4, 1];
/** A socket filter of one instruction, which keeps no byte of any packet. */
const DROP_ALL = words(0x06);
const MAX_ADDRESS_BYTES = 128;
const V4_IN_V6 = Buffer.from("00000000000000000000ffff", "hex");

export class Loopback {
  /** The ports on which the agent serves commands. */
  readonly agentPorts = new Set<number>();
  readonly #supervisor: Supervisor;
  readonly #hasUnixSockets: boolean;
  /** The local ports of connections to the agent that it has yet to accept. */
  readonly #unclaimed = new Set<number>();
  #ownSockets = new Set<string>();

  constructor(supervisor: Supervisor, hasUnixSockets: boolean) {
    this.#supervisor = supervisor;
    this.#hasUnixSockets = hasUnixSockets;
  }

  /** Whether a connection to one of the agent's ports comes from a command. */
  claim(socket: Socket): boolean {
    return socket.remoteAddress === "127.0.0.1" && this.#unclaimed.delete(socket.remotePort ?? 0);
  }

  async answer(call: Call): Promise<Answer> {
    if (call.name === "connect") return this.#connect(call);
    const type = call.int(1) & SOCK.typeMask;
    const socket = loopbackSocket(call.int(0), type | (call.int(1) & SOCK.nonblock));
    try {
      if (type === SOCK.datagram) silence(socket);
      return call.giveFile(socket, (call.int(1) & SOCK.cloexec) !== 0);
    } finally {
      closeSync(socket);
    }
  }

  /** Containers forbid taking another process's socket, so a connected one takes its place. */
  async #connect(call: Call): Promise<Answer> {
    const address = call.bytes(1, Math.min(Math.max(call.int(2), 0), MAX_ADDRESS_BYTES));
    const family = address.readUInt16LE(0);
    if (family !== AF.inet && family !== AF.inet6) return this.#hasUnixSockets ? "kernel" : -EPERM;
    if (!isLoopback(address, family)) return -ENETUNREACH;
    const port = address.readUInt16BE(2);
    const isAgent = this.agentPorts.has(port) && hostOf(address, family).equals(Buffer.from([127, 0, 0, 1]));
    if (!isAgent && !this.#isOwnPort(port)) return -ECONNREFUSED;

    const number = call.int(0);
    if (!readlinkSync(`/proc/${call.pid}/fd/${number}`).startsWith("socket:")) return -ENOTSOCK;
    const details = readFileSync(`/proc/${call.pid}/fdinfo/${number}`, "latin1");
    const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(details)?.[1] ?? "0", 8);
    const socket = loopbackSocket(family, SOCK.stream | SOCK.nonblock);
    try {
      await connectSocket(socket, address, () => isAgent && this.#unclaimed.add(localPort(socket)));
      syscall("fcntl", socket, F_SETFL, flags & SOCK.nonblock);
      call.giveFile(socket, (flags & O_CLOEXEC) !== 0, number);
      return 0;
    } finally {
      closeSync(socket);
    }
  }

  /** Every listener has to be a command's, since one could take the port of the machine's server on another address. */
  #isOwnPort(port: number): boolean {
    const listeners = listenersOf(process.pid).filter((listener) => listener.port === port);
    const areOwn = (): boolean => listeners.every(({ inode }) => this.#ownSockets.has(inode));
    if (!areOwn()) this.#ownSockets = new Set(descendantsOf(this.#supervisor.pid).flatMap(socketsOf));
    return listeners.length > 0 && areOwn();
  }
}

/** A process with no capabilities cannot untie it. */
function loopbackSocket(family: number, type: number): number {
  const socket = syscall("socket", family, type | SOCK.cloexec, 0);
  try {
    syscall("setsockopt", socket, SOL_SOCKET, SO_BINDTODEVICE, "lo", 3);
    return socket;
  } catch (error) {
    closeSync(socket);
    throw error;
  }
}

/**
 * Keeps a UDP socket from sending or receiving, since even on loopback it would reach the machine's DNS resolver.
 * Refusing the socket would break Java, which lists network interfaces through one, and Gradle, which binds one as it
 * starts.
 */
function silence(socket: number): void {
  syscall("setsockopt", socket, SOL_SOCKET, SO_ATTACH_FILTER, words(1, addressOf(DROP_ALL)), 16);
  syscall("setsockopt", socket, SOL_SOCKET, SO_LOCK_FILTER, ints(1), 4);
  // Linux reports that the socket is not connected, and shuts it all the same.
  const result = trySyscall("shutdown", socket, SHUT_WR);
  if (result < 0 && result !== -ENOTCONN) throw new SyscallError("shutdown", -result);
}

/** Four bytes for an IPv4 address, also in its IPv6 form, and else sixteen. */
function hostOf(address: Buffer, family: number): Buffer {
  if (family === AF.inet) return address.subarray(4, 8);
  return address.subarray(address.subarray(8, 20).equals(V4_IN_V6) ? 20 : 8, 24);
}

/** The address of all zeros means this machine too. */
function isLoopback(address: Buffer, family: number): boolean {
  const host = hostOf(address, family);
  if (host.length === 4) return host[0] === 127 || host.readUInt32BE() === 0;
  return host.length === 16 && host.subarray(0, 15).every((byte) => byte === 0) && (host[15] ?? 0) <= 1;
}
