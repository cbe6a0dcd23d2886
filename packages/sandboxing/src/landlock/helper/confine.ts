// Landlock and seccomp bind one thread. Executing the command ends Node's other threads, so none stays unconfined.
import { writeSync } from "node:fs";
import { constants } from "node:os";
import type { Plan } from "../plan.ts";
import { addressOf, checked, lastError, libc } from "./libc.ts";
import { restrictFiles } from "./ruleset.ts";

export const PR_SET_PDEATHSIG = 1;
const [PR_SET_SECCOMP, SECCOMP_MODE_FILTER, PR_SET_NO_NEW_PRIVS] = [22, 2, 38];
const CAPABILITY_VERSION_3 = 0x20080522;
const [F_SETFD, SIG_DFL] = [2, 0];
const INSTRUCTION_BYTES = 8;
const [CANNOT_EXECUTE, NOT_FOUND] = [126, 127];

/** Even root keeps no capability, and gains none back by executing a program. */
export function dropPrivileges(): void {
  checked("no_new_privs", libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  const header = Buffer.alloc(8);
  header.writeUInt32LE(CAPABILITY_VERSION_3);
  checked("capset", libc.capset(header, Buffer.alloc(24)));
}

export function installFilter(filter: Buffer): void {
  // struct sock_fprog, followed by the instructions that it points to.
  const headerBytes = 16;
  const program = Buffer.alloc(headerBytes + filter.length);
  const address = addressOf(program);
  filter.copy(program, headerBytes);
  program.writeUInt16LE(filter.length / INSTRUCTION_BYTES, 0);
  program.writeBigUInt64LE(address + BigInt(headerBytes), 8);
  checked("seccomp", libc.prctlWithPointer(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0));
}

/** Becomes the command. It returns, with the exit status, only if that cannot be executed. */
export function becomeConfined({ command, confinement, abi, filter }: Plan): number {
  process.chdir(command.cwd);
  dropPrivileges();
  checked("pdeathsig", libc.prctl(PR_SET_PDEATHSIG, constants.signals.SIGKILL, 0, 0, 0));
  restrictFiles(confinement, abi);
  installFilter(Buffer.from(filter, "base64"));

  // Node ignores these signals and marks its streams close-on-exec. Both would carry over.
  for (const signal of [constants.signals.SIGPIPE, constants.signals.SIGXFSZ]) libc.signal(signal, SIG_DFL);
  for (const stream of [0, 1, 2]) libc.fcntl(stream, F_SETFD, 0);
  libc.clearenv();
  for (const [name, value] of Object.entries({ ...command.env, PWD: command.cwd })) {
    if (value !== undefined) libc.setenv(name, value, 1);
  }
  const [program = ""] = command.argv;
  libc.execvp(program, [...command.argv, null]);
  const isMissing = lastError() === "ENOENT";
  writeSync(2, `Cannot start ${program}: ${isMissing ? "no such file" : "it cannot be executed"}.\n`);
  return isMissing ? NOT_FOUND : CANNOT_EXECUTE;
}
