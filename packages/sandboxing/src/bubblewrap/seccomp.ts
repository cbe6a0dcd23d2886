// A network namespace cuts off IP, but not the host's Unix sockets, which are reached by path, nor vsock.
// This classic BPF program closes those.
import { UserError } from "@codex/protocol";

const ARCHITECTURES: Record<string, { audit: number; socket: number; socketpair: number }> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53 },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199 },
};
const IO_URING_SETUP = 425;
const X32_SYSCALL_BIT = 0x40000000;
const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];
const [EPERM, ENOSYS] = [1, 38];

/** Offsets in `struct seccomp_data`. Arguments are read by their low half, which is all that an `int` uses. */
const FIELD = { syscall: 0, architecture: 4, firstArgument: 16, secondArgument: 24 };

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const fail = (errno: number): Instruction => [0x06, 0, 0, 0x00050000 + errno];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const mask = (bits: number): Instruction => [0x54, 0, 0, bits];
const ifEqual = (value: number, ...body: Instruction[]): Instruction[] => [[0x15, 0, body.length, value], ...body];
const ifNotEqual = (value: number, ...body: Instruction[]): Instruction[] => [[0x15, body.length, 0, value], ...body];
const ifAtLeast = (value: number, ...body: Instruction[]): Instruction[] => [[0x35, 0, body.length, value], ...body];
const allowOnly = (...values: number[]): Instruction[] => [
  ...values.flatMap((value) => ifEqual(value, ALLOW)),
  fail(EPERM),
];

export function offlineFilter(architecture: string): Buffer {
  const numbers = ARCHITECTURES[architecture];
  if (!numbers) {
    throw new UserError(
      `The sandbox can cut off the network only on x64 and arm64, not on ${architecture}. Allow network access with sandbox_workspace_write.network_access.`,
    );
  }
  return assemble([
    // Another ABI has other numbers, and would slip past the checks below.
    load(FIELD.architecture),
    ...ifNotEqual(numbers.audit, fail(ENOSYS)),
    load(FIELD.syscall),
    ...ifAtLeast(X32_SYSCALL_BIT, fail(ENOSYS)),
    // A ring can open sockets without a system call.
    ...ifEqual(IO_URING_SETUP, fail(ENOSYS)),
    ...ifEqual(numbers.socket, load(FIELD.firstArgument), ...allowOnly(AF_INET, AF_INET6, AF_NETLINK)),
    // One end of a datagram pair can be aimed at any path, so only connected kinds are allowed.
    ...ifEqual(
      numbers.socketpair,
      load(FIELD.firstArgument),
      ...ifNotEqual(AF_UNIX, fail(EPERM)),
      load(FIELD.secondArgument),
      mask(SOCK_TYPE_MASK),
      ...allowOnly(SOCK_STREAM, SOCK_SEQPACKET),
    ),
    ALLOW,
  ]);
}

function assemble(program: Instruction[]): Buffer {
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(skipIfTrue, index * 8 + 2);
    bytes.writeUInt8(skipIfFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}
