import { hostname } from "node:os";
import { errorCode } from "@codex/protocol";

/** Names this process in what it is still working on. */
export const OWNER = `${process.pid}@${hostname()}`;

/** One on another machine counts as dead, which only makes an undo ask first. */
export function isAlive(owner: string): boolean {
  const [pid = "", host] = owner.split("@");
  try {
    return host === hostname() && Number(pid) > 0 && process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
