// From an empty home to a first answer, with a wrong entry at each step.
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { httpError, KEY, runCodex, say, scriptedModel, TestProject, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";

async function closedAddress() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `http://127.0.0.1:${port}/v1`;
}

function reply({ headers, body, text }) {
  if (headers.authorization && headers.authorization !== "Bearer sk-right") return httpError(401);
  if (body.model === "broken") return httpError(400);
  return say(text.includes("first-question") ? "First answer." : "OK");
}

async function emptyHome() {
  const project = await TestProject.create();
  rmSync(project.codexHome, { recursive: true });
  const server = await scriptedModel(reply, { models: ["broken", "text-embedding", "working"] });
  const nowhere = await closedAddress();
  Object.assign(project.env, { OPENAI_BASE_URL: server.url, CODEX_OSS_BASE_URL: nowhere });
  const stored = (name) => {
    const path = join(project.codexHome, name);
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  };
  const open = (...args) => {
    const terminal = new TestTerminal(project, args, { rows: 40, columns: 100 });
    const answer = async (question, ...keys) => {
      await terminal.shows(question);
      terminal.press(...keys);
    };
    return { terminal, answer };
  };
  return { project, server, nowhere, stored, open };
}

const START = ["--sandbox", "read-only", "first-question"];

test("a key", async () => {
  const { open, stored } = await emptyHome();
  const { terminal, answer } = open(...START);
  await answer("To use a ChatGPT plan", "2");
  await answer("Paste your OpenAI API key", KEY.escape);
  await answer("Which model should codex use?", "2");
  await answer("Paste your OpenAI API key", "two words", KEY.enter);
  await answer("holds a space", "$NOT_SET", KEY.enter);
  await answer("NOT_SET is not set", KEY.enter);
  await answer("Paste your OpenAI API key", "sk-wrong", KEY.enter);
  await terminal.shows("OpenAI refused the key");
  expect([stored("auth.json"), stored("config.toml")]).toEqual(["", ""]);
  terminal.press(KEY.enter);
  await answer("Paste your OpenAI API key", "sk-right", KEY.enter);
  await terminal.shows("First answer.");
  expect(stored("auth.json")).toContain("sk-right");
  expect(terminal.output + stored("config.toml")).not.toMatch(/sk-(right|wrong)/);
});

test("a server", async () => {
  const { open, stored, server, nowhere } = await emptyHome();
  const { terminal, answer } = open(...START);
  await answer("Which model should codex use?", "6");
  await answer("http://localhost:8080/v1", nowhere + nowhere, KEY.enter);
  await answer("two addresses run together", nowhere, KEY.enter);
  await answer("Cannot reach", KEY.enter);
  await answer("The address of the server", `${server.url.replace("http://", "")}/chat/completions`, KEY.enter);
  await answer("if it takes one", "sk-wrong", KEY.enter);
  await terminal.shows("working");
  expect(terminal.screen).not.toContain("text-embedding");
  terminal.press("working", KEY.enter);
  await answer("refused the key", KEY.enter);
  await answer("if it takes one", "sk-right", KEY.enter);
  await answer("Choose a model", KEY.enter);
  await terminal.shows("did not answer with this model");
  expect(stored("config.toml") + stored("credentials/accounts.json")).toBe("");
  terminal.press(KEY.enter);
  await answer("Choose a model", "working", KEY.enter);
  await terminal.shows("First answer.");
  expect(stored("config.toml")).toContain(`base_url = "${server.url}"`);
  expect(stored("config.toml")).not.toContain("sk-");
  expect(server.requests.at(-1)).toMatchObject({
    headers: { authorization: "Bearer sk-right" },
    body: { model: "working" },
  });
});

test("a local model", async () => {
  const { open, stored, server } = await emptyHome();
  const { terminal, answer } = open(...START);
  await answer("Which model should codex use?", "1");
  await answer("Which local model?", "3");
  await answer("Cannot reach", KEY.enter);
  await answer("The address of LM Studio", "what now", KEY.enter);
  await answer("not an address", server.url, KEY.enter);
  await answer("Choose a model", KEY.enter);
  await answer("did not answer with this model", KEY.enter);
  await answer("Choose a model", "working", KEY.enter);
  await terminal.shows("First answer.");
  expect(stored("config.toml")).toMatch(/model_provider = "lmstudio"/);
});

test("codex login asks before it replaces a key, and the user can insist on one that fails", async () => {
  const { open, stored, project, server } = await emptyHome();
  const pipe = (input, ...flags) => runCodex(project, ["login", "--with-api-key", ...flags], { input });
  expect([(await pipe("sk-old")).status, server.requests.length]).toEqual([0, 0]);
  expect(await pipe("sk-wrong", "--check")).toMatchObject({ status: 1, stderr: expect.stringContaining("refused") });
  for (const [key, status, kept] of [
    ["n", 1, "sk-old"],
    ["y", 0, "sk-wrong"],
  ]) {
    const { terminal, answer } = open("login", "--with-api-key");
    await answer("Paste your OpenAI API key", "sk-wrong", KEY.enter);
    await answer("Save it anyway", "3");
    await answer("already has an API key. Replace it?", key);
    expect([await terminal.exited(), stored("auth.json")]).toEqual([status, expect.stringContaining(kept)]);
  }
  expect([(await pipe("sk-right\n", "--check")).status, stored("auth.json")]).toEqual([
    0,
    expect.stringContaining("sk-right"),
  ]);
});

test("a thread that was stored before the set-up goes on after codex login", async () => {
  const { open, project, server } = await emptyHome();
  expect((await runCodex(project, ["exec", "too early"])).stderr).toContain("No model is set up yet");
  const login = open("login");
  await login.answer("Which model should codex use?", "6");
  await login.answer("The address of the server", server.url, KEY.enter);
  await login.answer("if it takes one", KEY.enter);
  await login.answer("Choose a model", "working", KEY.enter);
  expect(await login.terminal.exited()).toBe(0);
  await open("resume", "--last", "--include-non-interactive", ...START).terminal.shows("First answer.");
});

test("--continue opens the newest chat, and --resume a list", async () => {
  const project = await TestProject.create({ replies: (_, index) => say(`reply-${index}`) });
  const first = new TestTerminal(project, ["apple pie"]);
  await first.shows("reply-0");
  first.process.kill("SIGHUP");
  await first.exited();
  await new TestTerminal(project, ["--resume"]).shows("Resume a thread");
  await new TestTerminal(project, ["--continue", "more"]).shows("reply-1");
  expect(project.model.requests[1].text).toMatch(/apple pie[^]*more/);
});
