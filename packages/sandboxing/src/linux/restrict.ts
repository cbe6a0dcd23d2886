// What a helper gives up for good, for itself and all that it starts.
import { ints, words } from "@codex/host";
import type { Batch, Cell } from "./helper/batch.ts";
import type { Ruleset } from "./ruleset.ts";

const PR_SET_NO_NEW_PRIVS = 38;
const CAPABILITY_VERSION_3 = 0x20080522;
const SECCOMP_SET_MODE_FILTER = 1;
const INSTRUCTION_BYTES = 8;

/** Even root keeps no capability, and gains none back by executing a program. */
export function dropPrivileges(batch: Batch): void {
  batch.call("prctl", PR_SET_NO_NEW_PRIVS, 1);
  batch.call("capset", ints(CAPABILITY_VERSION_3, 0), Buffer.alloc(24));
}

export function enforceRuleset(batch: Batch, ruleset: Ruleset): void {
  batch.call("landlock_restrict_self", batch.receive(ruleset.descriptor), 0);
}

export function installFilter(batch: Batch, filter: Buffer, flags = 0): Cell {
  const program = words(filter.length / INSTRUCTION_BYTES, batch.store(filter).address);
  return batch.call("seccomp", SECCOMP_SET_MODE_FILTER, flags, program);
}
