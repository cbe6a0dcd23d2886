import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { resolveEndpoint } from "../src/endpoint.ts";
import { resolveProvider } from "../src/index.ts";

test("a ChatGPT sign-in has its own default address, and a key in the environment comes before it", () => {
  const codexHome = tempFolder({ "auth.json": '{"tokens": {"access_token": "token"}}' });
  const address = (env) =>
    resolveEndpoint(resolveProvider("openai", {}, env), "responses", { codexHome, env }).url.href;
  expect(address({})).toBe("https://chatgpt.com/backend-api/codex/responses");
  expect(address({ OPENAI_API_KEY: "key" })).toBe("https://api.openai.com/v1/responses");
});
