import { httpError, say, scriptedModel } from "@codex/testkit";
import { expect, test } from "vitest";
import { askOnce } from "./support.ts";

test.for([
  [{ sig: "p/x,%2F+y=" }, "?old=%2F&sig=p/x,%2F+y="],
  [{ a: "1&b=2#c", "d=e": "100% é\n" }, "?old=%2F&sig=0&a=1%26b=2%23c&d%3De=100%25%20%C3%A9%0A"],
] as const)("the query parameters %j keep their escapes and stay in their place", async ([query_params, query]) => {
  const model = await scriptedModel([say("ok")]);
  await askOnce(`${model.url}?old=%2F&sig=0`, { query_params });
  expect(model.requests[0]?.path).toBe(`/v1/responses${query}`);
});

test("an escaped secret in the query is hidden in both its forms", async () => {
  const model = await scriptedModel([httpError(400, "Bad: abc%2Fdef abc/def")]);
  const { error } = await askOnce(model.url, { query_params: { sig: "abc%2Fdef" } });
  expect(error.message).toContain("Bad: [hidden] [hidden]");
});

test.for([
  [{ env_key: "KEY" }, "Bearer the-key"],
  [{}, "Basic configured"],
] as const)("with %j and an Authorization header, %s is sent", async ([settings, sent]) => {
  const model = await scriptedModel([say("ok")]);
  const http_headers = { Authorization: "Basic configured" };
  await askOnce(model.url, { ...settings, http_headers }, {}, { env: { KEY: "the-key" } });
  expect(model.requests[0]?.headers.authorization).toBe(sent);
});
