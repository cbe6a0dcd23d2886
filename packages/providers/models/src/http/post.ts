// One streamed request to a provider, with its limits on silence and size. Every fault is thrown as a `ModelError`.
import type { IncomingMessage } from "node:http";
import { readBody, sendRequest } from "@codex/host";
import { parseJson } from "@codex/protocol";
import type { Endpoint } from "../endpoint.ts";
import { connectionFailure, cutFailure, providerFailure, silenceFailure } from "../failures.ts";
import { idleTimer } from "../idle-timer.ts";
import { ModelError } from "../model-error.ts";
import { endlessFailure, MAX_STREAM_BYTES } from "../reply-limits.ts";

const MAX_ERROR_BYTES = 64 * 1024;
const MAX_TRAILING_BYTES = 64 * 1024;

export interface ReplyBody {
  contentType: string;
  /** The caller must start reading. The request is cleaned up when reading ends. */
  chunks: AsyncIterable<Uint8Array>;
}

/** Lets the last bytes arrive, so that the socket can serve the next request, but not for long. */
function release(response: IncomingMessage): void {
  if (response.readableEnded || response.destroyed) return;
  const timer = setTimeout(() => response.destroy(), 1000).unref();
  response.once("close", () => clearTimeout(timer)).on("error", () => {});
  let length = 0;
  response.on("data", (chunk: Buffer) => {
    length += chunk.length;
    if (length > MAX_TRAILING_BYTES) response.destroy();
  });
  response.resume();
}

/** Resolves when the provider has accepted the request. */
export async function postJson(endpoint: Endpoint, json: string, signal: AbortSignal): Promise<ReplyBody> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  const idle = idleTimer(endpoint.provider.idleTimeoutMs, abort);
  const stopWatching = (): void => {
    idle.clear();
    signal.removeEventListener("abort", abort);
  };

  async function* read(response: IncomingMessage): AsyncGenerator<Uint8Array> {
    let received = 0;
    try {
      for await (const chunk of response.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        idle.refresh();
        received += chunk.length;
        if (received > MAX_STREAM_BYTES) throw endlessFailure("stream");
        yield chunk;
      }
    } catch (error) {
      if (error instanceof ModelError) throw error;
      throw request.signal.aborted ? silenceFailure(endpoint) : cutFailure(endpoint);
    } finally {
      stopWatching();
      release(response);
    }
  }

  try {
    const response = await sendRequest(endpoint.url, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "text/event-stream", ...endpoint.headers },
      body: Buffer.from(json),
      signal: request.signal,
    });
    const { statusCode: status = 0, headers } = response;
    if (status < 300) return { contentType: headers["content-type"] ?? "", chunks: read(response) };
    const text = await readBody(response, MAX_ERROR_BYTES).catch(() => "");
    throw providerFailure({ status, headers, body: parseJson(text) ?? text }, endpoint);
  } catch (error) {
    stopWatching();
    if (error instanceof ModelError) throw error;
    throw request.signal.aborted ? silenceFailure(endpoint) : connectionFailure(error, endpoint);
  }
}
