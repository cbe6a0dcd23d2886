import { readFileSync, readlinkSync } from "node:fs";
import { tryOr } from "@codex/protocol";
import { childrenOf } from "./descendants.ts";
import { readProcess } from "./process-info.ts";

const fileOf = (pid: number, descriptor: number): string =>
  tryOr(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), "");

const parentOf = (pid: number): number => readProcess(pid)?.parent ?? 0;

/** npm gives itself this title, and starts a program through a shell that may replace itself. */
const isNpx = (pid: number): boolean =>
  tryOr(() => readFileSync(`/proc/${pid}/cmdline`, "latin1"), "").startsWith("npm exec");

/**
 * Whether a running command prints to our standard input, as in `command | codex`, `command | npx codex` or
 * `codex < <(command)`. False for a pipe that any other parent holds or was given, and on systems other than Linux.
 */
export function isFedByCommand(): boolean {
  const input = fileOf(process.pid, 0);
  if (!input.startsWith("pipe:")) return false;
  const reader = [process.ppid, parentOf(process.ppid)].find(isNpx) ?? process.pid;
  return [parentOf(reader), reader]
    .flatMap((parent) => childrenOf(parent))
    .some((pid) => pid !== process.pid && [1, 2].some((descriptor) => fileOf(pid, descriptor) === input));
}
