import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";

/** As a shell reports it: the exit code, or 128 plus the number of the signal that ended the process. */
export function exitStatus(child: ChildProcess): Promise<number> {
  return new Promise((settle) => {
    child.once("exit", (code, signal) => settle(signal ? 128 + constants.signals[signal] : (code ?? 1)));
  });
}
