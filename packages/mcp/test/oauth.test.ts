import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { runCodex, startApp, startCodex, until } from "@codex/testkit";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import Provider from "oidc-provider";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve, servers } from "./support.ts";

/** A real issuer, and an MCP server that takes only its tokens. */
async function protectedServer() {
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
async function signIn(start) {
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

test("a sign-in brings a thread's server up, is renewed once by two callers, and is deleted at logout", async () => {
  const remote = await protectedServer();
  const app = await startApp({ config: servers({ p: { url: remote.url } }) });
  const threadId = await app.startThread();
  const call = () => app.request("mcpServer/tool/call", { threadId, server: "p", tool: "secret" });
  await expect(call()).rejects.toThrow("codex mcp login p");
  await app.waitFor(
    "mcpServer/startupStatus/updated",
    ({ failureReason }) => failureReason === "reauthenticationRequired",
  );

  const { authorizationUrl } = await app.request("mcpServer/oauth/login", { name: "p" });
  await fetch(await signIn(authorizationUrl));
  expect(await app.waitFor("mcpServer/oauthLogin/completed")).toMatchObject({ name: "p", success: true });
  expect((await call()).content).toMatchObject([{ text: "sesame" }]);
  const folder = join(app.project.codexHome, "credentials/mcp");
  const file = join(folder, readdirSync(folder)[0]);
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ version: 1, accessToken: remote.lastToken });
  expect(statSync(file).mode & 0o777).toBe(0o600);

  remote.revoked.add(remote.lastToken);
  await Promise.all([call(), call()]);
  expect(remote.refreshes).toBe(1);

  await runCodex(app.project, ["mcp", "logout", "p"]);
  expect(readdirSync(folder)).toEqual([]);
  await expect(call()).rejects.toThrow("codex mcp login p");
});

test("login --no-browser takes the address that is pasted, and a configured token needs no login", async () => {
  const { url } = await protectedServer();
  const config = servers({
    p: { url },
    token: { url, bearer_token_env_var: "TOKEN" },
    wrong: { url, http_headers: { Authorization: "x" } },
  });
  const app = await startApp({ config, env: { TOKEN: "fixed" } });
  const login = startCodex(app.project, ["mcp", "login", "p", "--no-browser"], { input: null });
  const [page] = await until(() => /http:\S+(?=\n)/.exec(login.stderr), "the page's address");
  login.child.stdin.write("http://127.0.0.1/auth/callback?state=other&code=x\n");
  await until(() => login.stderr.includes("not the end of this sign-in"), "the refusal");
  login.child.stdin.write(`${await signIn(page)}\n`);
  expect((await login.ended).status).toBe(0);
  expect((await app.request("mcpServerStatus/list", {})).data).toMatchObject([
    { runtimeStatus: "connected", authStatus: "oAuth" },
    { runtimeStatus: "connected", authStatus: "bearerToken" },
    { runtimeStatus: "failed", toolsError: expect.stringContaining("refused the configured token") },
  ]);
});
