import { existsSync, writeFileSync } from "node:fs";
import { actAsUser, httpError, runCodex, say, startCodex, startIssuer, TestApp, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { accountsFile, filesHolding, keylessProject, lastKey, readJson, startKeyring } from "./support.ts";

async function setUp(options = {}) {
  const issuer = await startIssuer();
  const refused = new Set();
  const replies = async ({ headers: { authorization } }) =>
    !refused.has(authorization) && !refused.has("all") && (await issuer.accepts(authorization))
      ? say("hi")
      : httpError(401, `Bad ${authorization}`);
  const project = await keylessProject({ replies, provider: issuer.config, ...options });
  return { issuer, project, refused };
}

async function signIn(project) {
  const app = await TestApp.open(project);
  await actAsUser((await app.request("account/login/start", { type: "chatgpt" })).authUrl);
  expect(await app.waitFor("account/login/completed")).toMatchObject({ success: true, error: null });
  return app;
}

function changeSecret(project, changes) {
  const stored = readJson(accountsFile(project));
  Object.assign(stored.accounts[0].secret, changes);
  writeFileSync(accountsFile(project), JSON.stringify(stored));
}

test("codex login signs in by browser, and a redirect with another state changes nothing", async () => {
  const { project } = await setUp();
  expect((await runCodex(project, ["exec", "hi"])).stderr).toContain("Run codex login --provider test");
  const login = startCodex(project, ["login"]);
  const [page] = await until(() => /http\S+(?=\n)/.exec(login.stderr), "the address");
  const { searchParams } = new URL(page);
  expect(searchParams.get("code_challenge_method")).toBe("S256");
  expect((await fetch(`${searchParams.get("redirect_uri")}?code=x&state=other`)).status).toBe(400);
  expect(await actAsUser(page)).toContain("You can close this page");
  expect(await login.ended).toMatchObject({ status: 0 });
  expect((await runCodex(project, ["login", "status"])).stdout).toContain("user@example.com");
  expect(await runCodex(project, ["exec", "hi"])).toMatchObject({ status: 0 });
});

test("codex login --device-auth signs in with a code", async () => {
  const { project } = await setUp();
  const login = startCodex(project, ["login", "--device-auth"]);
  const [, page, userCode] = await until(() => /(http\S+).*code (\S+)\n/s.exec(login.stderr), "the code");
  await actAsUser(page, { userCode });
  expect(await login.ended).toMatchObject({ status: 0 });
  expect(await runCodex(project, ["exec", "hi"])).toMatchObject({ status: 0 });
});

test("a client hears of a sign-in, reads and refreshes it, and logs out", async () => {
  const { project, issuer } = await setUp();
  const app = await signIn(project);
  expect(await app.waitFor("account/updated")).toEqual({ authMode: "chatgpt", planType: "unknown" });
  const { account } = await app.request("account/read", { refreshToken: true });
  expect([account.email, issuer.refreshes]).toEqual(["user@example.com", 1]);
  await app.request("account/logout", {});
  expect((await app.request("account/read", {})).account).toBeNull();
});

test.each(["chatgpt", "chatgptDeviceCode"])("a %s sign-in can be cancelled", async (type) => {
  const app = await TestApp.open((await setUp()).project);
  const { loginId } = await app.request("account/login/start", { type });
  expect(await app.request("account/login/cancel", { loginId })).toEqual({ status: "canceled" });
  expect(await app.waitFor("account/login/completed")).toEqual({
    loginId,
    success: false,
    error: "The sign-in was cancelled.",
  });
  expect(await app.request("account/login/cancel", { loginId })).toEqual({ status: "notFound" });
});

test("a user who declines is told so, and nothing is stored", async () => {
  const { project } = await setUp();
  const app = await TestApp.open(project);
  await actAsUser((await app.request("account/login/start", { type: "chatgpt" })).authUrl, { refuses: true });
  expect((await app.waitFor("account/login/completed")).error).toContain("access_denied");
  expect(existsSync(accountsFile(project))).toBe(false);
});

test("an issuer that is no address, or is none, is explained", async () => {
  const { project } = await setUp();
  const login = async (issuer) =>
    (await runCodex(project, ["login", "-c", `model_providers.test.oauth.issuer=${issuer}`])).stderr;
  expect(await login("nonsense")).toContain("needs an https address");
  expect(await login(project.model.url)).toMatch(/answered 404.*Check oauth.issuer/);
});

test("two processes that find the token expired refresh it once", async () => {
  const { project, issuer } = await setUp();
  await signIn(project);
  changeSecret(project, { expiresAt: 1 });
  issuer.refreshDelayMs = 1500;
  const runs = await Promise.all([1, 2].map(() => runCodex(project, ["exec", "hi"])));
  expect([runs.map(({ status }) => status), issuer.refreshes]).toEqual([[0, 0], 1]);
  const token = `Bearer ${readJson(accountsFile(project)).accounts[0].secret.accessToken}`;
  expect(project.model.requests.map(({ headers }) => headers.authorization)).toEqual([token, token]);
});

test("a refused token is renewed once, and no token is shown or logged", async () => {
  const { project, issuer, refused } = await setUp();
  const app = await signIn(project);
  await app.ask("hi");
  refused.add(lastKey(project));
  expect([(await app.ask("hi")).reply, issuer.refreshes]).toEqual(["hi", 1]);
  refused.add("all");
  expect((await app.ask("hi")).error.message).toContain("Sign in again with codex login --provider test");
  expect(issuer.refreshes).toBe(2);
  await app.client.close();
  const { accessToken, refreshToken } = readJson(accountsFile(project)).accounts[0].secret;
  for (const token of [accessToken, refreshToken]) {
    expect(JSON.stringify(app.heard)).not.toContain(token);
    expect(filesHolding(project.codexHome, token)).toEqual(["credentials/accounts.json"]);
  }
});

test("a refresh that fails matters only once the token has expired", async () => {
  const { project, issuer } = await setUp();
  const app = await signIn(project);
  changeSecret(project, { expiresAt: Date.now() + 50_000, refreshToken: "revoked" });
  expect([(await app.ask("hi")).reply, issuer.refreshes]).toEqual(["hi", 1]);
  changeSecret(project, { expiresAt: 1 });
  expect((await app.ask("hi")).error.message).toMatch(/cannot be renewed: invalid_grant.*Sign in again/);
});

test("a sign-in in the keyring stays there when it is refreshed", async (context) => {
  const { project, issuer } = await setUp({ config: 'cli_auth_credentials_store = "auto"' });
  const keyring = await startKeyring(context, project);
  await (await signIn(project)).request("account/read", { refreshToken: true });
  expect(await runCodex(project, ["exec", "hi"])).toMatchObject({ status: 0 });
  const files = filesHolding(project.home, lastKey(project).replace("Bearer ", ""));
  expect([issuer.refreshes, keyring.countItems(), files]).toEqual([1, 1, []]);
});
