// The C library's calls that Node lacks. Linux passes a variadic function's integers and pointers like any others.
import { getSystemErrorName } from "node:util";
import { loadKoffi } from "../../load-koffi.ts";

type Argument = number | string | Buffer | null | (string | null)[];
type Call = (...args: Argument[]) => number;

const koffi = loadKoffi();
const library = koffi.load(null);
const declare = (signature: string): Call => library.func(signature) as Call;

export const libc = {
  createRuleset: declare("long syscall(long, void *, size_t, long)"),
  addRule: declare("long syscall(long, long, long, void *, long)"),
  restrictSelf: declare("long syscall(long, long, long)"),
  prctl: declare("int prctl(int, long, long, long, long)"),
  prctlWithPointer: declare("int prctl(int, long, void *, long, long)"),
  capset: declare("int capset(void *, void *)"),
  fcntl: declare("int fcntl(int, int, long)"),
  signal: declare("long signal(int, long)"),
  clearenv: declare("int clearenv()"),
  setenv: declare("int setenv(const char *, const char *, int)"),
  execvp: declare("int execvp(const char *, const char **)"),
  waitid: declare("int waitid(int, int, void *, int)"),
  waitpid: declare("int waitpid(int, void *, int)"),
};

export function lastError(): string {
  return getSystemErrorName(-koffi.errno());
}

/** Passes a call's result on, or throws if it failed. */
export function checked(what: string, result: number): number {
  if (result < 0) throw new Error(`${what} failed with ${lastError()}`);
  return result;
}

export function addressOf(buffer: Buffer): bigint {
  return koffi.address(buffer);
}
