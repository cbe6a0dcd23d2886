// An HTTP proxy that lets through only what an allow-list names. Its clients are confined commands, and not trusted.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { errorCode } from "@codex/protocol";
import { normalHost } from "./allow-list.ts";
import type { HostGate } from "./host-gate.ts";

export type Resolver = (host: string) => Promise<string[]>;

const MAX_CONNECTIONS = 256;
const CONNECT_TIMEOUT_MS = 10_000;
const HOP_BY_HOP = new Set(["connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "upgrade"]);

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const systemResolver: Resolver = async (host) => (await lookup(host, { all: true })).map(({ address }) => address);

export class NetworkProxy {
  readonly #gate: HostGate;
  readonly #resolve: Resolver;
  readonly #http = createServer({ requestTimeout: 0 });
  readonly #clients = new Set<Socket>();
  readonly #upstreams = new Set<Socket>();
  #closed = false;

  constructor(gate: HostGate, resolve: Resolver = systemResolver) {
    this.#gate = gate;
    this.#resolve = resolve;
    const http = this.#http;
    http.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
      this.#forward(incoming, response).catch((error: unknown) => {
        const { status, message } = asRefusal(error);
        if (response.headersSent) response.destroy();
        else response.writeHead(status, { connection: "close" }).end(`${message}\n`);
      });
    });
    http.on("connect", (incoming: IncomingMessage, client: Duplex, head: Buffer) => {
      this.#tunnel(incoming.url ?? "", client, head).catch((error: unknown) => {
        const { status, message } = asRefusal(error);
        // Most clients show only the status line of a refused tunnel.
        client.resume().end(`HTTP/1.1 ${status} ${message}\r\nConnection: close\r\n\r\n${message}\n`);
      });
    });
  }

  /** Serves one client, until it hangs up or the proxy closes. */
  accept(socket: Socket): void {
    if (this.#closed || this.#clients.size >= MAX_CONNECTIONS) socket.destroy();
    else this.#http.emit("connection", track(socket, this.#clients).resume());
  }

  close(): void {
    this.#closed = true;
    for (const socket of [...this.#clients, ...this.#upstreams]) socket.destroy();
  }

  async #tunnel(target: string, client: Duplex, head: Buffer): Promise<void> {
    const [, host = "", port] = /^(.+):(\d{1,5})$/.exec(target) ?? [];
    const upstream = await this.#open(host, Number(port));
    client.write("HTTP/1.1 200 Connected\r\n\r\n");
    upstream.write(head);
    pipeline(client, upstream, () => {});
    pipeline(upstream, client, () => {});
  }

  async #forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: target = "", method } = incoming;
    if (!/^http:\/\//i.test(target) || !URL.canParse(target)) {
      throw new Refusal(400, "The sandbox's proxy takes an http:// URL, or CONNECT.");
    }
    const url = new URL(target);
    const upstream = await this.#open(url.hostname, Number(url.port || 80));
    if (response.destroyed) upstream.destroy();
    response.on("close", () => upstream.destroy());
    // The URL's host was judged, so it replaces the header, which could name another site at the same address.
    const headers = { ...endToEnd(incoming.headers), host: url.host };
    const outgoing = request({ method, path: url.pathname + url.search, headers, createConnection: () => upstream });
    const reply = await new Promise<IncomingMessage>((settle, fail) => {
      incoming.pipe(outgoing.on("response", settle).on("error", fail));
    });
    response.writeHead(reply.statusCode ?? 502, endToEnd(reply.headers));
    pipeline(reply, response, () => {});
  }

  /** Connects to an address that was checked, never to the name, whose next look-up could give another. */
  async #open(givenHost: string, port: number): Promise<Socket> {
    const host = normalHost(givenHost);
    if (host === null || !(port >= 1 && port <= 65_535)) throw new Refusal(400, "That is not a host and a port.");
    // Before the look-up, which would itself carry data out.
    if (!this.#gate.list.allowsHost(host)) throw new Refusal(403, `${host} is not in the sandbox's allowed_domains.`);
    const addresses = isIP(host) ? [host] : await this.#resolve(host);
    let failure: unknown = new Refusal(403, `${host} is a local address, which allowed_domains does not list.`);
    for (const address of addresses.filter((candidate) => this.#gate.list.allowsAddress(host, candidate))) {
      if (this.#closed || this.#upstreams.size >= MAX_CONNECTIONS) throw new Refusal(503, "Too many connections.");
      const upstream = track(connect({ host: address, port, allowHalfOpen: true }), this.#upstreams);
      try {
        await once(upstream, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
        return upstream;
      } catch (error) {
        upstream.destroy();
        failure = error;
      }
    }
    throw failure;
  }
}

function track(socket: Socket, open: Set<Socket>): Socket {
  open.add(socket);
  socket.allowHalfOpen = true;
  // An error closes the socket, which is all that the other side needs to see.
  return socket.on("error", () => {}).on("close", () => open.delete(socket));
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name)));
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal(502, `The sandbox's proxy could not reach the host (${errorCode(error) ?? "no reply"}).`);
}
