// Linux's system calls by name, and the constants that more than one file uses.
import { getSystemErrorName } from "node:util";

/** The number on x64, then on arm64. Null where there is no such call. Newer calls have one number everywhere. */
const NUMBERS = {
  add_key: [248, 217],
  bind: [49, 200],
  capset: [126, 91],
  chdir: [80, 49],
  chmod: [90, null],
  chown: [92, null],
  clone: [56, 220],
  close_range: [436],
  connect: [42, 203],
  creat: [85, null],
  dup3: [292, 24],
  execve: [59, 221],
  exit_group: [231, 94],
  fchmod: [91, 52],
  fchmodat: [268, 53],
  fchmodat2: [452],
  fchown: [93, 55],
  fchownat: [260, 54],
  fcntl: [72, 25],
  file_setattr: [469],
  flock: [73, 32],
  fremovexattr: [199, 16],
  fsconfig: [431],
  fsetxattr: [190, 7],
  fsmount: [432],
  fsopen: [430],
  ftruncate: [77, 46],
  futimesat: [261, null],
  getgid: [104, 176],
  getsockname: [51, 204],
  getuid: [102, 174],
  inotify_add_watch: [254, 27],
  inotify_init1: [294, 26],
  io_uring_setup: [425],
  ioctl: [16, 29],
  keyctl: [250, 219],
  kill: [62, 129],
  landlock_add_rule: [445],
  landlock_create_ruleset: [444],
  landlock_restrict_self: [446],
  lchown: [94, null],
  link: [86, null],
  linkat: [265, 37],
  listen: [50, 201],
  lremovexattr: [198, 15],
  lsetxattr: [189, 6],
  memfd_create: [319, 279],
  mkdir: [83, null],
  mkdirat: [258, 34],
  mknodat: [259, 33],
  mount: [165, 40],
  mount_setattr: [442],
  move_mount: [429],
  msgctl: [71, 187],
  msgget: [68, 186],
  msgrcv: [70, 188],
  msgsnd: [69, 189],
  open: [2, null],
  open_tree: [428],
  openat: [257, 56],
  openat2: [437],
  pidfd_send_signal: [424],
  ppoll: [271, 73],
  prctl: [157, 167],
  prlimit64: [302, 261],
  read: [0, 63],
  recvfrom: [45, 207],
  recvmsg: [47, 212],
  removexattr: [197, 14],
  removexattrat: [466],
  rename: [82, null],
  renameat: [264, 38],
  renameat2: [316, 276],
  request_key: [249, 218],
  rmdir: [84, null],
  rt_sigaction: [13, 134],
  rt_sigprocmask: [14, 135],
  rt_sigqueueinfo: [129, 138],
  rt_tgsigqueueinfo: [297, 240],
  seccomp: [317, 277],
  semctl: [66, 191],
  semget: [64, 190],
  semop: [65, 193],
  semtimedop: [220, 192],
  sendmmsg: [307, 269],
  sendmsg: [46, 211],
  sendto: [44, 206],
  setns: [308, 268],
  setsid: [112, 157],
  setsockopt: [54, 208],
  shmat: [30, 196],
  shmctl: [31, 195],
  shmget: [29, 194],
  shutdown: [48, 210],
  setxattr: [188, 5],
  setxattrat: [463],
  socket: [41, 198],
  socketpair: [53, 199],
  symlink: [88, null],
  symlinkat: [266, 36],
  tgkill: [234, 131],
  tkill: [200, 130],
  truncate: [76, 45],
  unlink: [87, null],
  unlinkat: [263, 35],
  unshare: [272, 97],
  utime: [132, null],
  utimensat: [280, 88],
  utimes: [235, null],
  wait4: [61, 260],
  waitid: [247, 95],
  write: [1, 64],
} satisfies Record<string, [number] | [number, number | null]>;

export type Syscall = keyof typeof NUMBERS;
export type Architecture = "x64" | "arm64";

export function isSupported(architecture: string): architecture is Architecture {
  return architecture === "x64" || architecture === "arm64";
}

/** Null for a call that the architecture lacks. */
export function syscallNumber(name: Syscall, architecture: string = process.arch): number | null {
  const [x64, arm64 = x64] = NUMBERS[name];
  return architecture === "x64" ? x64 : arm64;
}

export class SyscallError extends Error {
  readonly errno: number;
  readonly code: string;

  constructor(name: Syscall, errno: number) {
    const code = getSystemErrorName(-errno);
    super(`${name} failed with ${code}`);
    this.errno = errno;
    this.code = code;
  }
}

export const AT_FDCWD = -100;
export const AT_EMPTY_PATH = 0x1000;
export const O_CLOEXEC = 0o2000000;
export const O_PATH = 0o10000000;
export const AF = { unix: 1, inet: 2, inet6: 10, netlink: 16 };
export const SOCK = { stream: 1, datagram: 2, seqpacket: 5, typeMask: 0xf, nonblock: 0o4000, cloexec: O_CLOEXEC };
export const SOL_SOCKET = 1;

/** A structure of 64-bit fields, as most that the kernel takes are. */
export function words(...values: (number | bigint)[]): Buffer {
  return Buffer.from(new BigInt64Array(values.map(BigInt)).buffer);
}

/** A structure of 32-bit fields. */
export function ints(...values: number[]): Buffer {
  return Buffer.from(Int32Array.from(values).buffer);
}
