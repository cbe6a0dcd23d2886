// The same through the chat.
import { existsSync } from "node:fs";
import { actAsUser, KEY, startIssuer, TestTerminal, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { accountsFile, keylessProject, lastKey } from "./support.ts";

test("/doctor finds the missing login, /login signs in, and /logout removes it", async () => {
  const issuer = await startIssuer();
  const project = await keylessProject({ provider: issuer.config });
  const terminal = new TestTerminal(project, [], { rows: 50 });
  await terminal.shows("gpt-5.5");
  await terminal.submit("/doctor");
  await terminal.shows("You are not signed in");
  await terminal.submit("/login test");
  await terminal.shows("With a code");
  terminal.press("2");
  await terminal.shows(/enter the code \w{4}-\w{4}/);
  await actAsUser(`${issuer.url}/device`, { userCode: /enter the code (\S+)/.exec(terminal.screen)[1] });
  await terminal.shows("Logged in to test.");
  await terminal.submit("hello");
  await project.model.request(0);
  expect(await issuer.accepts(lastKey(project))).toBe(true);
  await terminal.submit("/logout");
  await terminal.shows("user@example.com");
  terminal.press(KEY.enter);
  await terminal.shows("Logged out of test");
  expect(existsSync(accountsFile(project))).toBe(false);
});

test("the first run takes an Anthropic key", async () => {
  const project = await keylessProject();
  const { url } = project.model;
  const trust = `[projects."${project.cwd}"]\ntrust_level = "trusted"`;
  writeFiles(project.codexHome, {
    "config.toml": `openai_base_url = "${url}"\n[model_providers.anthropic]\nbase_url = "${url}"\n${trust}`,
  });
  const terminal = new TestTerminal(project, ["hello"]);
  await terminal.shows("Which model should codex use?");
  terminal.press("3");
  await terminal.shows("Anthropic API key");
  terminal.paste("sk-secret");
  terminal.press(KEY.enter);
  expect((await project.model.request(0)).headers["x-api-key"]).toBe("sk-secret");
  expect(terminal.output).not.toContain("sk-secret");
});
