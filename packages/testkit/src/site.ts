import { rawServer } from "./raw-server.ts";

/** A server on the machine's loopback, and a command that reaches for it through the sandbox's proxy. */
export async function startSite(): Promise<{ host: string; visits: string[]; curl: string }> {
  const visits: string[] = [];
  const url = await rawServer((request, response) => {
    visits.push(request.url ?? "");
    response.end("served");
  });
  return { host: new URL(url).host, visits, curl: `curl -sSf --noproxy '' ${url}/` };
}
