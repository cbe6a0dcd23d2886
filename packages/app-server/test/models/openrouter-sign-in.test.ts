import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { rawServer, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

async function signIn(answer) {
  const exchanges = [];
  const origin = await rawServer(async (request, response) => {
    exchanges.push({ path: request.url, ...(await json(request)) });
    answer(response);
  });
  const app = await startApp({ provider: `[model_providers.openrouter]\nbase_url = "${origin}/api/v1"` });
  const { authUrl } = await app.request("account/login/start", { type: "chatgpt", provider: "openrouter" });
  const page = new URL(authUrl);
  const callback = page.searchParams.get("callback_url");
  expect(page.origin + page.pathname).toBe(`${origin}/auth`);
  expect((await fetch(`${new URL(callback).origin}/auth/callback?code=guessed`)).status).toBe(400);
  await fetch(`${callback}?code=the-code`);
  return { app, page, exchanges, end: await app.waitFor("account/login/completed") };
}

test("OpenRouter's sign-in trades a code for a key, which is stored", async () => {
  const { app, page, exchanges, end } = await signIn((response) => response.end('{"key": "sk-or-1234567890"}'));
  expect(end.success).toBe(true);
  expect(exchanges).toMatchObject([{ path: "/api/v1/auth/keys", code: "the-code" }]);
  expect(createHash("sha256").update(exchanges[0].code_verifier).digest("base64url")).toBe(
    page.searchParams.get("code_challenge"),
  );
  expect((await app.request("account/list", {})).accounts).toMatchObject([{ provider: "openrouter", active: true }]);
});

test("a refused code stores nothing", async () => {
  const { app, end } = await signIn((response) =>
    response.writeHead(403).end('{"error": {"message": "Bad code the-code"}}'),
  );
  expect(end.error).toBe("The sign-in failed (Bad code [hidden]). Try again.");
  expect((await app.request("account/list", {})).accounts).toEqual([]);
});
