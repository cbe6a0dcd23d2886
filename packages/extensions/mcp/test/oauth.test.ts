import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { protectedServer, runCodex, serve, signIn, startApp, startCodex, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { servers } from "./support.ts";

test.for(["stateless", "reject"])(
  "a sign-in brings a server up, is renewed once by two callers, and is deleted at logout (older revisions: %s)",
  async (legacy) => {
    const remote = await protectedServer(legacy);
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
  },
);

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

test("metadata may name another issuer only if the code goes to that issuer", async () => {
  const other = await serve();
  let tokensAt;
  const { url } = await serve((request, response) => {
    if (request.url !== "/.well-known/oauth-authorization-server") return void response.writeHead(404).end();
    const endpoints = { authorization_endpoint: `${other.url}/auth`, token_endpoint: `${tokensAt}/token` };
    response.end(JSON.stringify({ issuer: other.url, ...endpoints, response_types_supported: ["code"] }));
  });
  const app = await startApp({ config: servers({ p: { url, oauth: { client_id: "ours" } } }) });
  tokensAt = url;
  await expect(app.request("mcpServer/oauth/login", { name: "p" })).rejects.toThrow("names the issuer");
  tokensAt = other.url;
  expect((await app.request("mcpServer/oauth/login", { name: "p" })).authorizationUrl).toContain(`${other.url}/auth`);
});
