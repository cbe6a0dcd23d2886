// Serves the workbench's files and socket on loopback, to clients that have this run's token.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { errorCode, fileErrorReason, UserError } from "@codex/protocol";
import type { AppServer } from "../server.ts";
import { bearerToken, secretCheck } from "./auth.ts";
import { Ticket } from "./ticket.ts";
import { type Listener, serveThrough } from "./websocket.ts";

export interface PageOptions {
  /** Holds `index.html` and `assets/`. */
  folder: string;
  /** Without one, the usual port is taken if it is free. */
  port: number | undefined;
  stop: AbortSignal;
  /** Gets the page's address with the token, and one that works once and so may stand on a command line. */
  onListening: (url: string, singleUseUrl: string) => void;
}

/** A browser keeps drafts by origin, so the port should stay the same from run to run. */
const USUAL_PORT = 7411;
/** Any port is accepted, since a tunnel may change it. Any other host name may be DNS rebinding. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

const REFUSALS = {
  401: "This address lacks the token of the running codex web. Open the address that it printed.",
  403: "codex web answers only its own page, at 127.0.0.1 or localhost.",
  404: "There is no such page.",
  405: "Only GET and HEAD are answered.",
  410:
    "This address has been used, or is too old. Open the address that codex web printed. If it has only just started " +
    "and no tab of yours shows the page, another user of this machine may have got in: stop it, and start it with --no-open.",
};

/** By URL path. All is read at the start, so no request names a file, and a rebuild cannot break an open page. */
function readPage(folder: string): Map<string, { type: string; bytes: Buffer }> {
  if (!existsSync(join(folder, "index.html")))
    throw new UserError(`The page is missing from ${folder}. Install codex again, or run scripts/build.`);
  const names = ["index.html", ...readdirSync(join(folder, "assets")).map((name) => `assets/${name}`)];
  return new Map(
    names.map((name) => [
      name === "index.html" ? "/" : `/${name}`,
      { type: TYPES[extname(name)] ?? "application/octet-stream", bytes: readFileSync(join(folder, name)) },
    ]),
  );
}

function targetOf({ url = "" }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = "", query = ""] = url.split("?");
  return { path, query: new URLSearchParams(query) };
}

/** A client that is no browser, such as the chat on `--remote`, names no origin. */
function isCrossOrigin({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return !LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`);
}

function refuse(response: ServerResponse, status: keyof typeof REFUSALS): void {
  response.writeHead(status, { ...HEADERS, "content-type": "text/plain; charset=utf-8" }).end(`${REFUSALS[status]}\n`);
}

async function listen(http: Server, port: number | undefined): Promise<number> {
  try {
    await once(http.listen(port ?? USUAL_PORT, "127.0.0.1"), "listening");
    return (http.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(http, 0);
    const reason = errorCode(error) === "EADDRINUSE" ? "it is already in use" : fileErrorReason(error);
    throw new UserError(`Cannot listen on port ${port}: ${reason}. Give --port another, or leave it out.`);
  }
}

export async function servePage(server: AppServer, options: PageOptions): Promise<void> {
  const files = readPage(options.folder);
  const token = randomBytes(24).toString("hex");
  const isToken = secretCheck(token);
  const hasToken = (request: IncomingMessage): boolean =>
    isToken(targetOf(request).query.get("token") ?? bearerToken(request) ?? "");
  const ticket = new Ticket();
  const exchange = (given: string, response: ServerResponse): void => {
    if (!ticket.redeem(given)) return refuse(response, 410);
    response.writeHead(303, { ...HEADERS, location: `/?token=${token}`, "cache-control": "no-store" }).end();
  };

  const listener: Listener = {
    listen: async (http) => `http://127.0.0.1:${await listen(http, options.port)}/?token=${token}`,

    refusalOf(request) {
      if (isCrossOrigin(request)) return 403;
      if (!hasToken(request)) return 401;
      return targetOf(request).path === "/rpc" ? null : 404;
    },

    answer(request, response) {
      const { path, query } = targetOf(request);
      const givenTicket = query.get("ticket");
      // Assets are the same for everyone, and named by their content.
      const isAsset = path.startsWith("/assets/");
      const file = files.get(path);
      if (isCrossOrigin(request)) return refuse(response, 403);
      if (givenTicket !== null && request.method === "GET") return exchange(givenTicket, response);
      if (!isAsset && !hasToken(request)) return refuse(response, 401);
      if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405);
      if (!file) return refuse(response, 404);
      const caching = isAsset ? "max-age=31536000, immutable" : "no-store";
      response.writeHead(200, { ...HEADERS, "content-type": file.type, "cache-control": caching }).end(file.bytes);
    },
  };
  await serveThrough(listener, server, {
    stop: options.stop,
    onListening: (url) => options.onListening(url, `${new URL(url).origin}/?ticket=${ticket.text}`),
  });
}
