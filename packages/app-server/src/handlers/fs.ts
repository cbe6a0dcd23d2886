import { mkdir } from "node:fs/promises";
import { errorCode, fileErrorReason, RPC_ERROR, RpcError, UserError } from "@codex/protocol";
import type { Connection } from "../connection.ts";
import type { Handlers } from "../handler.ts";
import * as files from "../workspace/files.ts";
import { PathWatch } from "../workspace/path-watch.ts";
import { stateOf } from "../state-of.ts";

const watchesOf = stateOf((connection: Connection) => {
  const watches = new Map<string, PathWatch>();
  connection.closed.addEventListener("abort", () => {
    for (const watch of watches.values()) watch.close();
  });
  return watches;
});

/** Runs `action` on an absolute path. What the system refuses becomes an error with the system's code as data. */
async function onPath<T>(verb: string, path: string, action: (path: string) => T | Promise<T>): Promise<T> {
  try {
    return await action(files.checkAbsolute(path));
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw new RpcError(RPC_ERROR.internal, `Cannot ${verb} ${path}: ${fileErrorReason(error)}.`, { code });
  }
}

export const fsHandlers = {
  "fs/readFile": async ({ path }) => ({ dataBase64: await onPath("read", path, files.readBase64) }),

  async "fs/writeFile"({ path, dataBase64 }) {
    await onPath("write", path, (file) => files.writeBase64(file, dataBase64));
  },

  async "fs/createDirectory"({ path, recursive }) {
    await onPath("make", path, (folder) => mkdir(folder, { recursive: recursive ?? true }));
  },

  "fs/createUniqueDirectory": (requested) => onPath("make", requested.path, () => files.createUniqueFolder(requested)),

  "fs/getMetadata": ({ path }) => onPath("look at", path, files.readMetadata),

  "fs/readDirectory": async ({ path }) => ({ entries: await onPath("list", path, files.listFolder) }),

  async "fs/remove"({ path, recursive, force }) {
    const options = { recursive: recursive ?? true, force: force ?? true };
    await onPath("remove", path, (target) => files.remove(target, options));
  },

  async "fs/copy"({ sourcePath, destinationPath, recursive }) {
    const source = files.checkAbsolute(sourcePath);
    await onPath(`copy ${source} to`, destinationPath, (target) => files.copy(source, target, recursive ?? false));
  },

  "fs/watch"({ watchId, path: asked }, { connection }) {
    const watches = watchesOf(connection);
    if (watches.has(watchId)) throw new UserError(`The watchId "${watchId}" is in use. Unwatch it, or choose another.`);
    const onChange = (changedPaths: string[]): void =>
      connection.notify({ method: "fs/changed", params: { watchId, changedPaths } });
    return onPath("watch", asked, (path) => {
      if (!connection.closed.aborted) watches.set(watchId, new PathWatch(path, onChange));
      return { path };
    });
  },

  "fs/unwatch"({ watchId }, { connection }) {
    const watches = watchesOf(connection);
    watches.get(watchId)?.close();
    watches.delete(watchId);
  },
} satisfies Partial<Handlers>;
