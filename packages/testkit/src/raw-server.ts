import { once } from "node:events";
import { createServer, type Server as HttpServer, type RequestListener } from "node:http";
import type { AddressInfo, Server, Socket } from "node:net";
import { onTestFinished } from "vitest";

type Handler = (...request: Parameters<RequestListener>) => unknown;

/** Starts `server` on loopback until the test ends, and returns its origin. */
export async function listen(server: Server): Promise<string> {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A server for replies that the scripted model is too well behaved to give. */
export const rawServer = (handler: Handler): Promise<string> => listen(createServer(handler));

/** The same, for a test that also needs the server object. */
export async function serve(handler?: Handler): Promise<{ server: HttpServer; url: string }> {
  const server = createServer(handler);
  return { server, url: await listen(server) };
}

/** An origin at which every connection is cut at once. */
export const deadServer = (): Promise<string> => listen(createServer().on("connection", (socket) => socket.destroy()));
