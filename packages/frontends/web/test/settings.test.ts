// What is saved in the settings is what holds, and the page says so where it is not.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, httpError, QUIRKY_MCP_SERVER, say, scriptedModel } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { startWorkbench, type Tab } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const homePath = (project, name = "config.toml") => join(project.codexHome, name);
const homeFile = (project, name?: string) => readFileSync(homePath(project, name), "utf8");
const editConfig = (project, old, text) => writeFileSync(homePath(project), homeFile(project).replace(old, text));
const providerTable = (id, { url }) => `\n[model_providers.${id}]\nbase_url = "${url}"\nwire_api = "responses"\n`;
const entry = (tab: Tab, text: string) => tab.page.getByRole("listitem").filter({ hasText: text });
const goTo = (tab: Tab, hash: string) => tab.page.evaluate((target) => void (location.hash = target), hash);

/** Fills in the open dialog, and waits for its refusal. */
async function isRefused(tab: Tab, fields: Record<string, string>, message: string) {
  await tab.fill(fields);
  await tab.page.getByRole("dialog").locator("button.primary").press("Enter");
  await tab.shows(message, tab.page.getByRole("dialog").getByRole("alert"));
}

test("a field shows what is in effect and from where, keeps its edit, and saves a list with its comments", async (context) => {
  const { open, project } = await startWorkbench(context, {
    provider: '[sandbox_workspace_write]\nallowed_domains = [\n  # packages\n  "npm.example", # installs\n]',
    files: { ".codex/config.toml": 'sandbox_mode = "workspace-write"' },
  });
  const tab = await open("#/settings/permissions");
  await tab.shows("In effect: Workspace, from .codex/config.toml. That wins");
  await tab.shows("In effect: npm.example, from your config.toml.");
  await tab.page.getByRole("radio", { name: /^Read only/ }).check();
  await tab.fill({ "Or only these hosts": "npm.example\nhttps://pypi.example/simple" });
  await tab.follow("Hooks");
  await tab.follow("Permissions");
  await tab.shows("Not saved yet");
  await tab.click("Save");
  await tab.shows('"https://pypi.example/simple" is not a host');
  await tab.expectAccessible();

  await tab.fill({ "Or only these hosts": "npm.example\npypi.example" });
  editConfig(project, "# installs\n", '# installs\n  "git.example", # added elsewhere\n');
  await tab.click("Save");
  await tab.shows(/Saved, but not in effect here: sandbox_mode is decided by .*\.codex\/config\.toml/);
  expect(await tab.page.getByText("It holds").count()).toBe(0);
  expect(homeFile(project)).toContain(
    '[\n  # packages\n  "npm.example", # installs\n  "pypi.example",\n  "git.example", # added elsewhere\n]',
  );
});

test("a tab that stays in the background shows what another has saved", async (context) => {
  const { open } = await startWorkbench(context);
  const watching = await open("#/settings/permissions");
  await watching.shows("In effect: Workspace, by default.");
  const tab = await open("#/settings/permissions");
  await tab.page.getByRole("radio", { name: /^Read only/ }).check();
  await tab.click("Save");
  await watching.shows("In effect: Read only, from your config.toml.");
});

test("the MCP page lists the servers of its project, with their tools and how they run now", async (context) => {
  const server = `[mcp_servers.birds]\ncommand = "${process.execPath}"\nargs = ["${QUIRKY_MCP_SERVER}", "{}"]`;
  const { open, project, connect } = await startWorkbench(context);
  const other = join(project.home, "other");
  mkdirSync(join(other, ".codex"), { recursive: true });
  writeFileSync(join(other, ".codex/config.toml"), server);
  appendFileSync(homePath(project), `[projects."${other}"]\ntrust_level = "trusted"\n`);
  const tab = await open("#/settings/mcp");
  await tab.shows("No server is set up");
  await tab.click("Add a server");
  await isRefused(tab, { Name: "docs", "Program or address": "localhost:9/mcp" }, "has to begin with http://");
  await isRefused(tab, { "Program or address": "node server.js" }, "Give only the program here");
  await tab.confirm("Cancel");

  await goTo(tab, `#/settings/mcp?cwd=${encodeURIComponent(other)}`);
  await tab.shows("not running", entry(tab, "birds"));
  await tab.shows("From .codex/config.toml");
  await (await connect()).startThread({ cwd: other });
  await tab.shows("ready", entry(tab, "birds"));
  await tab.page.getByText("The tools of birds").click();
  await tab.shows("grow");
  await tab.expectAccessible();
});

test("an open thread gets a new role, and is offered stricter permissions", async (context) => {
  const spawn = callTool("spawn_agent", { message: "look", agent_type: "auditor" });
  const turns = [say("Hello."), spawn, callTool("wait_agent"), say("Audited.")];
  const { open, model } = await startWorkbench(context, {
    replies: ({ text }) => (text.includes("Look hard") ? say("No faults.") : turns.shift()!),
  });
  const tab = await open();
  await tab.send("hi");
  await tab.settles("Hello.");
  const thread = new URL(tab.page.url()).hash;
  await goTo(tab, "#/settings/roles");
  await tab.click("Add a role");
  await tab.fill({ Name: "auditor", "When to use it": "Finds faults", Instructions: "Look hard" });
  await tab.confirm("Save");
  await tab.follow("Permissions");
  await tab.page.getByRole("radio", { name: /^Read only/ }).check();
  await tab.click("Save");
  await tab.shows("It holds for new threads");

  await goTo(tab, thread);
  await tab.shows("stricter than this thread: a read-only sandbox");
  await tab.expectAccessible();
  await tab.click("Apply them here");
  await expect.poll(() => tab.page.getByLabel("Permissions").inputValue()).toBe(":read-only");
  await tab.send("audit");
  await tab.settles("Audited.");
  expect(model.requests.at(-1)!.toolResults.at(-1)).toContain("No faults.");
});

test("turns go to the provider that was chosen last", async (context) => {
  const beta = await scriptedModel(() => say("From beta."), { models: ["small"] });
  const gamma = await scriptedModel(() => say("From gamma."));
  const { open, project, model } = await startWorkbench(context, {
    model: "test/big",
    provider: providerTable("beta", beta),
  });
  const tab = await open();
  await tab.page.getByLabel("Model", { exact: true }).selectOption("scripted");
  await goTo(tab, "#/settings/models");
  await tab.page.getByLabel("Provider", { exact: true }).selectOption("beta");
  await tab.click("Save");
  await tab.shows("In effect: beta, from your config.toml.");
  await tab.shows("In effect: small, by default.");
  await tab.follow("New thread");
  await expect.poll(() => tab.page.getByLabel("Model", { exact: true }).inputValue()).not.toBe("scripted");
  await tab.send("hi");
  await tab.settles("From beta.");

  appendFileSync(homePath(project), providerTable("gamma", gamma));
  await tab.send("/model gamma/tiny");
  await tab.send("again");
  await tab.settles("From gamma.");
  const asked = [model, beta, gamma].map(({ requests }) => requests.map(({ body }) => body.model));
  expect(asked).toEqual([[], ["small"], ["tiny"]]);
});

test("a trusted guard stays on when a hook is added above it, and a hook is removed", async (context) => {
  const hooks = (...commands) =>
    JSON.stringify({
      hooks: { UserPromptSubmit: commands.map((command) => ({ hooks: [{ type: "command", command }] })) },
    });
  const guard = "echo guard-$((1+1)) >&2; exit 2";
  const { open, project, model } = await startWorkbench(context, { homeFiles: { "hooks.json": hooks(guard) } });
  const tab = await open("#/settings/hooks");
  await tab.click("Trust it");
  await tab.button("Take trust back").waitFor();
  await tab.fill({ "For all your projects": hooks("echo first", "echo second", guard) });
  await tab.click("Save");
  await entry(tab, "echo first").getByRole("button", { name: "Trust it" }).click();
  await entry(tab, "echo second")
    .getByRole("button", { name: /^Remove/ })
    .click();
  await tab.confirm("Remove");
  await entry(tab, "echo second").waitFor({ state: "detached" });
  expect(await tab.button("Take trust back").count()).toBe(2);
  expect(JSON.parse(homeFile(project, "hooks.json"))).toEqual(JSON.parse(hooks("echo first", guard)));
  await tab.follow("New thread");
  await tab.send("hi");
  await tab.settles("guard-2");
  expect(model.requests).toEqual([]);
});

test("the role dialog saves only what changed, refuses in plain words, and warns of a built-in", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: 'agents.poet = { description = "Only talks", prompt = "Rhyme" }',
  });
  const tab = await open("#/settings/roles");
  await tab.click("Edit poet");
  editConfig(project, "Rhyme", "Never rhyme");
  await tab.fill({ "When to use it": "Writes verse" });
  await tab.confirm("Save");
  expect(homeFile(project)).toContain('{ description = "Writes verse", prompt = "Never rhyme" }');

  const before = homeFile(project);
  await tab.click("Add a role");
  await isRefused(tab, { Name: "  ", "When to use it": "Looks" }, '"Name" must not be empty.');
  await isRefused(tab, { Name: "max_depth" }, "The name max_depth is reserved");
  await isRefused(tab, { Name: "explorer" }, "explorer is a built-in role");
  await isRefused(tab, { Name: "scout", "Only these tools": "read_fiel" }, "There is no tool read_fiel");
  await tab.fill({ Instructions: "A long text" });
  await tab.page.keyboard.press("Escape");
  await tab.shows("Press Esc again to discard it");
  await tab.page.keyboard.press("Escape");
  await tab.page.getByRole("dialog").waitFor({ state: "detached" });
  await tab.click("Edit reviewer");
  await tab.shows("reviewer is built in");
  await tab.expectAccessible();
  expect(homeFile(project)).toBe(before);
});

test("the provider dialog saves only what changed, checks its fields first, and a provider is removed", async (context) => {
  const [moved, elsewhere] = [await scriptedModel(() => say("OK")), await scriptedModel([])];
  const { open, project, model } = await startWorkbench(context);
  const tab = await open("#/settings/models");
  await tab.click("Edit test");
  editConfig(project, model.url, moved.url);
  await tab.page.getByLabel("Format").selectOption("chat");
  await tab.confirm("Save");
  expect(homeFile(project)).toMatch(new RegExp(`${moved.url}[^]*wire_api = "chat"`));

  await tab.click("Add a provider");
  await isRefused(tab, { Name: "my own", Address: "localhost:9/v1" }, '"Name" takes only letters');
  await isRefused(tab, { Name: "own" }, '"Address" must begin with http:// or https://.');
  await isRefused(tab, { Name: "ollama", Address: elsewhere.url }, '"Change the built-in provider" must be ticked');
  await tab.shows("ollama is built in");
  expect(elsewhere.requests).toEqual([]);
  await tab.confirm("Cancel");

  await tab.click("Remove test");
  await tab.confirm("Remove");
  expect(homeFile(project)).not.toContain("model");
});

test("a file that was changed elsewhere is combined with the edit, and a skill is replaced", async (context) => {
  const skill = (description) => `---\nname: ship\ndescription: ${description}\n---\nSteps`;
  const { open, project } = await startWorkbench(context, {
    homeFiles: { "AGENTS.md": "One\nTwo\nThree\nFour\n", "skills/ship/SKILL.md": skill("By sea") },
    files: { "ship/SKILL.md": skill("By air") },
  });
  const tab = await open("#/settings/instructions");
  await tab.fill({ "For all your projects": "Mine\nTwo\nThree\nFour\n" });
  writeFileSync(homePath(project, "AGENTS.md"), "One\nTwo\nThree\nTheirs\n");
  await tab.click("Save");
  expect(await tab.page.getByLabel("What the file holds now").inputValue()).toContain("Theirs");
  await tab.click("Combine both");
  await tab.button("Save").first().press("Enter");
  await expect.poll(() => homeFile(project, "AGENTS.md")).toBe("Mine\nTwo\nThree\nTheirs\n");

  await tab.follow("Skills");
  await tab.click("Add skills");
  await isRefused(tab, { Source: "./ship" }, 'To replace it, tick "Replace a skill of the same name".');
  await tab.page.getByLabel("Replace a skill of the same name").check();
  await tab.confirm("Add");
  await tab.shows("By air");
});

test("a refusal and a hook that waits send the user to the page's own settings", async (context) => {
  const { open } = await startWorkbench(context, {
    homeFiles: { "hooks.json": '{"Stop": [{"hooks": [{"type": "command", "command": "true"}]}, {}]}' },
    replies: () => httpError(404, "model gpt-5.5 does not exist"),
  });
  const tab = await open();
  await tab.send("hi");
  await tab.settles("Choose another below the message box.");
  await tab.shows("until you trust them, in Settings, Hooks.");
  await tab.shows("is not run: hooks is missing.");
  expect(await tab.page.getByText(/codex (hooks|models)|--model|expected array/).count()).toBe(0);
});

test("a memory is edited, and Reject and Forget ask first", async (context) => {
  const tags = ["Likes tabs", "Likes noise"].map((text) => `<memory scope="user">${text}</memory>`);
  const { open, connect } = await startWorkbench(context, { replies: [say(`Noted.${tags.join("")}`)] });
  const app = await connect();
  const stored = async () => (await app.request("memory/list", { all: true })).data.map(({ text }) => text);
  const press = (text, name) => entry(tab, text).getByRole("button", { name }).click();
  const tab = await open();
  await tab.send("hi");
  await tab.settles("Noted.");
  await tab.follow("Memory");
  await press("Likes tabs", "Edit");
  await app.request("memory/edit", { id: 1, text: "Likes both" });
  await isRefused(tab, { Fact: "Likes spaces" }, 'changed to "Likes both". Save again');
  await tab.confirm("Save");
  await press("Likes noise", "Reject");
  await tab.shows("Reject this proposal?");
  expect(await stored()).toEqual(["Likes noise", "Likes spaces"]);
  await tab.confirm("Reject it");
  await press("Likes spaces", "Accept");
  await press("Likes spaces", "Forget");
  await tab.confirm("Cancel");
  expect(await stored()).toEqual(["Likes spaces"]);
});
