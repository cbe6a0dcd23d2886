// System calls that the agent makes itself, through Koffi.
import { lazy } from "@codex/protocol";
import { loadKoffi } from "./load-koffi.ts";
import { isSupported, type Syscall, SyscallError, syscallNumber } from "./syscalls.ts";

type Argument = number | bigint | string | Buffer;

const MFD_CLOEXEC = 1;

const libc = lazy(() => {
  const koffi = loadKoffi();
  // Linux passes a variadic function's integers like any others.
  const call = koffi.load(null).func("long syscall(long, long, long, long, long, long, long)");
  return { koffi, call: call as (...args: (number | bigint)[]) => number };
});

/** The buffer has to stay referenced for as long as the address is in use. */
export function addressOf(buffer: Buffer): bigint {
  return libc().koffi.address(buffer);
}

/** Gives the result, or the error's number below zero. */
export function trySyscall(name: Syscall, ...args: Argument[]): number {
  const { koffi, call } = libc();
  const held = args.map((arg) => (typeof arg === "string" ? Buffer.from(`${arg}\0`) : arg));
  const values = held.map((arg) => (Buffer.isBuffer(arg) ? addressOf(arg) : arg));
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = values;
  const result = call(syscallNumber(name) ?? -1, a, b, c, d, e, f);
  return result < 0 ? -koffi.errno() : result;
}

/** Throws a `SyscallError` if it fails. */
export function syscall(name: Syscall, ...args: Argument[]): number {
  const result = trySyscall(name, ...args);
  if (result < 0) throw new SyscallError(name, -result);
  return result;
}

/** A file in memory, with no name that a command could reach. */
export function anonymousFile(): number {
  return syscall("memfd_create", "codex", MFD_CLOEXEC);
}

/** Whether this is a Linux on which the functions above work. */
export const hasSystemCalls = lazy((): boolean => {
  try {
    return process.platform === "linux" && isSupported(process.arch) && trySyscall("getuid") >= 0;
  } catch {
    return false;
  }
});
