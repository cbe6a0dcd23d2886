import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** An HTTP server on loopback, which closes when the test ends. */
export async function serve(listener?: RequestListener): Promise<{ server: Server; url: string }> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** A server on the machine's loopback, and a command that reaches for it through the sandbox's proxy. */
export async function startSite(): Promise<{ host: string; visits: string[]; curl: string }> {
  const visits: string[] = [];
  const { url } = await serve((request, response) => {
    visits.push(request.url ?? "");
    response.end("served");
  });
  return { host: new URL(url).host, visits, curl: `curl -sSf --noproxy '' ${url}/` };
}
