import { join } from "node:path";
import { UserError } from "@codex/protocol";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { findApiKey } from "../src/index.ts";

const OPENAI = { id: "openai", name: "OpenAI", requiresOpenaiAuth: true };
const OTHER = { id: "other", name: "Other", requiresOpenaiAuth: false };
const homeWith = (content) => tempFolder({ "auth.json": content });
const STORED = '{"OPENAI_API_KEY": "stored"}';

test("the provider's variable comes first, then CODEX_API_KEY, OPENAI_API_KEY and auth.json", () => {
  const home = homeWith(STORED);
  const env = { OWN: "own", CODEX_API_KEY: "codex", OPENAI_API_KEY: "openai" };
  const find = () => findApiKey({ ...OPENAI, envKey: "OWN" }, home, env);
  for (const [origin, value] of Object.entries(env)) {
    expect(find()).toEqual({ value, origin });
    env[origin] = " ";
  }
  expect(find()).toMatchObject({ value: "stored", origin: join(home, "auth.json") });
});

test("OpenAI's key never goes to a provider that did not ask for it", () => {
  const env = { OPENAI_API_KEY: "openai", CODEX_API_KEY: "codex" };
  expect(findApiKey(OTHER, homeWith(STORED), env)).toBeNull();
  expect(() => findApiKey({ ...OTHER, envKey: "OWN" }, homeWith(STORED), env)).toThrow("OWN, which is not set");
});

test.each(["sk-secret", `gsk_secret${"a1".repeat(12)}`])("the key %s, put in env_key, is not repeated", (envKey) => {
  expect(() => findApiKey({ ...OTHER, envKey }, homeWith(STORED), {})).toThrow(/^(?!.*secret).*looks like a key/);
});

test.each([OTHER, OPENAI])("a token in the config of $name is sent in place of OpenAI's key", (source) => {
  const key = findApiKey({ ...source, bearerToken: "token" }, homeWith(STORED), { OPENAI_API_KEY: "openai" });
  expect(key.value).toBe("token");
});

test("with no key at all, the error lists what the user can do", () => {
  expect(() => findApiKey(OPENAI, tempFolder(), {})).toThrow(/--oss.*OPENAI_API_KEY.*model_providers/s);
});

test("a provider's own instructions end the error", () => {
  const source = { ...OTHER, envKey: "OWN", envKeyInstructions: "Ask Operations." };
  expect(() => findApiKey(source, tempFolder(), {})).toThrow(/Ask Operations\.$/);
});

test("white space around a key, a BOM and CRLF make no difference", () => {
  expect(findApiKey(OPENAI, tempFolder(), { OPENAI_API_KEY: " key\r\n" }).value).toBe("key");
  expect(findApiKey(OPENAI, homeWith(`\uFEFF${STORED}\r\n`), {}).value).toBe("stored");
});

test.each(["sk-one\nsk-two", "“sk-one”"])("the key %j is refused without being shown", (key) => {
  const find = () => findApiKey(OPENAI, tempFolder(), { OPENAI_API_KEY: key });
  expect(find).toThrow("The key in OPENAI_API_KEY");
  expect(find).not.toThrow("sk-one");
});

test.each([
  ['{"OPENAI_API_KEY": "sk-one', "auth.json is damaged"],
  ['{"OPENAI_API_KEY": 5}', "auth.json is damaged"],
  ['{"OPENAI_API_KEY": null, "tokens": {"id_token": "sk-one"}}', "auth.json is damaged"],
])("an auth.json of %s is explained, and matters only when it is needed", (content, words) => {
  const find = (env) => () => findApiKey(OPENAI, homeWith(content), env);
  expect(find({})).toThrow(UserError);
  expect(find({})).toThrow(words);
  expect(find({})).not.toThrow("sk-one");
  expect(find({ OPENAI_API_KEY: "key" })().value).toBe("key");
});
