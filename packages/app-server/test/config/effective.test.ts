import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, runCodex, say, scriptedModel, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const providerTable = (id, { url }) => `\n[model_providers.${id}]\nbase_url = "${url}"\nwire_api = "responses"\n`;
const configFile = (app) => join(app.project.codexHome, "config.toml");
const save = (app, values) =>
  app.request("config/batchWrite", {
    edits: Object.entries(values).map(([keyPath, value]) => ({ keyPath, value, mergeStrategy: "replace" })),
  });

test("each setting is given with the file and the key that decide it", async () => {
  const app = await startApp({
    model: "alpha/big",
    config: 'sandbox_mode = "read-only"\nmodel_providers.alpha.base_url = "http://127.0.0.1:9/v1"',
    files: { ".codex/config.toml": 'default_permissions = ":workspace"\nsandbox_workspace_write.allowed_domains = []' },
  });
  const keys = ["sandbox_mode", "approval_policy", "model_provider", "sandbox_workspace_write.allowed_domains"];
  const { settings } = await app.request("config/effective/read", { cwd: app.project.cwd, keys });
  const file = app.project.path(".codex/config.toml");
  expect(Object.values(settings)).toEqual([
    { value: ":workspace", source: "project", file, through: "default_permissions" },
    { value: "on-request", source: "default", file: null, through: null },
    { value: "alpha", source: "user", file: configFile(app), through: "model" },
    { value: [], source: "project", file, through: null },
  ]);
});

test("a provider that is chosen wins over the one in the configured model's name", async () => {
  const beta = await scriptedModel([], { models: ["small"] });
  const app = await startApp({ model: "test/big", provider: providerTable("beta", beta) });
  const { cwd } = app.project;
  const onBeta = { modelProvider: "beta", model: "small" };
  expect(await app.request("thread/start", { cwd, modelProvider: "beta" })).toMatchObject(onBeta);
  await app.request("modelProvider/default/set", { providerId: "beta" });
  expect(await app.request("thread/start", { cwd })).toMatchObject(onBeta);
});

test("an open thread gets a role and a provider that were added since", async () => {
  const beta = await scriptedModel([say("the-report"), say("From beta.")]);
  const app = await startApp({
    replies: [
      callTool("spawn_agent", { message: "look", agent_type: "auditor" }),
      callTool("wait_agent"),
      say("Done."),
    ],
  });
  const threadId = await app.startThread();
  appendFileSync(configFile(app), providerTable("beta", beta));
  const changes = { description: "Finds faults", model: "beta/small", tools: ["Read", "grep_*", "mcp__docs__find"] };
  await app.request("agent/roles/write", { cwd: app.project.cwd, name: "auditor", isNew: true, changes });
  await app.runTurn(threadId, "audit");
  expect(app.model.requests.at(-1).toolResults.at(-1)).toContain("the-report");
  expect((await app.runTurn(threadId, "again", { model: "beta/small" })).reply).toBe("From beta.");
  expect(beta.requests.map(({ body }) => body.model)).toEqual(["small", "small"]);
});

test("a provider is removed with its key and its place as the default", async () => {
  const app = await startApp({ config: '# mine\ncli_auth_credentials_store = "file"' });
  await app.request("modelProvider/setup/save", { provider: "test", key: "a-stored-key" });
  expect((await runCodex(app.project, ["logout", "--provider", "test", "--remove-provider"])).status).toBe(0);
  expect(readFileSync(configFile(app), "utf8")).toMatch(/^# mine\n(?![^]*model)/);
  expect((await app.request("account/list", {})).accounts).toEqual([]);
  await expect(app.request("modelProvider/remove", { provider: "test" })).rejects.toThrow("has no provider test");
});

const NETWORK = "sandbox_workspace_write.network_access";
const HOSTS = "sandbox_workspace_write.allowed_domains";

test.each([
  ["", { sandbox_mode: "read-only" }, ["a read-only sandbox"]],
  ['sandbox_mode = "danger-full-access"', { sandbox_mode: null }, ["a workspace sandbox"]],
  [`${NETWORK} = true`, { [NETWORK]: null, approval_policy: "always" }, ["no network", "asking for all but reads"]],
  [`${HOSTS} = ["a.example", "b.example"]`, { [HOSTS]: ["a.example"] }, ["fewer hosts"]],
  ["", { sandbox_mode: "danger-full-access", approval_policy: "never" }, []],
  ["", { [NETWORK]: true, [HOSTS]: ["a.example"] }, []],
])("with %j and then %j, an open thread is offered %j", async (config, saved, changes) => {
  const app = await startApp({ config });
  const threadId = (await app.request("thread/start", { cwd: app.project.cwd })).thread.id;
  await save(app, saved);
  expect(await app.request("thread/permissions/offer/read", { threadId })).toEqual({ changes });
  await app.request("thread/permissions/offer/answer", { threadId, accept: true });
  expect(await app.request("thread/permissions/offer/read", { threadId })).toEqual({ changes: [] });
  const [kept, fresh] = [
    await app.request("thread/resume", { threadId }),
    await app.request("thread/start", { cwd: app.project.cwd }),
  ];
  const isSame =
    JSON.stringify([kept.sandbox, kept.approvalPolicy]) === JSON.stringify([fresh.sandbox, fresh.approvalPolicy]);
  expect(isSame).toBe(changes.length > 0);
});

test("a thread's own choice is not questioned, a no is kept, and a stored thread is offered a stricter policy", async () => {
  const app = await startApp({ replies: [say("Hello.")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "hi");
  const offer = async (client) => (await client.request("thread/permissions/offer/read", { threadId })).changes;
  expect(await offer(app)).toEqual([]);
  await save(app, { approval_policy: "untrusted" });
  expect(await offer(app)).toEqual(["asking unless a command is known to be safe"]);
  await app.request("thread/permissions/offer/answer", { threadId, accept: false });
  expect(await offer(app)).toEqual([]);
  const next = await app.restart();
  expect((await next.request("thread/resume", { threadId })).approvalPolicy).toBe("never");
  expect(await offer(next)).toHaveLength(1);
});
