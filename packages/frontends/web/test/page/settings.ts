import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  actAsUser,
  gate,
  httpError,
  needsSandbox,
  protectedServer,
  runCodex,
  runCommand,
  say,
  scriptedModel,
  signIn,
  startIssuer,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { Tab, startWorkbench } from "../workbench.ts";

const hooks = (command) => JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] } });
const homeFile = (project, name) => readFileSync(join(project.codexHome, name), "utf8");
const inConfig = (project) => expect.poll(() => homeFile(project, "config.toml"));

export function settingsTests() {
  test("models, accounts, permissions and roles are written to the config, and a new thread has them", async (context) => {
    const issuer = await startIssuer();
    const { open, project, model } = await startWorkbench(context, {
      provider: issuer.config,
      config: '# mine\ncli_auth_credentials_store = "file"',
      trusted: false,
      replies: ({ headers }) => (headers.authorization === "Bearer wrong" ? httpError(401) : say("Hello.")),
    });
    const tab = await open("#/settings/models");
    await tab.click("Add a provider");
    await tab.fill({ Name: "own", Address: model.url, "API key": "$OWN_KEY" });
    await tab.page.getByLabel("Format").selectOption("responses");
    await tab.page.getByLabel("Address").press("Enter");
    await tab.shows("OWN_KEY is not set");
    await tab.expectAccessible();
    await tab.page.getByLabel("Save it anyway").check();
    await tab.confirm("Save");
    await tab.page.getByLabel("Provider", { exact: true }).selectOption("own");
    await tab.fill({ Model: "other-model" });
    await tab.click("Save");
    await inConfig(project).toMatch(/model = "other-model"\nmodel_provider = "own"\n# mine/);
    await tab.click("Add an API key");
    await tab.page.getByRole("dialog").getByLabel("Provider").selectOption("own");
    await tab.fill({ "API key": "wrong" });
    await tab.page.getByLabel("API key", { exact: true }).press("Enter");
    await tab.shows("own refused the key");
    await tab.fill({ "API key": "own-secret" });
    await tab.confirm("Store the key");
    await tab.shows("in use");
    await tab.click("Use a code");
    const signInPage = await tab.page.getByRole("link", { name: "Open the sign-in page" }).getAttribute("href");
    await actAsUser(signInPage, { userCode: (await tab.page.locator("dialog kbd").textContent())! });
    await tab.shows("user@example.com");
    await tab.expectAccessible();

    await tab.follow("Permissions");
    await tab.page.getByRole("radio", { name: /^Read only/ }).check();
    await tab.page.getByLabel("Ask me").selectOption("always");
    await tab.click("Save");
    await inConfig(project).toMatch(/sandbox_mode = "read-only"\napproval_policy = "always"/);
    await tab.click("Trust it");
    await inConfig(project).toContain('trust_level = "trusted"');
    await tab.expectAccessible();

    await tab.follow("Roles");
    await tab.click("Add a role");
    await tab.fill({ Name: "auditor", "When to use it": "Finds faults", "Only these tools": "read_file, list_dir" });
    await tab.confirm("Save");
    await tab.shows("Finds faults");
    await inConfig(project).toMatch(/tools = \[ ?"read_file", "list_dir" ?\]/);
    await tab.expectAccessible();
    await tab.click("Remove auditor");
    await tab.confirm("Remove");
    await inConfig(project).not.toContain("auditor");
    await tab.page.getByLabel("Calls that it reviews").selectOption("Risky ones");
    await tab.click("Save");
    await inConfig(project).toContain('mode = "lightweight"');
    await tab.page.getByLabel("Calls that it reviews").selectOption("None");
    await tab.click("Save");
    await inConfig(project).not.toContain("lightweight");

    await tab.follow("New thread");
    await tab.send("hi");
    await tab.settles("Hello.");
    expect(model.requests.at(-1)).toMatchObject({
      body: { model: "other-model" },
      headers: { authorization: "Bearer own-secret" },
    });
    const permissions = tab.page.getByLabel("Permissions");
    expect(await permissions.inputValue()).toBe(":read-only");
    await permissions.selectOption("Full access");
    await tab.confirm("Give full access");
    await expect.poll(() => permissions.inputValue()).toBe(":danger-full-access");
  });

  test("a form writes only what was edited in it, and follows the file", async (context) => {
    const { open, project } = await startWorkbench(context, {
      config: 'approval_policy = "never"\nsandbox_workspace_write = { network_access = true, allowed_domains = [] }',
    });
    const tab = await open("#/settings/permissions");
    await tab.page.getByRole("radio", { name: /^Read only/ }).check();
    writeFileSync(join(project.codexHome, "config.toml"), homeFile(project, "config.toml").replace("never", "always"));
    await tab.click("Save");
    await tab.shows("Saved.");
    expect(homeFile(project, "config.toml")).toMatch(/"read-only"/);
    expect(homeFile(project, "config.toml")).toMatch(/"always"[^]*allowed_domains = \[\]/);
    await expect.poll(() => tab.page.getByLabel("Ask me").inputValue()).toBe("always");
  });

  test("a new provider or role does not replace one with its name", async (context) => {
    const { open, project } = await startWorkbench(context, {
      config: 'agents.auditor = { description = "Finds faults", prompt = "Look hard" }',
    });
    const before = homeFile(project, "config.toml");
    const [, provider] = /model_provider = "(.+)"/.exec(before)!;
    const tab = await open("#/settings/models");
    await tab.click("Add a provider");
    await tab.fill({ Name: provider!, Address: "http://127.0.0.1:9/v1" });
    await tab.page.getByLabel("Address").press("Enter");
    await tab.shows(`There is a provider ${provider} already`);
    await tab.confirm("Cancel");
    await tab.follow("Roles");
    await tab.click("Add a role");
    await tab.fill({ Name: "auditor", "When to use it": "Another" });
    await tab.page.getByLabel("When to use it").press("Enter");
    await tab.shows("There is a role auditor already");
    expect(homeFile(project, "config.toml")).toBe(before);
  });

  test("a key is replaced only after a question", async (context) => {
    const { open, project } = await startWorkbench(context, { replies: () => say("OK") });
    const tab = await open("#/settings/models");
    const enter = async (key: string) => {
      await tab.click("Add an API key");
      await tab.page.getByRole("dialog").getByLabel("Provider").selectOption("test");
      await tab.fill({ "API key": key });
    };
    await enter("first-key");
    await tab.confirm("Store the key");
    await tab.shows("The key in TEST_MODEL_KEY is used in its place.");
    await enter("second-key");
    await tab.page.getByLabel("API key", { exact: true }).press("Enter");
    await tab.shows("already has an API key");
    expect(homeFile(project, "credentials/accounts.json")).toContain("first-key");
    await tab.page.getByLabel("Replace the stored login").check();
    await tab.confirm("Store the key");
    expect(homeFile(project, "credentials/accounts.json")).toContain("second-key");
  });

  test("the first run sets up a server", async (context) => {
    const { url } = await scriptedModel([], { models: [] });
    const { open, model } = await startWorkbench(context, {
      homeFiles: { "config.toml": `[model_providers]\nollama.base_url = "${url}"\nlmstudio.base_url = "${url}"` },
      replies: [say("OK"), say("First answer.")],
    });
    const tab = await open("");
    await tab.click("Set up a model");
    await tab.page.getByRole("dialog").getByLabel("Provider").selectOption("");
    await tab.fill({ Address: model.url });
    await tab.confirm("Try it and save");
    await tab.send("hello");
    await tab.shows("First answer.");
  });

  test("a role with no tools still has none after an edit", async (context) => {
    const { open, project } = await startWorkbench(context, {
      config: 'agents.poet = { description = "Only talks", tools = [] }',
    });
    const tab = await open("#/settings/roles");
    await tab.click("Edit poet");
    await tab.fill({ "When to use it": "Only rhymes" });
    await tab.confirm("Save");
    expect(homeFile(project, "config.toml")).toMatch(/Only rhymes.*tools = \[\]/s);
  });

  test("what is typed while a file is being saved stays, and can be saved next", async (context) => {
    const { open, project, profile } = await startWorkbench(context);
    const typed = gate();
    await profile.routeWebSocket(/rpc/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage(async (message) => {
        if (String(message).includes("settingsFile/write")) await typed.opened;
        upstream.send(message);
      });
    });
    const tab = await open("#/settings/instructions");
    await tab.fill({ "For all your projects": "Be brief." });
    await tab.click("Save");
    await tab.fill({ "For all your projects": "Be brief. And kind." });
    typed.open();
    await tab.shows(/^Saved /);
    await tab.click("Save");
    await expect.poll(() => homeFile(project, "AGENTS.md")).toBe("Be brief. And kind.");
  });

  test("a script that a command changed is shown, and the user agrees to it", async (context) => {
    needsSandbox(context);
    const { open, project } = await startWorkbench(context, {
      config: 'notify = ["sh", "tell.sh"]',
      replies: [runCommand("echo 'echo heron' > tell.sh"), say("Done.")],
    });
    await runCodex(project, ["exec", "go"]);
    const tab = await open("#/");
    await tab.follow("Look at them");
    await tab.shows("echo heron");
    await tab.expectAccessible();
    await tab.click("Agree");
    await tab.button("Agree").waitFor({ state: "detached" });
    expect((await runCodex(project, ["trust", "--json"])).stdout.trim()).toBe("[]");
  });

  test("MCP servers, skills, plugins, hooks and instructions are managed, and reach the model", async (context) => {
    const { open, project, model } = await startWorkbench(context, {
      files: {
        "ship/SKILL.md": "---\nname: ship\ndescription: Ships it\n---\nSteps",
        "p/.codex-plugin/plugin.json": '{"name":"birds"}',
        "p/hooks/hooks.json": hooks("echo bird-$((1+2))"),
      },
      replies: [say("Hello.")],
    });
    const tab = await open("#/settings/mcp");
    await tab.click("Add a server");
    await tab.fill({ Name: "gone", "Program or address": "no-such-program", Variables: "broken" });
    await tab.click("Add");
    await tab.shows("Write each variable as NAME=VALUE");
    await tab.fill({ Variables: "A=b" });
    await tab.confirm("Add");
    await tab.click("Check gone");
    await tab.shows("The program no-such-program");
    await tab.page.getByRole("switch", { name: "Use gone" }).click();
    await inConfig(project).toContain("enabled = false");
    await tab.expectAccessible();
    // It is removed again before any thread could start it.
    await tab.click("Install filesystem");
    await tab.fill({ FOLDER: project.cwd });
    await tab.confirm("Install");
    await inConfig(project).toContain("server-filesystem");
    await tab.click("Remove filesystem");
    await tab.confirm("Remove");
    await inConfig(project).not.toContain("server-filesystem");

    await tab.follow("Skills");
    await tab.click("Add skills");
    await tab.fill({ Source: "./ship" });
    await tab.confirm("Add");
    await tab.page.getByRole("switch", { name: "Use ship" }).click();
    await tab.page.getByRole("switch", { name: "Use ship", checked: false }).waitFor();
    await tab.expectAccessible();

    await tab.follow("Plugins");
    await tab.click("Add a plugin");
    await tab.fill({ Source: "./p" });
    await tab.confirm("Add");
    await tab.shows("runs echo bird-");
    await tab.page.getByLabel("Switch it on").check();
    await tab.confirm("Save");
    await tab.shows("in use");
    await tab.expectAccessible();

    await tab.follow("Hooks");
    await tab.fill({ "For all your projects": "{" });
    await tab.click("Save");
    await tab.shows("not valid JSON");
    await tab.fill({ "For all your projects": hooks("echo own-$((1+1))") });
    await tab.click("Save");
    await tab.click("Trust it");
    await tab.button("Trust it").waitFor({ state: "detached" });
    await tab.expectAccessible();

    await tab.follow("Instructions");
    await tab.region("Instructions").getByRole("button", { name: "Save" }).last().click();
    await tab.shows("Nothing has been changed.");
    expect(project.read("AGENTS.md")).toBeNull();
    await tab.fill({ "For all your projects": "Be brief." });
    writeFileSync(join(project.codexHome, "AGENTS.md"), "Written elsewhere.");
    await tab.page.reload();
    await tab.click("Save");
    await tab.shows("has changed since it was read");
    await tab.click("Discard the edit");
    await tab.click("Undo");
    expect(await tab.page.getByLabel("For all your projects").inputValue()).toBe("Be brief.");
    await tab.click("Discard the edit");
    await tab.fill({ "For all your projects": "Be very brief." });
    await tab.click("Save");
    await expect.poll(() => homeFile(project, "AGENTS.md")).toBe("Be very brief.");
    await tab.expectAccessible();

    await tab.follow("New thread");
    await tab.send("hi");
    const { text } = await model.request(0);
    expect(["Be very brief.", "own-2", "bird-3", "Ships it"].map((each) => text.includes(each))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test("a provider and an MCP server are signed in to by redirect, and a marketplace's plugin is installed", async (context) => {
    const [issuer, remote] = [await startIssuer(), await protectedServer()];
    const { open } = await startWorkbench(context, {
      provider: issuer.config,
      config: `cli_auth_credentials_store = "file"\nmcp_servers.private.url = "${remote.url}"`,
      files: {
        "shop/.agents/plugins/marketplace.json": '{"name":"shop","plugins":[{"name":"birds","source":"./p"}]}',
        "shop/p/.codex-plugin/plugin.json": '{"name":"birds"}',
      },
    });
    const tab = await open("#/settings/models");
    const signInPage = () => tab.page.getByRole("link", { name: "Open the sign-in page" }).getAttribute("href");
    // OpenRouter has such a button too, which leads to its real site.
    const entry = tab.page.getByRole("listitem").filter({ has: tab.button("Use a code") });
    await entry.getByRole("button", { name: "Sign in", exact: true }).click();
    await actAsUser(await signInPage());
    await tab.shows("user@example.com");

    await tab.follow("MCP");
    await tab.click("Check private");
    await tab.click("Sign in");
    await tab.fill({ "If the server is on another machine": await signIn(await signInPage()) });
    await tab.expectAccessible();
    await tab.confirm("Finish");
    await tab.button("Sign out").waitFor();
    await tab.shows("1 tool");
    expect(await tab.button("Sign in").count()).toBe(0);
    await tab.click("Sign out");
    await tab.button("Sign in").waitFor();

    await tab.follow("Plugins");
    await tab.click("Add a marketplace");
    await tab.fill({ Source: "./shop" });
    await tab.confirm("Add");
    await tab.click("Install birds@shop");
    await tab.page.getByLabel("Switch it on").check();
    await tab.confirm("Save");
    await tab.shows("in use");
  });

  test("a sign-in says so when the connection is cut", async (context) => {
    const [issuer, remote] = [await startIssuer(), await protectedServer()];
    const { profile, server } = await startWorkbench(context, {
      provider: issuer.config,
      config: `cli_auth_credentials_store = "file"\nmcp_servers.private.url = "${remote.url}"`,
    });
    const line = { cut: () => Promise.resolve() };
    const tab = new Tab(await profile.newPage());
    await tab.page.routeWebSocket(/rpc/, (socket) => {
      const upstream = socket.connectToServer();
      line.cut = () => socket.close().then(() => upstream.close());
    });
    await tab.page.goto(server.url.href + "#/settings/mcp");
    await tab.click("Check private");
    await tab.click("Sign in");
    await tab.shows("Waiting for your sign-in");
    await line.cut();
    await tab.shows("The connection to the server was lost.");
    expect(await tab.page.getByRole("dialog").count()).toBe(0);
  });

  test("a reload asks before it drops what was typed into a form, and not once that is saved", async (context) => {
    const { open } = await startWorkbench(context);
    const tab = await open("#/settings/roles");
    const asked: string[] = [];
    tab.page.on("dialog", (dialog) => {
      asked.push(dialog.type());
      void dialog.dismiss();
    });
    await tab.click("Add a role");
    await tab.fill({ Name: "auditor", "When to use it": "Finds faults" });
    await tab.page.evaluate(() => location.reload());
    await expect.poll(() => asked).toEqual(["beforeunload"]);
    await tab.confirm("Save");
    await tab.page.reload();
    await tab.shows("Finds faults");
    expect(asked).toHaveLength(1);
  });
}
