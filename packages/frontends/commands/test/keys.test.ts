import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { httpError, needsSandbox, runCodex, runCommand, say, TestApp, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { accountsFile, filesHolding, keylessProject, lastKey, readJson, startKeyring, storeKey } from "./support.ts";

const ask = async (project) => {
  expect(await runCodex(project, ["exec", "hi"])).toMatchObject({ status: 0 });
  return lastKey(project);
};

test("named accounts are stored privately, listed, switched and removed", async () => {
  const project = await keylessProject();
  const codex = (...args) => runCodex(project, args);
  expect(await codex("login", "status")).toMatchObject({ status: 1, stdout: "Not logged in.\n" });
  await storeKey(project, "\uFEFFkey-home\r\n", "--provider", "test");
  await storeKey(project, Buffer.from("\uFEFFkey-work\r\n", "utf16le"), "--provider", "test", "--account", "work");
  await storeKey(project, "key-openai");
  expect(readJson(join(project.codexHome, "auth.json")).OPENAI_API_KEY).toBe("key-openai");
  expect([readJson(accountsFile(project)).version, statSync(accountsFile(project)).mode & 0o777]).toEqual([1, 0o600]);
  expect(await ask(project)).toBe("Bearer key-work");
  expect((await codex("login", "list")).stdout).toMatchInlineSnapshot(`
    "*  openai  default  an API key
       test    default  an API key
    *  test    work     an API key
    "
  `);

  expect((await codex("login", "use", "default")).stderr).toContain("Name one with --provider");
  await codex("login", "use", "default", "--provider", "test");
  expect(await ask(project)).toBe("Bearer key-home");
  const status = await runCodex(project, ["login", "status"], { env: { TEST_MODEL_KEY: "key-env" } });
  expect(status).toMatchObject({ status: 0, stdout: expect.stringContaining("TEST_MODEL_KEY") });
  expect(status.stdout).not.toContain("key-");

  await codex("logout", "--provider", "test");
  expect((await codex("exec", "hi")).stderr).toContain("codex login --provider test --with-api-key");
  await codex("logout");
  expect((await codex("logout")).stderr).toContain("test (work)");
  await codex("logout", "--all");
  expect(filesHolding(project.codexHome, "key-")).toEqual([]);
});

test("logins at the same moment all last", async () => {
  const project = await keylessProject();
  await Promise.all(["a", "b", "c", "d"].map((name) => storeKey(project, "key", "--account", name)));
  expect(readJson(accountsFile(project)).accounts).toHaveLength(4);
});

test.each([
  [["login", "--with-api-key"], "", "Copy it again"],
  [["login", "--with-api-key"], "sk-secret ".repeat(20_000), "far too long"],
  [["login", "--with-api-key", "--provider", "nope"], "sk-secret", "Choose one of openai"],
  [["login", "--with-api-key", "--account", "../x"], "sk-secret", "account's name"],
  [["login", "--with-api-key", "sk-secret"], "", "standard input"],
  [["login", "--api-key", "sk-secret"], "", "--with-api-key"],
  [["login", "--with-api-key", "status"], "", "--with-api-key cannot be used with status"],
  [["login"], "", "No sign-in is set up for openai"],
  [["login", "use", "nobody"], "", "no account"],
  [["logout", "--all", "--account", "a"], "", "not both"],
])("%j is refused, and stores nothing", async (args, input, words) => {
  const project = await keylessProject();
  const { status, stderr } = await runCodex(project, args, { input });
  expect(stderr).toContain(words);
  expect([status > 0, stderr.includes("sk-secret"), filesHolding(project.home, "sk-secret")]).toEqual([
    true,
    false,
    [],
  ]);
});

test.each([
  ['{"version": 1, "accounts": [{"key": "sk-secret"', "is damaged", false],
  ['{"version": 2, "key": "sk-secret"}', "later version", true],
])("a login does not overwrite the file %s", async (content, words, outlastsLogout) => {
  const project = await keylessProject({ homeFiles: { "credentials/accounts.json": content } });
  const { stderr } = await storeKey(project, "key", "--provider", "test");
  expect([stderr.includes(words), stderr.includes("sk-secret")]).toEqual([true, false]);
  expect(readFileSync(accountsFile(project), "utf8")).toBe(content);
  await runCodex(project, ["logout", "--all"]);
  expect(existsSync(accountsFile(project))).toBe(outlastsLogout);
});

test("a stored key chooses the provider, and no OpenAI login is asked for", async () => {
  const project = await keylessProject();
  const { url } = project.model;
  writeFiles(project.codexHome, {
    "config.toml": `openai_base_url = "${url}"\n[model_providers.anthropic]\nbase_url = "${url}"`,
  });
  const app = await TestApp.open(project);
  expect((await app.request("account/read", {})).requiresOpenaiAuth).toBe(true);
  await app.request("account/login/start", { type: "apiKey", apiKey: "sk-ant", provider: "anthropic" });
  expect((await app.request("account/read", {})).requiresOpenaiAuth).toBe(false);
  await app.ask("hi");
  expect(project.model.requests[0].headers["x-api-key"]).toBe("sk-ant");
});

test("a key that the provider repeats reaches no output, log or rollout", async () => {
  const project = await keylessProject({ replies: ({ headers }) => httpError(401, `Bad ${headers.authorization}`) });
  await storeKey(project, "sk-secret", "--provider", "test");
  for (const command of [["exec", "--json", "hi"], ["doctor"]]) {
    const { stdout, stderr } = await runCodex(project, command, { env: { CODEX_DEBUG: "1" } });
    expect(stdout).toContain("Bad Bearer [hidden]");
    expect(stdout + stderr).not.toContain("sk-secret");
  }
  expect(project.rollouts()).toHaveLength(1);
  expect(filesHolding(project.home, "sk-secret")).toEqual([".codex/credentials/accounts.json"]);
});

test("stored keys reach the model through neither a command nor AGENTS.md", async (context) => {
  needsSandbox(context);
  const replies = [runCommand("cat ~/.codex/credentials/accounts.json; env; echo ran-$?"), say("done")];
  const project = await keylessProject({ replies });
  await storeKey(project, "sk-secret", "--provider", "test");
  symlinkSync(accountsFile(project), project.path("AGENTS.md"));
  await runCodex(project, ["exec", "--sandbox", "workspace-write", "hi"]);
  expect(project.model.requests[1].toolResults[0]).toContain("ran-0");
  expect(JSON.stringify(project.model.requests.map(({ body }) => body))).not.toContain("sk-secret");
});

test("the keyring holds the key, and no file does", async (context) => {
  const project = await keylessProject({
    config: 'cli_auth_credentials_store = "keyring"',
    provider: "requires_openai_auth = true",
    homeFiles: { "auth.json": '{"OPENAI_API_KEY": "sk-secret-0"}' },
  });
  const keyring = await startKeyring(context, project);
  for (const key of ["sk-secret-1", "sk-secret-2"]) expect(await storeKey(project, key)).toMatchObject({ status: 0 });
  expect((await storeKey(project, "k".repeat(10_000))).stderr).toContain("The keyring cannot be used");
  expect(await ask(project)).toBe("Bearer sk-secret-2");
  expect([keyring.countItems(), filesHolding(project.home, "sk-secret")]).toEqual([1, []]);
  await runCodex(project, ["logout"]);
  expect(keyring.countItems()).toBe(0);
});

test("with no keyring, `keyring` is refused, as `ephemeral` always is, and `auto` takes the file", async () => {
  const project = await keylessProject();
  const store = (kind) =>
    storeKey(project, "sk-secret", "--provider", "test", "-c", `cli_auth_credentials_store=${kind}`);
  expect(await store("keyring")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("keyring cannot be used"),
  });
  expect(await store("ephemeral")).toMatchObject({ status: 1, stderr: expect.stringContaining("no login is kept") });
  expect(filesHolding(project.home, "sk-secret")).toEqual([]);
  await store("auto");
  expect(await ask(project)).toBe("Bearer sk-secret");
});
