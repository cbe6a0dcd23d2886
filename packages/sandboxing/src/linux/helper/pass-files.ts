// Open files and pids over a Unix socket. Each message is one byte with control data.
import { addressOf, AF, ints, SOCK, SOL_SOCKET, syscall, trySyscall, words } from "@codex/host";

const [SCM_RIGHTS, SCM_CREDENTIALS, SO_PASSCRED] = [1, 2, 16];
const [MSG_DONTWAIT, MSG_NOSIGNAL] = [0x40, 0x4000];
export const MSG_CMSG_CLOEXEC = 0x40000000;
/** The size of `struct cmsghdr`, which its data follows. */
export const FIRST_FILE_OFFSET = 16;
const CONTROL_LENGTH_OFFSET = 40;

export function controlMessage(files: number[]): Buffer {
  const length = FIRST_FILE_OFFSET + files.length * 4;
  return Buffer.concat([words(length), ints(SOL_SOCKET, SCM_RIGHTS, ...files)], Math.ceil(length / 8) * 8);
}

/** A `struct msghdr` with one part. */
export function messageHeader(vector: number | bigint, control: number | bigint, controlBytes: number): Buffer {
  return words(0, 0, vector, 1, control, controlBytes, 0);
}

export function socketPair(type: number): [ours: number, theirs: number] {
  const ends = Buffer.alloc(8);
  syscall("socketpair", AF.unix, type | SOCK.cloexec, 0, ends);
  return [ends.readInt32LE(0), ends.readInt32LE(4)];
}

/** A pair on which our end learns the pid of each sender. */
export function filesSocketPair(): [ours: number, theirs: number] {
  const pair = socketPair(SOCK.seqpacket);
  syscall("setsockopt", pair[0], SOL_SOCKET, SO_PASSCRED, ints(1), 4);
  return pair;
}

/** The kernel reads these through pointers, so they are kept for good. */
const scratch = { byte: Buffer.alloc(1), vector: Buffer.alloc(16), control: Buffer.alloc(128) };

function scratchHeader(controlBytes: number): Buffer {
  words(addressOf(scratch.byte), 1).copy(scratch.vector);
  return messageHeader(addressOf(scratch.vector), addressOf(scratch.control), controlBytes);
}

export function sendFiles(socket: number, files: number[]): void {
  syscall("sendmsg", socket, scratchHeader(controlMessage(files).copy(scratch.control)), MSG_NOSIGNAL);
}

/** The next message, if one is waiting. */
export function receiveMessage(socket: number): { pid: number; file: number } | null {
  const { control } = scratch;
  const header = scratchHeader(control.length);
  if (trySyscall("recvmsg", socket, header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) <= 0) return null;
  const message = { pid: -1, file: -1 };
  for (let at = 0; at < header.readInt32LE(CONTROL_LENGTH_OFFSET); at += Math.ceil(control.readInt32LE(at) / 8) * 8) {
    const [type, first] = [control.readInt32LE(at + 12), control.readInt32LE(at + FIRST_FILE_OFFSET)];
    if (type === SCM_CREDENTIALS) message.pid = first;
    if (type === SCM_RIGHTS) message.file = first;
  }
  return message;
}
