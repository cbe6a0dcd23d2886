import { hostname } from "node:os";
import { isRunning } from "@codex/host";

/** Names this process in what it is still working on. */
export const OWNER = `${process.pid}@${hostname()}`;

/** One on another machine counts as dead, which only makes an undo ask first. */
export function isAlive(owner: string): boolean {
  const [pid = "", host] = owner.split("@");
  return host === hostname() && isRunning(Number(pid));
}
