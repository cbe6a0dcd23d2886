// The loopback server that receives the OAuth redirect.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { adviceOn, errorMessage, UserError } from "@codex/protocol";

const HOST = "127.0.0.1";
const PATH = "/auth/callback";

export interface RedirectListener {
  redirectUri: string;
  /** The first redirect that carries the secret. Null if `signal` ended the wait. */
  arrival: Promise<URL | null>;
}

function answer(response: ServerResponse, status: number, text: string): void {
  const headers = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store", connection: "close" };
  response.writeHead(status, headers).end(`${text}\n`);
}

/**
 * Any page can make the browser call this port, so a request without the secret is refused and changes nothing.
 * The secret is OAuth's state, or else the end of the path.
 */
export async function listenForRedirect(
  port: number,
  secret: string | { path: string },
  signal: AbortSignal,
  otherWay = adviceOn("codeInstead"),
): Promise<RedirectListener> {
  const server = createServer();
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    throw new UserError(`Cannot wait for the browser (${errorMessage(error)}). Free the port, or ${otherWay}.`);
  }
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const path = typeof secret === "string" ? PATH : `${PATH}/${secret.path}`;
  const arrival = new Promise<URL | null>((resolve) => {
    const end = (url: URL | null): void => {
      server.close();
      server.closeAllConnections();
      resolve(url);
    };
    if (signal.aborted) end(null);
    signal.addEventListener("abort", () => end(null));
    server.on("request", ({ url: target = "" }, response) => {
      const url = target.split("?")[0] === path ? new URL(target, origin) : null;
      if (!url || (typeof secret === "string" && url.searchParams.get("state") !== secret)) {
        return answer(response, 400, "This is not the sign-in that codex is waiting for.");
      }
      response.on("close", () => end(url));
      answer(response, 200, "You can close this page. The terminal shows how the sign-in went.");
    });
  });
  return { redirectUri: origin + path, arrival };
}
