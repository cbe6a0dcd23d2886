// System V's shared memory, semaphores and message queues, which Landlock does not cover. The broker makes each one on a
// command's behalf, and lets commands use only those. Every argument that it checks is a number in a register.
import { constants } from "node:os";
import { trySyscall } from "@codex/host";
import type { Answer, Call } from "../linux/broker.ts";

const { EACCES, EEXIST } = constants.errno;
const [IPC_PRIVATE, IPC_CREAT, IPC_EXCL, MODE_BITS] = [0, 0o1000, 0o2000, 0o777];
/** `SHM_STAT`, `SEM_STAT` and the like take a position in the kernel's table in place of an id. */
const BY_POSITION = { shmctl: [13, 15], semctl: [18, 20], msgctl: [11, 13] };

export class SystemVObjects {
  /** Each as its kind and id, such as `shm:7`. */
  readonly #own = new Set<string>();

  answer(call: Call): Answer {
    const { name = "" } = call;
    if (name === "shmget" || name === "semget" || name === "msgget") return this.#get(name, call);
    const isByPosition =
      (name === "shmctl" || name === "semctl" || name === "msgctl") &&
      BY_POSITION[name].includes(call.int(name === "semctl" ? 2 : 1));
    return !isByPosition && this.#own.has(`${name.slice(0, 3)}:${call.int(0)}`) ? "kernel" : -EACCES;
  }

  #get(name: "shmget" | "semget" | "msgget", call: Call): number {
    const size = name === "msgget" ? [] : [name === "shmget" ? Number(call.pointer(1)) : call.int(1)];
    // Other flags ask for huge pages, which the agent may have a right to and a command does not.
    const [key, flags] = [call.int(0), call.int(size.length + 1) & (IPC_CREAT | IPC_EXCL | MODE_BITS)];
    const entryOf = (id: number): string => `${name.slice(0, 3)}:${id}`;
    if (key === IPC_PRIVATE || flags & IPC_CREAT) {
      const made = trySyscall(name, key, ...size, flags | IPC_EXCL);
      if (made >= 0) this.#own.add(entryOf(made));
      if (made !== -EEXIST || flags & IPC_EXCL) return made;
    }
    const found = trySyscall(name, key, ...size, flags & MODE_BITS);
    return found < 0 || this.#own.has(entryOf(found)) ? found : -EACCES;
  }
}
