import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { httpError, type ProjectOptions, runCodex, runCommand, say, TestApp, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const COUNTING = 'echo >> runs; echo " token-$(grep -c "" runs) "';
const shellAuth = (script: string, more = "") => `auth = { command = "sh", args = ["-c", '${script}'] ${more} }`;

async function startWith(provider: string, options: ProjectOptions = {}) {
  const project = await TestProject.create({ replies: () => say("ok"), provider, ...options });
  const file = join(project.codexHome, "config.toml");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^env_key.*/m, ""));
  const app = await TestApp.open(project);
  const tokens = () => app.model.requests.map(({ headers }) => headers.authorization?.replace("Bearer ", ""));
  return { app, tokens };
}

test.for(["", ", refresh_interval_ms = 0"])(
  "threads share one run of the command, in the home folder%s",
  async (more) => {
    const { app, tokens } = await startWith(shellAuth(COUNTING, more));
    await Promise.all([app.ask("one"), app.ask("two")]);
    await app.ask("three");
    expect(tokens()).toEqual(["token-1", "token-1", "token-1"]);
    expect([app.project.read("../home/.codex/runs"), app.project.read("runs")]).toEqual(["\n", null]);
    expect(app.seen("configWarning")).toEqual([]);
  },
);

test("cwd is relative to the home folder", async () => {
  const auth = 'auth = { command = "cat", args = ["token"], cwd = "keys" }';
  const { app, tokens } = await startWith(auth, { homeFiles: { "keys/token": "\ufeffstored\r\n" } });
  await app.ask("go");
  expect(tokens()).toEqual(["stored"]);
});

test("an old token is replaced, and is kept if the command then fails", async () => {
  const auth = shellAuth("cat token", ", refresh_interval_ms = 1");
  const replies = [runCommand("echo new > ~/.codex/token; sleep 0.01"), runCommand("rm ~/.codex/token"), say("ok")];
  const { app, tokens } = await startWith(auth, { replies, homeFiles: { token: "old" } });
  expect((await app.ask("go")).reply).toBe("ok");
  expect(tokens()).toEqual(["old", "new", "new"]);
});

test.for(["responses", "chat"])("a refused token is replaced once (%s)", async (wire) => {
  const refusal = httpError(401, "No token-3");
  const { app, tokens } = await startWith(shellAuth(COUNTING), {
    wire,
    replies: [refusal, say("ok"), refusal, refusal],
  });
  expect((await app.ask("one")).reply).toBe("ok");
  expect((await app.ask("two")).error?.message).toMatch(/401: No \[hidden\].*the output of sh/);
  expect(tokens()).toEqual(["token-1", "token-2", "token-2", "token-3"]);
});

test.for([
  [shellAuth("echo SECRET; echo log in first >&2; exit 3"), "exited with 3 (log in first)"],
  [shellAuth("cat"), "printed nothing"],
  [shellAuth("echo SECRET; echo more"), "several lines"],
  [shellAuth("exec yes SECRET"), "far more than a token"],
  [shellAuth("exec sleep 60", ", timeout_ms = 50"), "timeout_ms (50)"],
  [shellAuth("true", ', cwd = "gone"'), "gone does not exist"],
  ['auth = { command = "./gone" }', "cannot be started"],
])("nothing is sent with %s", async ([auth, reason]) => {
  const { app, tokens } = await startWith(auth);
  const message = (await app.ask("go")).error?.message;
  expect(message).toContain(reason);
  expect(message).toContain("model_providers.test.auth");
  expect(message).not.toContain("SECRET");
  expect(tokens()).toEqual([]);
});

test.for([
  ['auth = { args = ["x"] }', /auth needs a command/],
  [shellAuth("true", ", timeout_ms = 0"), /auth\.timeout_ms/],
  [`${shellAuth("true")}\nexperimental_bearer_token = "x"`, /both auth and experimental_bearer_token/],
] as const)("%s is refused", async ([auth, message]) => {
  await expect(startWith(auth).then(({ app }) => app.ask("go"))).rejects.toThrow(message);
});

test.for([
  ["echo token", { status: "ok", detail: "A token from the command sh." }],
  ["exit 3", { detail: expect.stringContaining("exited with 3"), fix: expect.stringContaining("auth.command") }],
] as const)("the doctor tries the command %s", async ([script, check]) => {
  const { app } = await startWith(shellAuth(script));
  const { stdout } = await runCodex(app.project, ["doctor", "--json"]);
  expect(JSON.parse(stdout).checks.find(({ id }) => id === "credentials")).toMatchObject(check);
});
