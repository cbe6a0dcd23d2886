import { join } from "node:path";
import { deadServer, rawServer, scriptedModel, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { chooseModel, modelTraits, readModelName, servedModels } from "../src/index.ts";
import { providerAt } from "./support.ts";

const environment = (env = {}) => ({ codexHome: tempFolder(), env });
const choose = (providerId, model, config = {}, env = {}) =>
  chooseModel({ providerId, model, cwd: "/" }, config, environment(env));

/** What `--oss` takes, given the models that each local server has. A server with no list is down. */
async function chooseLocal({ ollama, lmstudio, model, providerId = "oss", cwd = tempFolder(), config = {} }) {
  const serve = async (models) => ({
    base_url: models ? (await scriptedModel([], { models })).url : await deadServer(),
  });
  const model_providers = { ollama: await serve(ollama), lmstudio: await serve(lmstudio) };
  const choice = await chooseModel({ providerId, model, cwd }, { ...config, model_providers }, environment());
  return `${choice.provider.id} ${choice.model}`;
}

test.each([
  [{ ollama: ["nomic-embed", "llama3", "qwen3-coder"], lmstudio: ["m"] }, "ollama qwen3-coder"],
  [{ ollama: ["nomic-embed"], lmstudio: ["m"] }, "lmstudio m"],
  [{ ollama: ["a", "b:latest"], model: "b" }, "ollama b:latest"],
  [{ ollama: ["a"], lmstudio: ["owner/b"], model: "owner/b" }, "lmstudio owner/b"],
  [{ ollama: ["a"], lmstudio: ["b"], config: { oss_provider: "lmstudio" } }, "lmstudio b"],
  [{ ollama: ["a"], config: { oss_provider: "embedded" } }, "embedded auto"],
  [{ ollama: ["a"], model: "owner/repo:Q8_0" }, "embedded owner/repo:Q8_0"],
  [{ ollama: [] }, "embedded auto"],
  [{}, "embedded auto"],
])("--oss with %j takes %s", async (situation, expected) => {
  expect(await chooseLocal(situation)).toBe(expected);
});

test.each(["m.gguf", "./weights", "weights/m.gguf", "missing.gguf"])("%s is a path to weights", async (model) => {
  const cwd = tempFolder({ "m.gguf": "", "weights/m.gguf": "" });
  expect(await chooseLocal({ ollama: ["a"], model, cwd })).toBe(`embedded ${join(cwd, model)}`);
});

test.each([
  [{ ollama: ["a"], model: "b" }, 'No running Ollama or LM Studio has the model "b"'],
  [{ providerId: "ollama" }, "Ollama does not answer"],
  [{ providerId: "ollama", ollama: [] }, "Ollama has no chat model"],
])("%j is refused", async (situation, words) => {
  await expect(chooseLocal(situation)).rejects.toThrow(words);
});

test("OpenAI's address comes from the config, else from the variable", async () => {
  const env = { OPENAI_BASE_URL: "http://variable.test" };
  expect(await choose("openai", undefined, {}, env)).toMatchObject({
    model: "gpt-6.2-sol",
    provider: { baseUrl: "http://variable.test", wire: "responses", supportsWebSockets: true },
  });
  const { provider } = await choose("openai", "m", { openai_base_url: "http://config.test" }, env);
  expect(provider.baseUrl).toBe("http://config.test");
});

const ALIAS = { model_aliases: { fast: "deepseek/m" } };

test.each([
  ["deepseek/m", undefined, {}, {}, { providerId: "deepseek", model: "m" }],
  ["deepseek/m", undefined, { openai_base_url: "http://gateway.test" }, {}, { model: "deepseek/m" }],
  ["deepseek/m", "openai", {}, { OPENAI_BASE_URL: "http://gateway.test" }, { model: "deepseek/m" }],
  ["fast", "openai", ALIAS, {}, { providerId: "deepseek", model: "m" }],
  ["fast", "openrouter", ALIAS, {}, { model: "deepseek/m" }],
  ["fast", "openrouter", { ...ALIAS, model_providers: { deepseek: {} } }, {}, { providerId: "deepseek", model: "m" }],
])("%s at %s with %j and %j means %j", (name, current, config, env, expected) => {
  expect(readModelName(name, current, config, env)).toEqual(expected);
});

test.each([
  ["bedrock", { base_url: "http://gateway.test/v1", wire_api: "chat", env_key: "MINE" }, ["MINE", undefined]],
  ["deepseek", { base_url: "http://gateway.test/v1", wire_api: "chat" }, [undefined, undefined]],
  ["zai", { base_url: "https://api.z.ai/api/anthropic/v1", wire_api: "anthropic" }, ["ZAI_API_KEY", undefined]],
  ["bedrock", { base_url: "http://private.test" }, ["AWS_BEARER_TOKEN_BEDROCK", "bedrock"]],
])("a table for %s with %j has the key and cloud %j", async (id, table, expected) => {
  const { provider } = await choose(id, "m", { model_providers: { [id]: table } });
  expect([provider.envKey, provider.cloud]).toEqual(expected);
});

test("an unknown provider or a bad address is refused by name", async () => {
  await expect(choose("constructor", "m")).rejects.toThrow(/no provider "constructor".*openai, .*ollama/);
  const config = { model_providers: { mine: { base_url: "localhost:8080" } } };
  await expect(choose("mine", "m", config)).rejects.toThrow("model_providers.mine.base_url");
});

test.each([
  ['{"data":[{"id":"m"}]}', ["m"]],
  ['{"data":null}', []],
  ["<html>", null],
])("the model list %s reads as %j", async (body, expected) => {
  const url = await rawServer((_request, response) => response.end(body));
  expect(await servedModels(providerAt(url), environment())).toEqual(expected);
});

test.each([
  ["openai/GPT-5.5", { editing: "freeformPatch", hasHostedSearch: true }],
  ["gpt-4.1-mini", { editing: "jsonPatch", needsPatchInstructions: true }],
  ["gpt-oss:20b", { editing: "jsonPatch", hasHostedSearch: false }],
  ["qwen3", { editing: "fileTools" }],
])("%s belongs to its family", (model, traits) => {
  expect(modelTraits(model)).toMatchObject(traits);
});
