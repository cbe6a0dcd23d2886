// An HTTP proxy that lets through only what a gate admits. Its clients are confined commands, and not trusted.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { errorCode, timeoutSignal } from "@codex/protocol";
import { hostKind, normalHost } from "./addresses.ts";
import { type HostGate, type HostRefusalCause, type HostRequest, subjectOf } from "./host-gate.ts";
import { Refusal } from "./refusal.ts";
import { proxyRefusal, tunnelThrough, type UserProxy, userProxyFor } from "./user-proxy.ts";

export interface ProxyOptions {
  /** Connects to a server of the sandbox's own. Null if none listens on that port. */
  connectInside?: (port: number) => Promise<Socket | null>;
  resolve?: (host: string) => Promise<string[]>;
}

/** A connection to the host, or to `via`, which has yet to be told the host. */
interface Upstream {
  socket: Socket;
  via: UserProxy | null;
}

const MAX_CONNECTIONS = 512;
const CONNECT_TIMEOUT_MS = 10_000;
const MAX_HOST_LENGTH = 253;
const CONNECTED = "HTTP/1.1 200 Connected\r\n\r\n";
const HOP_BY_HOP = new Set(["connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "upgrade"]);
const REFUSALS: Record<HostRefusalCause, string> = {
  denied: "is denied in the sandbox",
  declined: "was declined by the user",
  unasked: "is not allowed in the sandbox",
  address: "is a local address, which the sandbox does not allow",
};

async function systemResolver(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

export class NetworkProxy {
  readonly #gate: HostGate;
  readonly #options: ProxyOptions;
  readonly #http = createServer({ requestTimeout: 0 });
  readonly #clients = new Set<Socket>();
  readonly #upstreams = new Set<Socket>();
  #closed = false;

  constructor(gate: HostGate, options: ProxyOptions = {}) {
    this.#gate = gate;
    this.#options = options;
    this.#http.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
      this.#forward(incoming, response).catch((error: unknown) => {
        const { status, message } = asRefusal(error);
        if (response.headersSent) response.destroy();
        else response.writeHead(status, message, { connection: "close" }).end(`${message}\n`);
      });
    });
    this.#http.on("connect", (incoming: IncomingMessage, client: Duplex, head: Buffer) => {
      this.#tunnel(incoming.url ?? "", client, head).catch((error: unknown) => {
        const { status, message } = asRefusal(error);
        // Yarn 1 takes a refused tunnel for a lost network, and tries again for 12 s. A failed handshake stops it.
        if (status === 403 && incoming.headers["user-agent"]?.startsWith("yarn/1.")) {
          client
            .once("data", () => client.end(message))
            .resume()
            .write(CONNECTED);
          return;
        }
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
    // Node's fetch tunnels plain HTTP too.
    const wanted = hostRequest(host, Number(port), port === "80" ? "http" : "https");
    const { socket, via } = await this.#open(wanted, client);
    client.on("close", () => socket.destroy());
    if (via) await tunnelThrough(via, socket, wanted).catch((error: unknown) => failWith(error, socket));
    client.write(CONNECTED);
    socket.write(head);
    pipeline(client, socket, () => {});
    pipeline(socket, client, () => {});
  }

  async #forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: target = "", method } = incoming;
    if (!/^http:\/\//i.test(target) || !URL.canParse(target)) {
      throw new Refusal(400, "The sandbox's proxy takes an http:// URL, or CONNECT.");
    }
    const url = new URL(target);
    const wanted = hostRequest(url.hostname, Number(url.port || 80), "http");
    const { socket, via } = await this.#open(wanted, incoming.socket);
    response.on("close", () => socket.destroy());
    // A TRACE comes back as it was received, with the login for the user's proxy.
    if (via && method === "TRACE") throw new Refusal(405, "The sandbox's proxy does not pass on TRACE.");
    // The URL's host was judged, so it replaces the header, which could name another site at the same address.
    const headers = { ...endToEnd(incoming.headers), ...via?.headers, host: url.host };
    const path = (via ? url.origin : "") + url.pathname + url.search;
    const outgoing = request({ method, path, headers, createConnection: () => socket });
    const reply = await new Promise<IncomingMessage>((settle, fail) => {
      incoming.pipe(outgoing.on("response", settle).on("error", fail));
    });
    if (via && reply.statusCode === 407) throw proxyRefusal(407, wanted.host);
    response.writeHead(reply.statusCode ?? 502, endToEnd(reply.headers));
    pipeline(reply, response, () => {});
  }

  /** Sends nothing for a client that hung up while it waited. */
  async #open(wanted: HostRequest, client: Duplex): Promise<Upstream> {
    const gone = new AbortController();
    const leave = (): void => gone.abort();
    client.on("end", leave).on("close", leave);
    try {
      const upstream = await this.#route(wanted, gone.signal);
      return client.destroyed ? failWith(new Error("The client has gone."), upstream.socket) : upstream;
    } finally {
      client.off("end", leave).off("close", leave);
    }
  }

  /** Connects to an address that was checked, never to the name, whose next look-up could give another. */
  async #route(wanted: HostRequest, gone: AbortSignal): Promise<Upstream> {
    const { host, port } = wanted;
    const { connectInside, resolve = systemResolver } = this.#options;
    const inside = hostKind(host) === "loopback" && !this.#gate.lists(wanted) && (await connectInside?.(port));
    if (inside) return { socket: track(inside, this.#upstreams), via: null };
    const refusal = (cause: HostRefusalCause): Refusal => new Refusal(403, `${subjectOf(wanted)} ${REFUSALS[cause]}.`);
    // Before the look-up, which would itself carry data out.
    const admits = await this.#gate.admit(wanted, gone);
    if (typeof admits === "string") throw refusal(admits);

    const via = userProxyFor(wanted);
    if (via) {
      // Behind a proxy, names often do not resolve. But one on this machine would reach the machine's own ports.
      const isNear = hostKind(via.host) === "loopback" && !isIP(host);
      const addresses = isNear ? await resolve(host).catch(() => []) : [];
      if (!addresses.every(admits)) throw refusal(this.#gate.record(wanted, "address"));
      return { socket: await this.#connect(via.host, via.port, via.isSecure), via };
    }
    const addresses = (isIP(host) ? [host] : await resolve(host)).filter(admits);
    if (addresses.length === 0) throw refusal(this.#gate.record(wanted, "address"));
    return { socket: await this.#connect(host, port, false, addresses), via };
  }

  /** With `addresses`, Node tries those in turn, and does not wait long for a family that has no route. */
  async #connect(host: string, port: number, isSecure: boolean, addresses?: string[]): Promise<Socket> {
    const tls = isSecure ? await import("node:tls") : null;
    if (this.#closed || this.#upstreams.size >= MAX_CONNECTIONS) throw new Refusal(503, "Too many connections.");
    const found = addresses?.map((address) => ({ address, family: isIP(address) }));
    const socket = tls
      ? tls.connect({ host, port, servername: isIP(host) ? undefined : host })
      : connect({
          host,
          port,
          autoSelectFamily: true,
          autoSelectFamilyAttemptTimeout: 1000,
          lookup: found && ((_name, _options, done) => process.nextTick(done, null, found)),
        });
    const signal = timeoutSignal(CONNECT_TIMEOUT_MS);
    await once(track(socket, this.#upstreams), tls ? "secureConnect" : "connect", { signal }).catch((error: unknown) =>
      failWith(error, socket),
    );
    return socket;
  }
}

function hostRequest(given: string, port: number, protocol: HostRequest["protocol"]): HostRequest {
  const host = normalHost(given);
  if (host === null || host.length > MAX_HOST_LENGTH || !(port >= 1 && port <= 65_535))
    throw new Refusal(400, "That is not a host and a port.");
  return { host, port, protocol };
}

function failWith(error: unknown, socket: Socket): never {
  socket.destroy();
  throw error;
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
  return new Refusal(502, `The host is allowed, but could not be reached (${errorCode(error) ?? "no reply"}).`);
}
