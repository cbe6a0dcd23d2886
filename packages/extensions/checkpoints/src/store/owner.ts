import { hostname } from "node:os";
import { isRunning } from "@codex/host";

/** Identifies this process in the records that it has not completed yet. */
export const OWNER = `${process.pid}@${hostname()}`;

/** A process on another machine counts as dead. That only makes an undo ask first. */
export function isAlive(owner: string): boolean {
  const [pid = "", host] = owner.split("@");
  return host === hostname() && isRunning(Number(pid));
}
