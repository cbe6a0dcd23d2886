// The file of a Unix socket.
import { once } from "node:events";
import { lstatSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, type Server } from "node:net";
import { dirname, join } from "node:path";
import { namesPipe, newPipeName, socketEndpoint } from "@codex/host";
import { errorCode, UserError } from "@codex/protocol";

/** The system's limit on macOS. Linux allows four bytes more. */
const MAX_PATH_BYTES = 103;

async function isAnswered(path: string): Promise<boolean> {
  const socket = connect(socketEndpoint(path));
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // A named pipe is gone with its server.
    if (errorCode(error) === "ECONNREFUSED" || errorCode(error) === "ENOENT") return false;
    throw error;
  } finally {
    socket.destroy();
  }
}

/** Removes what a server that was killed has left, and nothing else. */
async function clearStale(path: string): Promise<void> {
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  const target = statSync(path, { throwIfNoEntry: false });
  if (target && !target.isSocket() && !namesPipe(path))
    throw new UserError(`${path} exists and is not a socket. Choose another path.`);
  if (target && (await isAnswered(path))) {
    throw new UserError(`The socket ${path} is already in use. Stop that server, or choose another path.`);
  }
  rmSync(path);
}

async function bindPrivately(server: Server, path: string): Promise<void> {
  // The file is made within `listen`, so nobody else can connect even for a moment.
  const umask = process.umask(0o177);
  try {
    server.listen(path);
  } finally {
    process.umask(umask);
  }
  await once(server, "listening");
}

/** Only this user can connect. A path too long for a socket becomes a link to one. All is removed when `server` closes. */
export async function listenOnSocketFile(server: Server, path: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await clearStale(path);
  const pipe = newPipeName();
  if (pipe) {
    await once(server.listen(pipe), "listening");
    writeFileSync(path, pipe, { flag: "wx" });
    server.on("close", () => rmSync(path, { force: true }));
    return;
  }
  if (Buffer.byteLength(path) <= MAX_PATH_BYTES) return bindPrivately(server, path);

  // Not in /tmp, where a sandboxed command could put a socket of its own in this one's place.
  const folder = mkdtempSync("/var/tmp/codex-socket-");
  const shortPath = join(folder, "app-server.sock");
  await bindPrivately(server, shortPath);
  symlinkSync(shortPath, path);
  server.on("close", () => {
    rmSync(path, { force: true });
    rmSync(folder, { recursive: true, force: true });
  });
}
