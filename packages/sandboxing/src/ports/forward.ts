import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { errorCode, errorMessage, UserError } from "@codex/protocol";

const MAX_CONNECTIONS = 256;

export interface Listening {
  port: number;
  /** Ends its connections too. */
  close(): void;
}

/** Serves on 127.0.0.1 alone: on `port` if that is free, or else on any. It does not keep the program from ending. */
export async function listenOnLoopback(port: number, onConnection: (socket: Socket) => void): Promise<Listening> {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    // A pipeline each way takes most of the listeners that Node allows without a warning.
    sockets.add(socket.setMaxListeners(20));
    // An error closes the socket, which is all that the other side needs to see.
    onConnection(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
  });
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.unref().listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (port !== 0 && ["EADDRINUSE", "EACCES"].includes(errorCode(error) ?? ""))
      return listenOnLoopback(0, onConnection);
    throw new UserError(`No port could be opened on 127.0.0.1: ${errorMessage(error)}.`);
  }
  server.on("error", () => {});
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Passes each connection on to one that `connect` makes. */
export function forwardPort(port: number, connect: () => Promise<Socket>): Promise<Listening> {
  const relay = async (client: Socket): Promise<void> => {
    const server = await connect();
    server.allowHalfOpen = true;
    pipeline(client, server, () => {});
    pipeline(server, client, () => {});
  };
  return listenOnLoopback(port, (client) => void relay(client).catch(() => client.destroy()));
}
