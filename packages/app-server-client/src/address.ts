import { connect, type Socket } from "node:net";
import { join, resolve } from "node:path";
import { socketEndpoint } from "@codex/host";

const UNIX_PREFIX = "unix://";

export function defaultSocketPath(codexHome: string): string {
  return join(codexHome, "app-server-control", "app-server-control.sock");
}

/** The file that a `unix://` address names. Null for any other address. */
export function socketPathOf(address: string, codexHome: string): string | null {
  if (!address.startsWith(UNIX_PREFIX)) return null;
  const path = address.slice(UNIX_PREFIX.length);
  return path === "" ? defaultSocketPath(codexHome) : resolve(path);
}

/** A path that is too long for a socket is a link to one, and only the link's target can be connected to. */
export function connectToSocketFile(path: string): Socket {
  return connect(socketEndpoint(path));
}
