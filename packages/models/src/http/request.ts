import type { IncomingMessage } from "node:http";
import { routeTo } from "./route.ts";

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
}

/**
 * Sends one request, and resolves when its headers arrive. It follows no redirect and sets no time limit.
 * The global `fetch` would add about 240 ms to start-up, and gives up on a server that is silent for 300 s.
 */
export async function sendRequest(address: string | URL, options: RequestOptions = {}): Promise<IncomingMessage> {
  const url = new URL(address);
  const { method = "GET", headers, body, signal } = options;
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const route = await routeTo(url);
  return new Promise((resolve, reject) => {
    request(url, { ...route, method, headers, signal }, resolve)
      .on("error", reject)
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
