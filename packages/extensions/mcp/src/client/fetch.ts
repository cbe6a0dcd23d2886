// `fetch` on node:http: it starts sooner than Node's own, and takes the same proxies as a model's requests.
import type { IncomingMessage } from "node:http";
import { sendRequest } from "@codex/host";
import { errorCode, errorMessage, UserError, VERSION } from "@codex/protocol";
import { ConnectionLost } from "../errors.ts";
import { boundedBody } from "./bounded-body.ts";

const MAX_REDIRECTS = 5;
const WITHOUT_BODY = [204, 205, 304];

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

function responseOf(message: IncomingMessage): Response {
  const status = message.statusCode ?? 500;
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [name, String(value)]);
  if (WITHOUT_BODY.includes(status)) {
    message.resume();
    return new Response(null, { status, headers });
  }
  const chunks = boundedBody(message, message.headers["content-type"]?.includes("text/event-stream") ?? false);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void message.destroy(),
  });
  return new Response(body, { status, headers });
}

/** Follows redirects only within an origin, since the headers may hold a token. */
export const plainFetch: Fetch = async (address, init = {}) => {
  const { method = "GET" } = init;
  const headers = { "user-agent": `codex-agent/${VERSION}`, ...Object.fromEntries(new Headers(init.headers)) };
  const body = typeof init.body === "string" || init.body instanceof URLSearchParams ? init.body.toString() : undefined;
  const followed = method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
  let url = new URL(address);
  const unreachable = (error: unknown): never => {
    throw new ConnectionLost(`${url.origin} cannot be reached (${errorCode(error) ?? errorMessage(error)}).`);
  };
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const message = await sendRequest(url, { method, headers, body, signal: init.signal ?? undefined }).catch(
      unreachable,
    );
    const { location } = message.headers;
    if (!location || !followed.includes(message.statusCode ?? 0)) return responseOf(message);
    message.destroy();
    const next = new URL(location, url);
    if (next.origin !== url.origin)
      throw new UserError(`${url.origin} redirects to ${next.origin}. If you trust that, configure its address.`);
    url = next;
  }
  throw new UserError(`${url.origin} redirects more than ${MAX_REDIRECTS} times.`);
};

export function fetchUntil(signal: AbortSignal): Fetch {
  return (url, init) => plainFetch(url, { ...init, signal });
}
