import type { IncomingMessage, ServerResponse } from "node:http";
import { startProvider } from "./issuer.ts";
import { serve } from "./raw-server.ts";

export interface ProtectedServer {
  url: string;
  lastToken: string;
  revoked: Set<string>;
  refreshes: number;
}

/** A real issuer, and an MCP server that takes only its tokens. With "reject" it takes only the current revision. */
export async function protectedServer(legacy: "stateless" | "reject" = "stateless"): Promise<ProtectedServer> {
  const { createMcpHandler, McpServer } = await import("@modelcontextprotocol/server");
  const { toNodeHandler } = await import("@modelcontextprotocol/node");
  const build = (): InstanceType<typeof McpServer> => {
    const server = new McpServer({ name: "private", version: "1" });
    server.registerTool("secret", {}, () => ({ content: [{ type: "text", text: "sesame" }] }));
    return server;
  };
  const handle = toNodeHandler(createMcpHandler(build, { legacy }));
  const resource = await serve();
  const state: ProtectedServer = { url: `${resource.url}/mcp`, lastToken: "", revoked: new Set(), refreshes: 0 };
  const { provider, url: issuerUrl } = await startProvider({
    features: {
      registration: { enabled: true },
      resourceIndicators: { getResourceServerInfo: (_, audience) => ({ scope: "openid", audience }) },
    },
    issueRefreshToken: () => true,
  });
  provider.on("grant.success", ({ oidc }) => (state.refreshes += Number(oidc.params?.grant_type === "refresh_token")));
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    if (request.url === "/about")
      return response.end(
        JSON.stringify({ resource: state.url, authorization_servers: [issuerUrl], scopes_supported: ["openid"] }),
      );
    const token = request.headers.authorization?.replace("Bearer ", "") ?? "none";
    const isGood =
      token === "fixed" || (!state.revoked.has(token) && (await provider.AccessToken.find(token))?.aud === state.url);
    if (!isGood)
      return response.writeHead(401, { "www-authenticate": `Bearer resource_metadata="${resource.url}/about"` }).end();
    state.lastToken = token;
    return handle(request, response);
  };
  resource.server.on("request", (request, response) => void answer(request, response));
  return state;
}

/** Fills in the issuer's pages, and gives the address to which they send the browser. */
export async function signIn(start: string): Promise<string> {
  const cookies = new Map<string, string>();
  let url = start;
  let body: URLSearchParams | undefined;
  while (new URL(url).origin === new URL(start).origin) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response: Response = await fetch(url, { redirect: "manual", headers, ...(body && { method: "POST", body }) });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    const page = await response.text();
    const location = response.headers.get("location");
    const [, prompt = ""] = /name="prompt" value="(\w+)"/.exec(page) ?? [];
    if (!location && !prompt) throw new Error(page);
    [url, body] = location
      ? [new URL(location, url).href, undefined]
      : [url, new URLSearchParams({ prompt, login: "user", password: "x" })];
  }
  return url;
}
