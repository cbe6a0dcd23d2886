import type { IncomingMessage } from "node:http";
import { UserError } from "@codex/protocol";
import { routeTo } from "./route.ts";

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
  /** A proxy to use for any host, this machine included, in place of the one that the variables name. */
  proxy?: string | undefined;
}

/** Without this, the proxy's answer would pass for the server's. Only a 5xx from the proxy is worth a retry. */
function tunnelRefusal({ host }: URL, status: number): Error {
  const what = `The proxy answered ${status} when asked for ${host}`;
  if (status >= 500) return new Error(what);
  return new UserError(`${what}. Check HTTPS_PROXY and its login, or list the host in NO_PROXY.`);
}

/**
 * Sends one request, and resolves when its headers arrive. It follows no redirect and sets no time limit.
 * The global `fetch` would add about 240 ms to start-up, and gives up on a server that is silent for 300 s.
 */
export async function sendRequest(address: string | URL, options: RequestOptions = {}): Promise<IncomingMessage> {
  const url = new URL(address);
  const { method = "GET", headers, body, signal } = options;
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const route = await routeTo(url, options.proxy);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    // Node's own `signal` reports nothing until the request has a socket, which a silent proxy never gives it. After a
    // whole response has arrived unread, it raises an error on the socket that nothing catches.
    const abort = (): void => {
      reject(new Error("The request was aborted."));
      outgoing.destroy();
    };
    signal?.addEventListener("abort", abort);
    const outgoing = request(url, { ...route, method, headers }, resolve)
      .on("proxyConnect", ({ statusCode }: { statusCode?: number }) => {
        // Plain HTTP has no tunnel, and so no status here.
        if (statusCode !== undefined && statusCode !== 200) reject(tunnelRefusal(url, statusCode));
      })
      .on("error", reject)
      .on("close", () => signal?.removeEventListener("abort", abort))
      .end(body);
  });
}

/** The start of a response's body as text. The rest is dropped. */
export async function readBody(response: IncomingMessage, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= maxBytes) break;
  }
  return Buffer.concat(chunks).toString("utf8", 0, maxBytes);
}
