import { readlinkSync } from "node:fs";
import { tryOr } from "@codex/protocol";
import { childrenOf } from "./descendants.ts";

const fileOf = (pid: number, descriptor: number): string =>
  tryOr(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), "");

/**
 * Whether a running command prints to our standard input, as in `command | codex` or `codex < <(command)`. False for a
 * pipe that our parent holds or was given, and on systems other than Linux.
 */
export function isFedByCommand(): boolean {
  const input = fileOf(process.pid, 0);
  if (!input.startsWith("pipe:")) return false;
  return [process.ppid, process.pid]
    .flatMap((parent) => childrenOf(parent))
    .some((pid) => pid !== process.pid && [1, 2].some((descriptor) => fileOf(pid, descriptor) === input));
}
