// Claude on Bedrock and Vertex AI. Every source of credentials here is a file or a server of the test's own.
import { join } from "node:path";
import { httpError, rawServer, runCommand, say, startApp, tempFolder, think, writeFiles } from "@codex/testkit";
import { beforeEach, expect, test, vi } from "vitest";

beforeEach(() => {
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  vi.stubEnv("METADATA_SERVER_DETECTION", "none");
  return () => vi.unstubAllEnvs();
});

const NO_KEY = { TEST_MODEL_KEY: "" };
const TURN = [[think("Hm."), runCommand("echo hi")], say("Done.")];

function fileWith(text) {
  const folder = tempFolder();
  writeFiles(folder, { file: text });
  return join(folder, "file");
}

test.each([
  ["a Bedrock API key", () => ({}), /^Bearer test-model-key$/],
  [
    "AWS's variables",
    () => ({ ...NO_KEY, AWS_ACCESS_KEY_ID: "FROMENV", AWS_SECRET_ACCESS_KEY: "s", AWS_REGION: "eu-west-1" }),
    /^AWS4-HMAC-SHA256 Credential=FROMENV\/\d+\/eu-west-1\/bedrock\//,
  ],
  [
    "a profile",
    () => ({
      ...NO_KEY,
      AWS_PROFILE: "work",
      AWS_SHARED_CREDENTIALS_FILE: fileWith("[work]\naws_access_key_id = FROMFILE\naws_secret_access_key = s\n"),
      AWS_CONFIG_FILE: fileWith("[default]\nregion = us-west-2\n[profile work]\nregion = eu-north-1\n"),
    }),
    /^AWS4-HMAC-SHA256 Credential=FROMFILE\/\d+\/eu-north-1\//,
  ],
])("Bedrock carries a turn with %s", async (_, env, authorization) => {
  const app = await startApp({ builtIn: "bedrock", env: env(), replies: TURN });
  expect((await app.ask("go")).reply).toBe("Done.");
  const { path, headers, body, toolResults } = app.model.requests[1];
  expect(path).toBe("/v1/model/global.anthropic.claude-sonnet-5-5/invoke-with-response-stream");
  expect(headers.authorization).toMatch(authorization);
  expect(body).toMatchObject({
    anthropic_version: "bedrock-2023-05-31",
    anthropic_beta: ["thinking-binding-controls-2026-08-01"],
  });
  expect(toolResults[0]).toContain("hi");
});

test("a throttled stream from Bedrock is asked for again", async () => {
  const throttled = [say("Hal"), httpError(429, "Too many tokens, please wait.", { code: "throttlingException" })];
  const app = await startApp({ builtIn: "bedrock", replies: [throttled, say("Done.")] });
  expect((await app.ask("go")).reply).toBe("Done.");
  expect(app.seen("error").map(({ error }) => error.codexErrorInfo)).toEqual(["rateLimitExceeded"]);
});

test("Vertex AI carries a turn with Google's default credentials, and fetches one token", async () => {
  let exchanges = 0;
  const issuer = await rawServer((_, response) => {
    exchanges++;
    response.setHeader("content-type", "application/json").end('{"access_token": "from-google", "expires_in": 3600}');
  });
  const account = {
    type: "external_account",
    audience: "test",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: issuer,
    credential_source: { file: fileWith("subject") },
  };
  const env = {
    ...NO_KEY,
    GOOGLE_APPLICATION_CREDENTIALS: fileWith(JSON.stringify(account)),
    GOOGLE_CLOUD_PROJECT: "p1",
  };
  const app = await startApp({ builtIn: "vertex", env, replies: TURN });

  expect((await app.ask("go")).reply).toBe("Done.");
  const { path, headers, body } = app.model.requests[1];
  expect(path).toBe("/v1/projects/p1/locations/global/publishers/anthropic/models/claude-sonnet-5-5:streamRawPredict");
  expect([headers.authorization, body.anthropic_version, exchanges]).toEqual([
    "Bearer from-google",
    "vertex-2023-10-16",
    1,
  ]);
});

test("Vertex AI takes a key as an access token", async () => {
  const app = await startApp({ builtIn: "vertex", env: { GOOGLE_CLOUD_PROJECT: "p1" }, replies: [say("Done.")] });
  await app.ask("go");
  expect(app.model.requests[0].headers.authorization).toBe("Bearer test-model-key");
});

test.each([
  [
    "bedrock",
    () => ({ AWS_PROFILE: "none", AWS_SHARED_CREDENTIALS_FILE: fileWith(""), AWS_CONFIG_FILE: fileWith("") }),
    /aws sso login/,
  ],
  [
    "vertex",
    () => ({ GOOGLE_APPLICATION_CREDENTIALS: join(tempFolder(), "absent.json") }),
    /gcloud auth application-default login/,
  ],
])("%s with no credentials says how to get them, and sends nothing", async (builtIn, env, advice) => {
  const app = await startApp({ builtIn, env: { ...NO_KEY, ...env() } });
  const { error } = await app.ask("go");
  expect([error.codexErrorInfo, error.message]).toEqual(["unauthorized", expect.stringMatching(advice)]);
  expect(app.model.requests).toEqual([]);
});

test.each(["bedrock", "vertex"])("%s gets no secret that is meant for Anthropic or a gateway", async (builtIn) => {
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-gateway-key: foreign-secret");
  vi.stubEnv("ANTHROPIC_API_KEY", "foreign-secret");
  vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "foreign-secret");
  const app = await startApp({ builtIn, env: { GOOGLE_CLOUD_PROJECT: "p1" }, replies: [say("Done.")] });
  expect((await app.ask("go")).reply).toBe("Done.");
  expect(JSON.stringify(app.model.requests[0].headers)).not.toContain("foreign-secret");
});
