import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { say, startApp, TestApp, TestProject } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

const ids = ({ data }) => data.map(({ id }) => id);

async function appWithProvider(respond, model) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const overrides = [`model_providers.test.base_url=http://127.0.0.1:${server.address().port}/v1`];
  return startApp({ model, flags: { overrides } });
}

test("model/list has the provider's models after the configured one, and asks once for all pages", async () => {
  let asked = 0;
  const app = await appWithProvider((_, response) => {
    asked++;
    response.end(JSON.stringify({ data: [{ id: "gpt-4.1" }, { id: "coder" }, { id: "text-embedding-3" }] }));
  }, "mine");
  const first = await app.request("model/list", { limit: 2 });
  const second = await app.request("model/list", { cursor: first.nextCursor });
  expect([ids(first), ids(second), asked]).toEqual([["mine", "coder"], ["gpt-4.1"], 1]);
  expect([...first.data, ...second.data].map(({ isDefault }) => isDefault)).toEqual([true, false, false]);
  expect(first.data[0].supportedReasoningEfforts).toHaveLength(3);
  expect(second.data[0].supportedReasoningEfforts).toEqual([]);
  expect(ids(await app.request("model/list", { includeHidden: true }))).toContain("text-embedding-3");
  await expect(app.request("model/list", { cursor: "bad" })).rejects.toThrow(/cursor/);
  await expect(app.request("model/list", { modelProvider: "ghost" })).rejects.toMatchObject({
    data: { type: "modelProviderNotConfigured" },
  });
});

test("a provider that never answers gets the catalog", async () => {
  const app = await appWithProvider(() => {}, "mine");
  expect(ids(await app.request("model/list", {}))).toEqual(expect.arrayContaining(["mine", "gpt-5.5"]));
});

test("a provider can be added, edited and made the default", async () => {
  const app = await startApp({ replies: [say("hi")] });
  const write = (settings) =>
    app.request("modelProvider/config/write", { settings: { type: "customGateway", ...settings } });
  const { provider } = await write({ name: "My Gate", baseUrl: app.model.url, envKey: "UNSET" });
  expect(provider).toMatchObject({ id: "my-gate", canEdit: true, settings: { auth: { envKey: "UNSET" } } });
  await write({ providerId: "my-gate", envKey: null });
  const secret = await write({ name: "My Gate", baseUrl: `${app.model.url}?key=secret` });
  expect(secret.provider).toMatchObject({ id: "my-gate-2", baseUrl: null });
  await app.request("modelProvider/default/set", { providerId: "my-gate" });
  const listed = await app.request("modelProvider/list", {});
  expect([ids(listed), listed.defaultProviderId]).toEqual([["openai", "test", "my-gate", "my-gate-2"], "my-gate"]);
  expect((await app.ask("hi")).reply).toBe("hi");
  expect(app.model.requests[0].headers.authorization).toBeUndefined();

  await expect(write({ name: "x" })).rejects.toThrow(/baseUrl/);
  await expect(write({ providerId: "test", baseUrl: "nowhere" })).rejects.toThrow(/address/);
  await expect(write({ providerId: "test", envKey: "sk-key" })).rejects.toThrow(/variable/);
  await expect(write({ providerId: "openai", name: "x" })).rejects.toThrow(/built in/);
  await expect(write({ type: "gcp" })).rejects.toMatchObject({ data: { type: "notSupported" } });
  await expect(app.request("modelProvider/default/set", { providerId: "ghost" })).rejects.toThrow(/ghost/);
});

test.for([
  ["responses", true],
  ["chat", false],
])("hosted search on the %s wire: %s", async ([wire, webSearch]) => {
  const app = await startApp({ wire });
  expect(await app.request("modelProvider/capabilities/read", {})).toEqual({ imageGeneration: false, webSearch });
});

async function appForOpenai({ env, ...options } = {}) {
  const project = await TestProject.create({ provider: "requires_openai_auth = true", ...options });
  const app = await TestApp.open(project, { env: { TEST_MODEL_KEY: "", ...env } });
  return { app, file: join(project.codexHome, "auth.json") };
}

test("a key given at login is stored privately, and used until logout", async () => {
  const homeFiles = { "auth.json": '{"tokens": {"id": "theirs"}}' };
  const { app, file } = await appForOpenai({ replies: [say("hi")], homeFiles });
  expect(await app.request("account/read", {})).toEqual({ account: null, requiresOpenaiAuth: true });
  expect(app.seen("configWarning")[0].summary).toContain("auth.json is damaged");
  await app.request("account/login/start", { type: "apiKey", apiKey: " sk-made-up\n" });
  await app.waitFor("account/updated", ({ authMode }) => authMode === "apikey");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    OPENAI_API_KEY: "sk-made-up",
    tokens: { id: "theirs" },
  });
  expect((await app.request("getAuthStatus", {})).authToken).toBeNull();
  expect((await app.request("getAuthStatus", { includeToken: true })).authToken).toBe("sk-made-up");
  await app.ask("hi");
  expect(app.model.requests[0].headers.authorization).toBe("Bearer sk-made-up");
  await app.request("account/logout", {});
  await app.waitFor("account/updated", ({ authMode }) => authMode === null);
  expect(existsSync(file)).toBe(false);
});

test("a key in the environment is an account that is never given out, and that outlasts a logout", async () => {
  const { app } = await appForOpenai({ env: { OPENAI_API_KEY: "sk-env" } });
  expect(await app.request("getAuthStatus", { includeToken: true })).toMatchObject({
    authMethod: "apikey",
    authToken: null,
  });
  await app.request("account/logout", {});
  expect((await app.waitFor("warning")).message).toContain("OPENAI_API_KEY");
  expect((await app.request("account/read", {})).account).toEqual({ type: "apiKey" });
});

test("a login of another type, or with a key that cannot be one, stores nothing", async () => {
  const { app, file } = await appForOpenai();
  await expect(app.request("account/login/start", { type: "chatgptAuthTokens" })).rejects.toMatchObject({
    data: { type: "notSupported", method: "account/login/start" },
  });
  for (const apiKey of ["", "sk-a\nb"]) {
    await expect(app.request("account/login/start", { type: "apiKey", apiKey })).rejects.toThrow(/Copy it again/);
  }
  expect(await app.request("account/login/cancel", { loginId: "x" })).toEqual({ status: "notFound" });
  expect(existsSync(file)).toBe(false);
});
