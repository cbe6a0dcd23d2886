// A classic BPF program for what namespaces and Landlock leave open.
import { UserError } from "@codex/protocol";

export interface FilterOptions {
  /**
   * `ip` is for a network namespace, which cuts off IP but not the host's Unix sockets, reached by path, nor vsock.
   * Socket pairs always work.
   */
  sockets: "all" | "ip" | "none";
  /** Modes, owners, times and extended attributes, which Landlock does not cover. */
  denyMetadata?: boolean;
  /** The ways to empty a file without opening it for writing, which early Landlock does not cover. */
  denyTruncation?: boolean;
}

interface Numbers {
  audit: number;
  socket: number;
  socketpair: number;
  ioctl: number;
  truncate: number;
  open?: number;
  openat: number;
  /** The chmod, chown, utime, setxattr and removexattr families. */
  metadata: number[];
}

/** fchmodat2, setxattrat, removexattrat and file_setattr, which have one number everywhere. */
const NEWER_METADATA = [452, 463, 466, 469];
const ARCHITECTURES: Record<string, Numbers> = {
  x64: {
    audit: 0xc000003e,
    socket: 41,
    socketpair: 53,
    ioctl: 16,
    truncate: 76,
    open: 2,
    openat: 257,
    metadata: [90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280, ...NEWER_METADATA],
  },
  arm64: {
    audit: 0xc00000b7,
    socket: 198,
    socketpair: 199,
    ioctl: 29,
    truncate: 45,
    openat: 56,
    metadata: [5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88, ...NEWER_METADATA],
  },
};
const OPENAT2 = 437;
const NETLINK_ROUTE = 0;
const [TIOCSTI, TIOCLINUX, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR] = [0x5412, 0x541c, 0x40086602, 0x401c5820];
const [O_ACCMODE, O_TRUNC] = [3, 0o1000];
const IO_URING_SETUP = 425;
const X32_SYSCALL_BIT = 0x40000000;
const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];
const [EPERM, ENOSYS] = [1, 38];

/** Offsets in `struct seccomp_data`. Arguments are read by their low half, which is all that an `int` uses. */
const FIELD = { syscall: 0, architecture: 4, firstArgument: 16, secondArgument: 24, thirdArgument: 32 };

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

const denyOnly = (...values: number[]): Instruction[] => [
  ...values.flatMap((value) => ifEqual(value, fail(EPERM))),
  ALLOW,
];

export function seccompFilter(architecture: string, options: FilterOptions): Buffer {
  const numbers = ARCHITECTURES[architecture];
  if (!numbers) {
    throw new UserError(
      `The sandbox can filter system calls only on x64 and arm64, not on ${architecture}. Use bubblewrap, and allow network access with sandbox_workspace_write.network_access.`,
    );
  }
  const { sockets, denyMetadata, denyTruncation } = options;
  return assemble([
    // Another ABI has other numbers, and would slip past the checks below.
    load(FIELD.architecture),
    ...ifNotEqual(numbers.audit, fail(ENOSYS)),
    load(FIELD.syscall),
    ...ifAtLeast(X32_SYSCALL_BIT, fail(ENOSYS)),
    // A ring can open sockets without a system call.
    ...ifEqual(IO_URING_SETUP, fail(ENOSYS)),
    // What is pushed into a terminal's input would be run by the user's shell.
    ...ifEqual(
      numbers.ioctl,
      load(FIELD.secondArgument),
      ...denyOnly(TIOCSTI, TIOCLINUX, ...(denyMetadata ? [FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR] : [])),
    ),
    ...(sockets === "all" ? [] : socketRules(numbers, sockets)),
    ...(denyTruncation ? truncationRules(numbers) : []),
    ...denyOnly(...(denyMetadata ? numbers.metadata : [])),
  ]);
}

function socketRules(numbers: Numbers, sockets: "ip" | "none"): Instruction[] {
  const families =
    sockets === "ip"
      ? allowOnly(AF_INET, AF_INET6, AF_NETLINK)
      : // Programs list the network interfaces this way.
        [...ifNotEqual(AF_NETLINK, fail(EPERM)), load(FIELD.thirdArgument), ...allowOnly(NETLINK_ROUTE)];
  return [
    ...ifEqual(numbers.socket, load(FIELD.firstArgument), ...families),
    // One end of a datagram pair can be aimed at any path, so only connected kinds are allowed.
    ...ifEqual(
      numbers.socketpair,
      load(FIELD.firstArgument),
      ...ifNotEqual(AF_UNIX, fail(EPERM)),
      load(FIELD.secondArgument),
      mask(SOCK_TYPE_MASK),
      ...allowOnly(SOCK_STREAM, SOCK_SEQPACKET),
    ),
  ];
}

function truncationRules({ truncate, open, openat }: Numbers): Instruction[] {
  const checkFlags = [mask(O_TRUNC | O_ACCMODE), ...denyOnly(O_TRUNC, O_TRUNC | O_ACCMODE)];
  return [
    ...ifEqual(truncate, fail(EPERM)),
    // Its flags are behind a pointer, where a filter cannot see them.
    ...ifEqual(OPENAT2, fail(ENOSYS)),
    ...ifEqual(openat, load(FIELD.thirdArgument), ...checkFlags),
    ...(open === undefined ? [] : ifEqual(open, load(FIELD.secondArgument), ...checkFlags)),
  ];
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
