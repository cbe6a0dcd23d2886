import { deadServer, httpError, rawServer, scriptedModel } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { ModelError, planRetry } from "../src/index.ts";
import { askOnce, providerAt } from "./support.ts";

async function errorFrom(status, body, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return (await askOnce(await rawServer((_request, response) => response.writeHead(status, headers).end(text)))).error;
}

test.each([
  [400, { error: { message: "Bad" } }, "badRequest", undefined, "Test answered 400: Bad."],
  [400, { error: { code: "context_length_exceeded" } }, "contextWindowExceeded", undefined, "Start a new thread"],
  [400, { error: "the request exceeds the available context size" }, "contextWindowExceeded", undefined, "exceeds"],
  [401, { detail: "Who?" }, "unauthorized", undefined, "Who? No key was sent"],
  [402, "", "usageLimitExceeded", undefined, "no reason given. Check your plan"],
  [404, { error: { code: "model_not_found" } }, "modelNotFound", undefined, "--model"],
  [404, "Not Found", "badRequest", undefined, "base_url and wire_api"],
  [308, "", "badRequest", undefined, "base_url"],
  [408, "", "internalServerError", "request", "408"],
  [429, { error: { code: "insufficient_quota", message: "Spent" } }, "usageLimitExceeded", undefined, "Spent. Check"],
  [
    429,
    { error: { type: "usage_limit_reached", resets_in_seconds: 60 } },
    "usageLimitExceeded",
    undefined,
    "resets at",
  ],
  [
    429,
    { error: { code: "1113", message: "Insufficient balance or no resource package." } },
    "usageLimitExceeded",
    undefined,
    "billing",
  ],
  [
    429,
    { error: { message: "Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 36055." } },
    "rateLimitExceeded",
    undefined,
    "Raise that limit",
  ],
  [429, "", "rateLimitExceeded", "stream", "429"],
  [502, "<html>\n Bad gateway\n</html>", "internalServerError", "request", "<html> Bad gateway </html>"],
  [503, "", "serverOverloaded", "request", "503"],
])("%d %j is %s", async (status, body, info, retry, words) => {
  const error = await errorFrom(status, body);
  expect([error.details.info, error.details.retry]).toEqual([info, retry]);
  expect(error.message).toContain(words);
});

test("Retry-After may be milliseconds or a date, and a long one is not waited for", async () => {
  expect((await errorFrom(429, "", { "retry-after-ms": "250" })).details.retryAfterMs).toBe(250);
  const soon = new Date(Date.now() + 120_000).toUTCString();
  expect((await errorFrom(503, "", { "retry-after": soon })).details.retryAfterMs).toBeGreaterThan(60_000);
  const long = await errorFrom(429, "", { "retry-after": "7200" });
  expect(long.details.retry).toBeUndefined();
  expect(long.message).toContain("The limit resets at");
});

test("a huge error page is cut short", async () => {
  expect((await errorFrom(500, "x".repeat(5_000_000))).message.length).toBeLessThan(1100);
});

test.each(["text/html", "application/json"])("a page of %s in place of events points to the settings", async (type) => {
  const error = await errorFrom(200, "{}", { "content-type": type });
  expect(error.message).toContain("Check base_url and wire_api");
  expect(error.details.retry).toBeUndefined();
});

test("a server that never sends its headers meets the idle limit", async () => {
  const { error } = await askOnce(await rawServer(() => {}), { stream_idle_timeout_ms: 100 });
  expect(error.message).toContain("sent nothing for 0.1 s");
});

test("a dead endpoint is named without its password or query", async () => {
  const origin = await deadServer();
  const settings = { query_params: { key: "query-secret" }, supports_websockets: true };
  const { error } = await askOnce(origin.replace("//", "//me:url-secret@"), settings);
  expect(error.message).toContain(`Cannot reach ${origin}/responses (`);
  expect(error.message).not.toContain("secret");
  expect(error.details.retry).toBe("request");
});

test.each([false, true])("secrets that a provider echoes are hidden (WebSocket: %s)", async (supports_websockets) => {
  const model = await scriptedModel([httpError(401, "Wrong: sk-secret, header-secret, query-secret, version 2025-01")]);
  const settings = {
    supports_websockets,
    env_key: "KEY",
    http_headers: { "X-Api-Key": "header-secret" },
    query_params: { key: "query-secret", version: "2025-01" },
  };
  const { error } = await askOnce(model.url, settings, {}, { env: { KEY: "sk-secret" } });
  expect(error.message).toBe(
    "Test answered 401: Wrong: [hidden], [hidden], [hidden], version 2025-01. Check the key in KEY.",
  );
});

test.each([
  [{ env_key: "KEY" }, "the variable KEY, which is not set"],
  [{ http_headers: { "X-A": "one\ntwo" } }, 'The header "X-A" of model_providers.test'],
])("nothing is sent with %j", async (settings, words) => {
  const model = await scriptedModel([]);
  expect((await askOnce(model.url, settings)).error.message).toContain(words);
  expect(model.requests).toEqual([]);
});

describe("planRetry", () => {
  const plan = (details, soFar, settings = {}) =>
    planRetry(new ModelError("x", { info: "other", ...details }), soFar, providerAt("http://127.0.0.1", settings));

  test("doubles its wait up to a ceiling", () => {
    for (const [soFar, expected] of [200, 400, 800, 1600, 3200, 6400, 12_800, 20_000, 20_000].entries()) {
      const { delayMs, number } = plan({ retry: "stream" }, soFar, { stream_max_retries: 9 });
      expect(Math.abs(delayMs / expected - 1)).toBeLessThanOrEqual(0.1);
      expect(number).toBe(soFar + 1);
    }
  });

  test("waits as long as the provider asks", () => {
    expect(plan({ retry: "stream", retryAfterMs: 2000 }, 0)).toEqual({ delayMs: 2000, number: 1, limit: 5 });
  });

  test("gives up when another attempt cannot help, or the budget is spent", () => {
    const budgets = { request_max_retries: 2, stream_max_retries: 0 };
    expect(plan({}, 0)).toBeNull();
    expect(plan({ retry: "stream" }, 5)).toBeNull();
    expect(plan({ retry: "stream" }, 0, budgets)).toBeNull();
    expect(plan({ retry: "request" }, 1, budgets)).toMatchObject({ number: 2, limit: 2 });
    expect(plan({ retry: "request" }, 2, budgets)).toBeNull();
  });
});
