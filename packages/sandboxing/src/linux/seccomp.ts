// A classic BPF program for what namespaces and Landlock leave open.
import { constants } from "node:os";
import { AF, SOCK, type Syscall, syscallNumber } from "@codex/host";

export interface FilterOptions {
  /**
   * `isolated` is for a network namespace, which cuts off IP but not vsock and the like. With `asked`, the agent answers
   * each call that makes or connects an IP socket. Socket pairs always work.
   */
  sockets: "all" | "isolated" | "asked" | "none";
  /** Named Unix sockets. They are safe only where Landlock keeps the machine's out of reach. */
  unixSockets: boolean;
  /** Modes, owners, times and extended attributes, which Landlock does not cover. */
  metadata: "all" | "asked" | "none";
  /** The ways to empty a file without opening it for writing, which early Landlock does not cover. */
  denyTruncation?: boolean;
  /** The agent is asked before each call that changes a file. */
  asksWrites?: boolean;
  /**
   * For commands that share the machine's processes. With `scoped`, Landlock keeps signals inside, and with `asked` the
   * agent does. `ownGroup` leaves only signals to the caller's process group, which must hold no program from outside.
   */
  signals?: "scoped" | "asked" | "ownGroup" | "none";
  /** For commands that share the machine's System V shared memory, semaphores and message queues. */
  systemV?: "asked" | "none";
}

/** Each takes its target first. */
export const SIGNAL_CALLS = ["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"] as const;
export const SYSTEM_V_CALLS = [
  "shmget",
  "shmat",
  "shmctl",
  "semget",
  "semop",
  "semtimedop",
  "semctl",
  "msgget",
  "msgsnd",
  "msgrcv",
  "msgctl",
] as const;

export const METADATA_CALLS = [
  "chmod",
  "fchmod",
  "fchmodat",
  "fchmodat2",
  "chown",
  "lchown",
  "fchown",
  "fchownat",
  "utime",
  "utimes",
  "futimesat",
  "utimensat",
  "setxattr",
  "lsetxattr",
  "fsetxattr",
  "removexattr",
  "lremovexattr",
  "fremovexattr",
] as const;
/** With `open` and `openat`, whose flags a filter can test, these are the calls that make, change or remove a file. */
export const WRITE_CALLS = [
  "openat2",
  "creat",
  "truncate",
  "ftruncate",
  "unlink",
  "unlinkat",
  "rmdir",
  "rename",
  "renameat",
  "renameat2",
  "mkdir",
  "mkdirat",
  "symlink",
  "symlinkat",
  "link",
  "linkat",
  "chmod",
  "fchmod",
  "fchmodat",
  "fchmodat2",
] as const;
/** Programs fall back to the older calls. */
const NEWEST_METADATA_CALLS = ["setxattrat", "removexattrat", "file_setattr"] as const;

const AUDIT_ARCHITECTURE = process.arch === "x64" ? 0xc000003e : 0xc00000b7;
const X32_SYSCALL_BIT = 0x40000000;
const [NETLINK_ROUTE, IPPROTO_TCP, IPPROTO_UDP, MSG_FASTOPEN] = [0, 6, 17, 0x20000000];
const [TIOCSTI, TIOCLINUX, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR] = [0x5412, 0x541c, 0x40086602, 0x401c5820];
const [F_SETOWN, F_SETOWN_EX, FIOSETOWN, SIOCSPGRP] = [8, 15, 0x8901, 0x8902];
const [O_ACCMODE, O_CREAT, O_TRUNC] = [3, 0o100, 0o1000];

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const ASK: Instruction = [0x06, 0, 0, 0x7fc00000];
const DENY: Instruction = [0x06, 0, 0, 0x00050000 + constants.errno.EPERM];
const NO_SUCH_CALL: Instruction = [0x06, 0, 0, 0x00050000 + constants.errno.ENOSYS];

const loadNumber: Instruction = [0x20, 0, 0, 0];
const loadArchitecture: Instruction = [0x20, 0, 0, 4];
/** Its low half, which is all that an `int` uses. */
const loadArgument = (index: number): Instruction => [0x20, 0, 0, 16 + index * 8];
const loadHighHalf = (index: number): Instruction => [0x20, 0, 0, 20 + index * 8];
const mask = (bits: number): Instruction => [0x54, 0, 0, bits];
const ifEqual = (value: number, ...body: Instruction[]): Instruction[] => [[0x15, 0, body.length, value], ...body];
const ifNotEqual = (value: number, ...body: Instruction[]): Instruction[] => [[0x15, body.length, 0, value], ...body];
const ifAtLeast = (value: number, ...body: Instruction[]): Instruction[] => [[0x35, 0, body.length, value], ...body];
const ifAny = (values: number[], ...body: Instruction[]): Instruction[] =>
  values.flatMap((value) => ifEqual(value, ...body));

/** `body` has to end in a verdict on every path. */
function onCalls(names: readonly Syscall[], ...body: Instruction[]): Instruction[] {
  return ifAny(
    names.flatMap((name) => syscallNumber(name) ?? []),
    ...body,
  );
}

export function seccompFilter(options: FilterOptions): Buffer {
  const { sockets, metadata, denyTruncation, asksWrites, signals, systemV } = options;
  const checksSignals = signals !== undefined && signals !== "scoped";
  const deniedRequests = [
    TIOCSTI,
    TIOCLINUX,
    ...(metadata === "all" ? [] : [FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR]),
    ...(checksSignals ? [FIOSETOWN, SIOCSPGRP] : []),
  ];
  return assemble([
    // Another ABI has other numbers, and would slip past the checks below.
    loadArchitecture,
    ...ifNotEqual(AUDIT_ARCHITECTURE, NO_SUCH_CALL),
    loadNumber,
    ...ifAtLeast(X32_SYSCALL_BIT, NO_SUCH_CALL),
    // A ring can open sockets without a system call. The kernel's keyring holds the user's tickets and passphrases.
    ...onCalls(["io_uring_setup", "keyctl", "add_key", "request_key"], NO_SUCH_CALL),
    // What is pushed into a terminal's input would be run by the user's shell.
    ...onCalls(["ioctl"], loadArgument(1), ...ifAny(deniedRequests, DENY), ALLOW),
    ...(sockets === "all" ? [] : socketRules(options)),
    ...(signals ? limitRules() : []),
    ...(checksSignals ? signalRules(signals) : []),
    ...(systemV ? onCalls(SYSTEM_V_CALLS, systemV === "asked" ? ASK : DENY) : []),
    ...(denyTruncation ? truncationRules() : []),
    ...(denyTruncation || asksWrites ? openRules(options) : []),
    ...(metadata === "all" ? [] : onCalls(METADATA_CALLS, metadata === "asked" ? ASK : DENY)),
    ...(metadata === "all" ? [] : onCalls(NEWEST_METADATA_CALLS, NO_SUCH_CALL)),
    ...(asksWrites ? onCalls(WRITE_CALLS, ASK) : []),
    ALLOW,
  ]);
}

function socketRules({ sockets, unixSockets }: FilterOptions): Instruction[] {
  const loadType = [loadArgument(1), mask(SOCK.typeMask)];
  const tcpOrUdp = [
    ...loadType,
    ...ifEqual(SOCK.stream, loadArgument(2), ...ifAny([0, IPPROTO_TCP], ASK), DENY),
    ...ifEqual(SOCK.datagram, loadArgument(2), ...ifAny([0, IPPROTO_UDP], ASK), DENY),
    DENY,
  ];
  // Programs list the network interfaces this way.
  const routesOnly = [loadArgument(2), ...ifEqual(NETLINK_ROUTE, ALLOW), DENY];
  const denyFastOpen = (flags: number): Instruction[] => [
    loadArgument(flags),
    mask(MSG_FASTOPEN),
    ...ifEqual(0, ALLOW),
    DENY,
  ];
  return [
    ...onCalls(
      ["socket"],
      loadArgument(0),
      ...(unixSockets ? ifEqual(AF.unix, ALLOW) : []),
      ...(sockets === "isolated" ? ifAny([AF.inet, AF.inet6, AF.netlink], ALLOW) : ifEqual(AF.netlink, ...routesOnly)),
      ...(sockets === "asked" ? ifAny([AF.inet, AF.inet6], ...tcpOrUdp) : []),
      DENY,
    ),
    // One end of a datagram pair can be aimed at any path.
    ...onCalls(
      ["socketpair"],
      loadArgument(0),
      ...ifNotEqual(AF.unix, DENY),
      ...(unixSockets ? [ALLOW] : [...loadType, ...ifAny([SOCK.stream, SOCK.seqpacket], ALLOW), DENY]),
    ),
    ...(sockets === "asked"
      ? [
          ...onCalls(["connect"], ASK),
          // With this flag, sending connects.
          ...onCalls(["sendto", "sendmmsg"], ...denyFastOpen(3)),
          ...onCalls(["sendmsg"], ...denyFastOpen(2)),
        ]
      : []),
  ];
}

/** Lowering another process's limits ends it as surely as a signal does. */
function limitRules(): Instruction[] {
  const onlyReading = [loadArgument(2), ...ifNotEqual(0, DENY), loadHighHalf(2), ...ifNotEqual(0, DENY), ALLOW];
  return onCalls(["prlimit64"], loadArgument(0), ...ifEqual(0, ALLOW), ...onlyReading);
}

function signalRules(signals: FilterOptions["signals"]): Instruction[] {
  const verdict = signals === "asked" ? ASK : DENY;
  const allowZero = (index: number): Instruction[] => [loadArgument(index), ...ifEqual(0, ALLOW)];
  return [
    // Signal 0 only asks whether a process exists.
    ...onCalls(["kill"], ...allowZero(1), ...(signals === "ownGroup" ? allowZero(0) : []), verdict),
    ...onCalls(SIGNAL_CALLS, verdict),
    // The descriptor could be swapped after a check. Programs fall back to `kill`.
    ...onCalls(["pidfd_send_signal"], NO_SUCH_CALL),
    // A file's owner gets a signal when the file is ready.
    ...onCalls(
      ["fcntl"],
      loadArgument(1),
      ...ifEqual(F_SETOWN, ...allowZero(2), verdict),
      ...ifEqual(F_SETOWN_EX, DENY),
      ALLOW,
    ),
  ];
}

function truncationRules(): Instruction[] {
  return [
    ...onCalls(["truncate"], DENY),
    // Its flags are behind a pointer, where a filter cannot see them.
    ...onCalls(["openat2"], NO_SUCH_CALL),
  ];
}

function openRules({ denyTruncation, asksWrites }: FilterOptions): Instruction[] {
  const checkFlags = (index: number): Instruction[] => [
    ...(denyTruncation
      ? [loadArgument(index), mask(O_TRUNC | O_ACCMODE), ...ifAny([O_TRUNC, O_TRUNC | O_ACCMODE], DENY)]
      : []),
    ...(asksWrites ? [loadArgument(index), mask(O_ACCMODE | O_CREAT | O_TRUNC), ...ifNotEqual(0, ASK)] : []),
    ALLOW,
  ];
  return [...onCalls(["openat"], ...checkFlags(2)), ...onCalls(["open"], ...checkFlags(1))];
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
