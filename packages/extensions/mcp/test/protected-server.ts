import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import Provider from "oidc-provider";
import { onTestFinished, vi } from "vitest";
import { serve } from "./support.ts";

/** A real issuer, and an MCP server that takes only its tokens. */
export async function protectedServer() {
  const spies = ["info", "warn"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  const [issuer, resource] = [await serve(), await serve()];
  const state = { url: `${resource.url}/mcp`, lastToken: "", revoked: new Set(), refreshes: 0 };
  const provider = new Provider(issuer.url, {
    features: {
      registration: { enabled: true },
      resourceIndicators: { getResourceServerInfo: (_, audience) => ({ scope: "openid", audience }) },
    },
    cookies: { keys: ["test"] },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
  });
  provider.on("grant.success", ({ oidc }) => (state.refreshes += oidc.params.grant_type === "refresh_token"));
  issuer.server.on("request", provider.callback());
  const answer = async (request, response) => {
    if (request.url === "/about")
      return response.end(
        JSON.stringify({ resource: state.url, authorization_servers: [issuer.url], scopes_supported: ["openid"] }),
      );
    const token = request.headers.authorization?.replace("Bearer ", "") ?? "none";
    const isGood =
      token === "fixed" || (!state.revoked.has(token) && (await provider.AccessToken.find(token))?.aud === state.url);
    if (!isGood)
      return response.writeHead(401, { "www-authenticate": `Bearer resource_metadata="${resource.url}/about"` }).end();
    state.lastToken = token;
    const server = new McpServer({ name: "private", version: "1" });
    server.registerTool("secret", {}, () => ({ content: [{ type: "text", text: "sesame" }] }));
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  };
  resource.server.on("request", (request, response) => void answer(request, response));
  return state;
}

/** Fills in the issuer's pages, and gives the address to which they send the browser. */
export async function signIn(start) {
  const cookies = new Map();
  let [url, body] = [start, undefined];
  while (new URL(url).origin === new URL(start).origin) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { redirect: "manual", headers, ...(body && { method: "POST", body }) });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const page = await response.text();
    const location = response.headers.get("location");
    const [, prompt] = /name="prompt" value="(\w+)"/.exec(page) ?? [];
    if (!location && !prompt) throw new Error(page);
    [url, body] = location
      ? [new URL(location, url).href, undefined]
      : [url, new URLSearchParams({ prompt, login: "user", password: "x" })];
  }
  return url;
}
