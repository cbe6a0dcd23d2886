import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** A server on the machine's loopback, and a command that reaches for it through the sandbox's proxy. */
export async function startSite(): Promise<{ host: string; visits: string[]; curl: string }> {
  const visits: string[] = [];
  const server = createServer((request, response) => {
    visits.push(request.url ?? "");
    response.end("served");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, visits, curl: `curl -sSf --noproxy '' http://${host}/` };
}
