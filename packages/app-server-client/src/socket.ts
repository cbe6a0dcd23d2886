import { errorCode, fileErrorReason, parseJson, UserError } from "@codex/protocol";
import type WebSocket from "ws";
import { connectToSocketFile } from "./address.ts";
import type { OpenTransport } from "./transport.ts";
import { serialised } from "./wire.ts";

/** A response may hold a whole thread, so it can be far larger than a request. This is about V8's longest string. */
const MAX_RESPONSE_BYTES = 500 * 1024 * 1024;

export interface SocketOptions {
  /** A `ws://` or `wss://` URL, or the path of a Unix socket. */
  address: { url: string } | { path: string };
  token?: string;
}

const CONNECT_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 2000;

export function whyNotConnected(error: unknown, hasToken: boolean): string {
  const code = errorCode(error) ?? "";
  if (code === "EPROTO")
    return "no TLS connection could be made. Unless a TLS proxy stands before the server, use ws://";
  if (/CERT|SIGNATURE|ISSUER/.test(code)) {
    return `${fileErrorReason(error)}. To trust its certificate, name a PEM file in NODE_EXTRA_CA_CERTS`;
  }
  if (["ECONNREFUSED", "ENOENT"].includes(code)) {
    return "nothing listens there. Start a server with codex app-server --listen, or with codex app-server daemon start";
  }
  if (!(error instanceof Error && error.message.endsWith(": 401"))) return fileErrorReason(error);
  return hasToken ? "it refused the token" : "it wants a token. Name its variable with --remote-auth-token-env";
}

async function openSocket({ address, token }: SocketOptions): Promise<WebSocket> {
  const { WebSocket } = await import("ws");
  const options = {
    headers: token === undefined ? {} : { authorization: `Bearer ${token}` },
    handshakeTimeout: CONNECT_TIMEOUT_MS,
    maxPayload: MAX_RESPONSE_BYTES,
    perMessageDeflate: false,
  };
  const socket =
    "url" in address
      ? new WebSocket(address.url, options)
      : new WebSocket("ws://localhost/", { ...options, createConnection: () => connectToSocketFile(address.path) });
  // Once it is open, `close` follows every error.
  await new Promise((resolve, reject) => socket.on("open", resolve).on("error", reject));
  return socket;
}

/** A server that is already listening. Its threads go on when this closes. */
export function overSocket(options: SocketOptions): OpenTransport {
  const { address, token } = options;
  const name = "url" in address ? address.url : address.path;
  return async (events) => {
    const socket = await openSocket(options).catch((error: unknown) => {
      throw new UserError(`Cannot reach the app-server at ${name}: ${whyNotConnected(error, token !== undefined)}.`);
    });
    const closed = new Promise((resolve) => socket.on("close", resolve));
    socket.on("message", (data: Buffer) => events.message(parseJson(data.toString())));
    socket.on("close", () => events.lost(`The connection to the app-server at ${name} was lost.`));
    return {
      inProcess: false,
      send: (message) => socket.send(serialised(message)),
      async close() {
        const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
        socket.close();
        await closed;
        clearTimeout(timer);
      },
    };
  };
}
