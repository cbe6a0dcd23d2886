// Node has no Unix sockets on Windows. There the socket's file holds the name of a pipe. All users share the pipes'
// names, so it is random, and nobody can take it in advance.
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { readRegularFile, readTextOrEmpty } from "../files/regular-file.ts";
import { IS_WINDOWS } from "./platform.ts";

const PIPE_NAME = /^\\\\\.\\pipe\\codex-[\da-f-]{36}$/;

/** Null where a socket is a file itself. */
export function newPipeName(): string | null {
  return IS_WINDOWS ? `\\\\.\\pipe\\codex-${randomUUID()}` : null;
}

export function namesPipe(path: string): boolean {
  return IS_WINDOWS && PIPE_NAME.test(readTextOrEmpty(path));
}

/** What to connect to for the socket's file at `path`. Throws if it is missing, or on Windows names no pipe. */
export function socketEndpoint(path: string): string {
  if (!IS_WINDOWS) return realpathSync(path);
  const name = readRegularFile(path).toString();
  if (PIPE_NAME.test(name)) return name;
  throw Object.assign(new Error(`${path} is not a socket`), { code: "ENOTSOCK" });
}
