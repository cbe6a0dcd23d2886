import { chmodSync } from "node:fs";
import { join } from "node:path";
import { httpError, needsSandbox, runCodex, say, serve, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

async function doctor(project, args = [], env = {}) {
  const { status, stdout } = await runCodex(project, ["doctor", "--json", ...args], { env });
  const checks = Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.id, check]));
  return { status, checks };
}

test("a sound set-up passes", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create({ replies: [say("OK")] });
  const { status, stdout } = await runCodex(project, ["doctor"]);
  for (const id of [
    "config",
    "credentials",
    "provider",
    "model",
    "sandbox",
    "git",
    "ripgrep",
    "node",
    "sqlite",
    "home",
  ]) {
    expect(stdout).toMatch(new RegExp(`^ok +${id} `, "m"));
  }
  expect([status, project.model.requests.length]).toEqual([0, 1]);
});

test.each([
  ["config", "sandbox_mode", { config: "sandbox_mode = 5" }, {}],
  ["credentials", "TEST_MODEL_KEY", {}, { TEST_MODEL_KEY: "" }],
  ["credentials", "401", { replies: [httpError(401)] }, {}],
  ["model", "codex models", { replies: [httpError(404, "No such", { code: "model_not_found" })] }, {}],
  ["git", "Git does not run", {}, { PATH: "/no/such/folder" }],
])("a fault of %s (%s) comes with a fix, and fails the command", async (id, words, options, env) => {
  const { status, checks } = await doctor(await TestProject.create({ replies: [say("OK")], ...options }), [], env);
  expect(checks[id]).toMatchObject({
    status: "fault",
    detail: expect.stringContaining(words),
    fix: expect.any(String),
  });
  expect(status).toBe(1);
});

test("a provider that hangs up is a fault, and a key with no effect or an open file a warning", async () => {
  const { url } = await serve((request) => request.destroy());
  const project = await TestProject.create({ config: "no_such_key = 1", homeFiles: { "auth.json": "{}" } });
  chmodSync(join(project.codexHome, "auth.json"), 0o644);
  const { checks } = await doctor(project, ["-c", `model_providers.test.base_url=${url}`]);
  const statuses = ["provider", "model", "config", "home"].map((id) => checks[id].status);
  expect(statuses).toEqual(["fault", "skipped", "warning", "warning"]);
});

test("codex models prints a table or one array, and refuses a provider that does not exist", async () => {
  const { url } = await serve((_, response) =>
    response.end(JSON.stringify({ data: [{ id: "b\u001b[2J" }, { id: "a" }] })),
  );
  const project = await TestProject.create({ config: `model_providers.other.base_url = "${url}"` });
  const models = (...args) => runCodex(project, ["models", ...args]);
  expect(JSON.parse((await models("--json")).stdout)[0]).toMatchObject({ id: "gpt-5.5", isDefault: true });
  expect((await models("--provider", "other")).stdout).toMatch(/^ +a +other\n +b +other\n$/);
  expect(await models("--provider", "nope")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Choose one of"),
  });
});
