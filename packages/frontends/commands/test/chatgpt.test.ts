// The sign-in that Codex CLI leaves in auth.json.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { serve, TestApp, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { keylessProject, readJson } from "./support.ts";

const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`;
const FRESH = jwt({ exp: 4e9 });

async function setUp(status, reply) {
  const requests = [];
  const { url } = await serve(async (request, response) => {
    requests.push([request.url, await json(request)]);
    response.writeHead(status).end(JSON.stringify(reply));
  });
  const project = await keylessProject();
  const account = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus" } };
  const tokens = {
    id_token: jwt({ iss: url, aud: ["their-client"], email: "user@example.com", ...account }),
    access_token: jwt({ exp: 1 }),
    refresh_token: "refresh-1",
    account_id: "account-1",
  };
  writeFiles(project.codexHome, {
    "config.toml": `model = "gpt-5.5"\nopenai_base_url = "${project.model.url}"`,
    "auth.json": JSON.stringify({ auth_mode: "chatgpt", OPENAI_API_KEY: null, tokens, other: 1 }),
  });
  return { app: await TestApp.open(project), requests, tokens, file: join(project.codexHome, "auth.json") };
}

test("it is refreshed with the client id in its own claims, saved in its format, and sent with its account", async () => {
  const { app, requests, tokens, file } = await setUp(200, { access_token: FRESH, refresh_token: "refresh-2" });
  expect((await app.request("account/read", {})).account).toMatchObject({
    email: "user@example.com",
    planType: "plus",
  });
  expect((await app.ask("hi")).reply).toBe("hi");
  expect(requests).toEqual([
    ["/oauth/token", { client_id: "their-client", grant_type: "refresh_token", refresh_token: "refresh-1" }],
  ]);
  expect(app.model.requests[0]).toMatchObject({
    transport: "websocket",
    headers: { authorization: `Bearer ${FRESH}`, "chatgpt-account-id": "account-1" },
  });
  expect(readJson(file)).toMatchObject({
    other: 1,
    tokens: { ...tokens, access_token: FRESH, refresh_token: "refresh-2" },
    last_refresh: expect.any(String),
  });
});

test("a refused refresh says what to do, hides the token, and leaves the file", async () => {
  const { app, tokens, file } = await setUp(401, { error: { code: "spent refresh-1" } });
  expect((await app.ask("hi")).error.message).toContain("401, spent [hidden]. Sign in again with Codex CLI");
  expect(readJson(file).tokens).toEqual(tokens);
});
