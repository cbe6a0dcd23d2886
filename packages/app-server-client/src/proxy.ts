import { once } from "node:events";
import type { Socket } from "node:net";
import { UserError } from "@codex/protocol";
import { connectToSocketFile } from "./address.ts";
import { whyNotConnected } from "./socket.ts";

/** Joins standard input and output to a Unix socket, byte for byte, until the socket closes. */
export async function proxyToSocketFile(path: string): Promise<void> {
  let socket: Socket;
  try {
    socket = connectToSocketFile(path);
    await once(socket, "connect");
  } catch (error) {
    throw new UserError(`Cannot reach the app-server at ${path}: ${whyNotConnected(error, false)}.`);
  }
  process.stdin.pipe(socket).pipe(process.stdout, { end: false });
  process.stdout.on("error", () => socket.destroy());
  await once(socket, "close").catch(() => {
    throw new UserError(`The connection to the app-server at ${path} was lost.`);
  });
}
