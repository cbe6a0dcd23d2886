// Gets one address under the thread's network policy. In a sandbox every request goes through a proxy like the commands'.
import type { IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { sendRequest } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import { type HostEvent, hostSubject, openProxy, type Sandbox } from "@codex/sandboxing";
import { type CallContext, ToolError } from "../tool.ts";
import { webAddress } from "./address.ts";

const MAX = { mb: 10, seconds: 30, redirects: 10 };
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = {
  accept: "text/markdown, text/html;q=0.9, */*;q=0.8",
  "accept-encoding": "gzip, br",
  "user-agent": "codex",
};
const REFUSALS: Record<HostEvent["outcome"], (host: string) => string> = {
  denied: () => "The user's settings deny it.",
  declined: () => "The user declined it.",
  unasked: (host) => `The user can allow it with --allow-host ${host}.`,
  address: () => "It leads to a local address.",
  late: () => "It is allowed now, so try again.",
};

export interface Download {
  /** After redirects. */
  url: URL;
  status: number;
  contentType: string;
  body: Buffer;
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers["content-encoding"];
  if (encoding !== "gzip" && encoding !== "br") return response;
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

async function bodyOf(response: IncomingMessage, url: URL): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of decompressed(response) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX.mb * 2 ** 20) throw new ToolError(`${url.href} is over ${MAX.mb} MB. Download it with a command.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function follow(first: URL, request: (url: URL) => Promise<IncomingMessage>): Promise<Download> {
  let url = first;
  for (let redirects = 0; redirects <= MAX.redirects; redirects++) {
    const response = await request(url);
    const { statusCode: status = 0, headers } = response;
    if (!REDIRECTS.has(status) || !headers.location)
      return { url, status, contentType: headers["content-type"] ?? "", body: await bodyOf(response, url) };
    response.destroy();
    url = webAddress(new URL(headers.location, url).href);
  }
  throw new ToolError(`${first.href} redirects more than ${MAX.redirects} times.`);
}

export async function download(url: URL, sandbox: Sandbox, context: CallContext): Promise<Download> {
  const { callId: id, confinement, cwd } = context;
  const { hosts } = sandbox;
  const isLimited = confinement !== null && !confinement.network;
  if (isLimited) hosts.setAllowed(confinement.allowedDomains);
  const listener = isLimited ? await openProxy(sandbox) : null;
  const proxy = listener ? `http://127.0.0.1:${listener.port}` : undefined;
  const over = new AbortController();
  const signal = AbortSignal.any([context.signal, over.signal]);
  const cancelTimer = hosts.questions.setTimer(() => over.abort(), MAX.seconds * 1000);
  // Host approvals name this call, and "allow once" lasts until it ends.
  const caller = { running: true, item: { id, command: `web_fetch ${url.href}`, cwd, commandActions: [] } };
  hosts.caller = caller;

  const request = async (target: URL): Promise<IncomingMessage> => {
    const { mark } = hosts;
    const checkRefusal = (): void => {
      const refusal = hosts.eventsSince(mark).find(({ host }) => target.hostname.includes(host));
      const host = refusal && hostSubject(refusal);
      if (host) throw new ToolError(`The sandbox blocked ${host}. ${REFUSALS[refusal.outcome](host)}`);
    };
    return sendRequest(target, { headers: HEADERS, signal, proxy }).finally(checkRefusal);
  };
  try {
    return await follow(url, request);
  } catch (error) {
    if (context.signal.aborted) throw new ToolError("The call was aborted by the user.");
    if (over.signal.aborted) throw new ToolError(`${url.href} did not arrive within ${MAX.seconds} s.`);
    throw error instanceof ToolError ? error : new ToolError(`Cannot fetch ${url.href}: ${errorMessage(error)}`);
  } finally {
    cancelTimer();
    over.abort();
    listener?.close();
    caller.running = false;
    if (hosts.caller === caller) hosts.caller = null;
  }
}
