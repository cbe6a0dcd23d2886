// WebSocket clients, over TCP or a Unix socket: one message in each text frame.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, fileErrorReason, MAX_MESSAGE_BYTES, UserError } from "@codex/protocol";
import { type WebSocket, WebSocketServer } from "ws";
import type { AppServer } from "../server.ts";
import { type AuthOptions, bearerToken, tokenCheck, type TokenCheck } from "./auth.ts";
import { Peer } from "./peer.ts";
import { listenOnSocketFile } from "./socket-file.ts";

export type ListenAddress = { host: string; port: number } | { path: string };

interface Lifetime {
  stop: AbortSignal;
  /** Gets the URL, with the port that was chosen, once clients can connect. */
  onListening: (url: string) => void;
}

export interface ListenOptions extends Lifetime {
  address: ListenAddress;
  auth: AuthOptions | null;
}

/** Where a server listens, and whom it lets in. */
export interface Listener {
  /** Gives the URL. */
  listen(http: Server): Promise<string>;
  answer: (request: IncomingMessage, response: ServerResponse) => void;
  /** The HTTP status with which to reject a WebSocket, or null to accept it. */
  refusalOf(request: IncomingMessage): number | null | Promise<number | null>;
}

const HEALTH_PATHS = ["/healthz", "/readyz"];
const GOING_AWAY = 1001;
const CLOSE_TIMEOUT_MS = 2000;
/** So that a client whose machine has vanished does not stay subscribed for good. */
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelay: 30_000 };

const LISTEN_ERRORS: Record<string, string> = {
  EADDRINUSE: "it is already in use",
  EADDRNOTAVAIL: "this machine does not have that address",
};

function urlOf(address: ListenAddress): string {
  if ("path" in address) return `unix://${address.path}`;
  return `ws://${isIPv6(address.host) ? `[${address.host}]` : address.host}:${address.port}`;
}

function isLocal(address: ListenAddress): boolean {
  return "path" in address || address.host.startsWith("127.") || address.host === "::1";
}

/** Any web page can open a socket to loopback, but a browser always names the page's origin. */
function isFromBrowser({ headers }: IncomingMessage): boolean {
  return headers.origin !== undefined || headers["sec-websocket-origin"] !== undefined;
}

function answerPlainRequest(request: IncomingMessage, response: ServerResponse): void {
  const [path = ""] = (request.url ?? "").split("?");
  const status = HEALTH_PATHS.includes(path) ? 200 : 400;
  response.writeHead(isFromBrowser(request) ? 403 : status).end();
}

async function refusalOf(request: IncomingMessage, check: TokenCheck | null): Promise<number | null> {
  if (isFromBrowser(request)) return 403;
  if (!check) return null;
  const token = bearerToken(request);
  return token !== undefined && (await check(token)) ? null : 401;
}

function rejectUpgrade(socket: Duplex, status: number): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
  socket.end(head, () => socket.destroy());
}

async function listen(http: Server, address: ListenAddress): Promise<string> {
  try {
    if ("path" in address) {
      await listenOnSocketFile(http, address.path);
      return urlOf(address);
    }
    await once(http.listen(address), "listening");
    return urlOf({ ...address, port: (http.address() as AddressInfo).port });
  } catch (error) {
    if (error instanceof UserError) throw error;
    const reason = LISTEN_ERRORS[errorCode(error) ?? ""] ?? fileErrorReason(error);
    throw new UserError(`Cannot listen on ${urlOf(address)}: ${reason}. Give --listen another address.`);
  }
}

/** The clients that are connected. */
class Clients {
  readonly #server: AppServer;
  readonly #peers = new Map<WebSocket, Peer>();

  constructor(server: AppServer) {
    this.#server = server;
  }

  accept(socket: WebSocket): void {
    const peer = new Peer(this.#server, {
      write: (text, written) => socket.send(text, written),
      abandon: () => socket.terminate(),
    });
    this.#peers.set(socket, peer);
    socket.on("message", (data: Buffer) => peer.receive(data.toString()));
    // After a frame that is too large or broken, `ws` closes the socket with the fitting code.
    socket.on("error", () => peer.leave());
    socket.on("close", () => {
      this.#peers.delete(socket);
      peer.outbox.discard();
      peer.leave();
    });
  }

  /** Closes the server, and each connection once it has the answers to what it asked. */
  async closeAll(): Promise<void> {
    for (const peer of this.#peers.values()) peer.leave();
    await this.#server.close();
    const closings = [...this.#peers].map(async ([socket, peer]) => {
      await peer.outbox.flushed();
      await new Promise((resolve) => socket.on("close", resolve).close(GOING_AWAY, "The server is stopping."));
    });
    await Promise.race([Promise.all(closings), sleep(CLOSE_TIMEOUT_MS)]);
    for (const socket of this.#peers.keys()) socket.terminate();
  }
}

/** Serves until `stop` aborts, then closes the server. */
export async function serveWebSocket(server: AppServer, options: ListenOptions): Promise<void> {
  const { address, auth } = options;
  if (!auth && !isLocal(address)) {
    throw new UserError(
      `Anyone who reaches ${urlOf(address)} could run commands as you. Add --ws-auth, or listen on 127.0.0.1.`,
    );
  }
  const check = auth && (await tokenCheck(auth));
  const listener: Listener = {
    listen: (http) => listen(http, address),
    answer: answerPlainRequest,
    refusalOf: (request) => refusalOf(request, check),
  };
  await serveThrough(listener, server, options);
}

export async function serveThrough(
  listener: Listener,
  server: AppServer,
  { stop, onListening }: Lifetime,
): Promise<void> {
  const clients = new Clients(server);
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES });
  const upgrade = async (request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> => {
    socket.on("error", () => socket.destroy());
    const refusal = await listener.refusalOf(request);
    if (refusal) rejectUpgrade(socket, refusal);
    else sockets.handleUpgrade(request, socket, head, (upgraded) => clients.accept(upgraded));
  };
  const http = createServer(KEEP_ALIVE, listener.answer);
  http.on("upgrade", (request, socket, head) => void upgrade(request, socket, head));
  onListening(await listener.listen(http));
  if (!stop.aborted) await once(stop, "abort");

  const closed = once(http.close(), "close");
  sockets.close();
  await clients.closeAll();
  http.closeAllConnections();
  await closed;
}
