import { rawServer, say, startApp, TestApp, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const entry = (more) => ({
  litellm_provider: "anthropic",
  mode: "chat",
  supports_function_calling: true,
  supports_reasoning: true,
  max_input_tokens: 500_000,
  input_cost_per_token: 1e-6,
  output_cost_per_token: 7e-6,
  ...more,
});
const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
const LIST = {
  "claude-sonnet-latest": { alias_of: "claude-sonnet-9" },
  "claude-sonnet-9": entry({ thinking_always_on: true, supports_max_reasoning_effort: true }),
  "claude-sonnet-8": entry({ deprecation_date: yesterday, successor_model: "claude-sonnet-9" }),
  notes: "Not a model.",
};

async function withList(body, options) {
  const url = await rawServer((_, response) => response.end(body));
  return startApp({ ...options, env: { CODEX_MODEL_CATALOG_URL: url, GOOGLE_CLOUD_PROJECT: "p" } });
}

test("a refresh brings a new default, its price and efforts, and a warning for a retired model", async () => {
  const app = await withList(JSON.stringify(LIST), { builtIn: "anthropic", replies: [say("One."), say("Two.")] });
  await app.request("model/catalog/refresh", {});

  await app.ask("go");
  await app.ask("go", { model: "claude-sonnet-8" });
  expect(app.model.requests.map(({ body }) => body.model)).toEqual(["claude-sonnet-9", "claude-sonnet-8"]);
  expect(app.seen("warning").map(({ message }) => message)).toEqual([
    `Anthropic retired claude-sonnet-8 on ${yesterday}. Its successor is claude-sonnet-9.`,
  ]);
  const asked = await TestApp.open(app.project, { flags: { overrides: ['model="claude-sonnet-9"'] } });
  const [first] = (await asked.request("model/list", {})).data;
  expect(first).toMatchObject({ contextWindow: 500_000, price: { input: 1, output: 7 } });
  expect(first.supportedReasoningEfforts.map((each) => each.reasoningEffort)).toEqual(["low", "medium", "high", "max"]);
  // Providers that the list lacks keep what the program shipped with.
  expect((await app.request("model/list", { modelProvider: "vertex" })).data[0].id).toBe("claude-sonnet-5-5");
});

test("a download that is not the list changes nothing", async () => {
  const app = await withList("<html>Sign in to the network</html>", { builtIn: "anthropic" });
  await expect(app.request("model/catalog/refresh", {})).rejects.toThrow(
    /The catalog is unchanged.*not LiteLLM's list/,
  );
  expect(app.project.read("../home/.codex/agent_model_catalog.json")).toBeNull();
});

test("a damaged copy of the catalog is passed over", async () => {
  const app = await startApp({
    builtIn: "anthropic",
    homeFiles: { "agent_model_catalog.json": "{" },
    replies: [say("Done.")],
  });
  expect((await app.ask("go")).reply).toBe("Done.");
});

test("a provider with no default model gets its only one, and otherwise asks for a name", async () => {
  const project = await TestProject.create({ builtIn: "own", replies: [say("Done.")] });
  const app = await TestApp.open(project);
  await app.ask("go");
  expect(project.model.requests[0].body.model).toBe("scripted");

  const azure = { modelProvider: "azure", config: { "model_providers.azure.base_url": project.model.url } };
  await expect(app.startThread(azure)).rejects.toThrow("Azure OpenAI has no default model. Name one with --model");
});
