import { symlinkSync } from "node:fs";
import { loadConfig } from "@codex/config";
import { callTool, runCodex, say, startApp, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { Plugins } from "../src/index.ts";

const json = JSON.stringify;
const SKILL = "---\nname: ring\ndescription: KESTREL\n---\nSteps.";
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const BIRDS = {
  ".claude-plugin/plugin.json": json({
    name: "birds",
    version: "1.0.0",
    tools: [{ name: "echo", description: "Echoes.", command: "tr a-z A-Z" }, { name: "half" }],
  }),
  "skills/ring/SKILL.md": SKILL,
  "commands/count.md": "Count $1",
  "agents/watcher.md": "Watch.",
  "hooks/hooks.json": json({
    hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: 'echo "hooked-$(basename $PLUGIN_ROOT)"' }] }] },
  }),
  ".mcp.json": json({
    mcpServers: { nest: { command: "${CLAUDE_PLUGIN_ROOT}/serve", enabled: false }, out: { command: "../x" } },
  }),
};
const sent = (app, index) => json(app.model.requests[index].body);

test("a plugin shows what it runs, stays off until agreed to, and then brings each part", async () => {
  const app = await startApp({
    files: under("p", BIRDS),
    replies: [say("ok"), callTool("birds__echo", { word: "tern" }), say("ok"), say("ok")],
  });
  const { cwd, codexHome } = app.project;
  const review = await app.request("plugin/add", { source: "./p", cwd });
  expect(review.enabled).toBe(false);
  expect(review.contents.map(({ part, runs }) => `${part} ${runs !== null}`).join()).toBe(
    "skills false,prompts false,agents false,hooks true,tools true,mcp true",
  );
  expect(review.problems.join()).toMatch(/tool half.*server out.*leads outside/);
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect(sent(app, 0)).not.toMatch(/KESTREL|hooked|birds__/);

  await app.request("plugin/configure", { pluginId: "birds", enabled: true, trustHooks: true });
  await app.runTurn(threadId, "two");
  expect(sent(app, 2)).toMatch(/birds:ring: KESTREL.*hooked-1\.0\.0.*TERN/);
  expect(await app.request("prompts/expand", { cwd, text: "/birds:count owls" })).toEqual({ text: "Count owls" });
  const plugins = new Plugins(codexHome, async (config) => config);
  const loaded = await loadConfig({ codexHome, cwd });
  expect(plugins.mcpServers(loaded)).toMatchObject({ nest: { command: `${review.installedPath}/serve` } });
  expect((await app.request("mcpServerStatus/list", {})).data).toMatchObject([{ name: "nest" }]);
  expect(plugins.agentFiles(loaded)).toEqual([`${review.installedPath}/agents/watcher.md`]);

  await app.request("plugin/configure", { pluginId: "birds", disabledParts: ["hooks", "tools"] });
  await app.ask("three");
  expect(sent(app, 3).match(/KESTREL|hooked|birds__/g)).toEqual(["KESTREL"]);
});

test("a plugin's MCP servers join and leave an open thread with the plugin", async () => {
  const app = await startApp({ files: under("p", BIRDS) });
  await app.request("plugin/add", { source: "./p", cwd: app.project.cwd });
  const threadId = await app.startThread();
  const serversAfter = async (method, params) => {
    await app.request(method, { pluginId: "birds", ...params });
    return (await app.request("mcpServerStatus/list", { threadId })).data.map(({ name }) => name);
  };
  expect(await serversAfter("plugin/configure", { enabled: true })).toEqual(["nest"]);
  expect(await serversAfter("plugin/configure", { enabled: false })).toEqual([]);
  expect(await serversAfter("plugin/configure", { enabled: true })).toEqual(["nest"]);
  expect(await serversAfter("plugin/uninstall")).toEqual([]);
});

test.each([
  [{ name: "x", skills: "../elsewhere" }, /leads outside/],
  [{ name: "x", hooks: "/etc/hooks.json" }, /leads outside/],
  [{ name: "../x" }, /name: expected letters/],
  [{ name: "x", version: ".." }, /version/],
  [{ name: "linked" }, /leads outside/],
])("the manifest %j is refused", async (manifest, error) => {
  const app = await startApp({ files: { "p/.codex-plugin/plugin.json": json(manifest), secret: "x" } });
  if (manifest.name === "linked") symlinkSync("../secret", app.project.path("p/notes"));
  await expect(app.request("plugin/add", { source: "./p", cwd: app.project.cwd })).rejects.toThrow(error);
  expect((await app.request("plugin/installed", {})).marketplaces).toEqual([]);
});

test("what Codex CLI installed works, beside a plugin that is broken", async () => {
  const homeFiles = {
    ...under("plugins/cache/mk/birds/1.10.0", {
      ".codex-plugin/plugin.json": json({ name: "birds" }),
      "skills/ring/SKILL.md": SKILL,
    }),
    "plugins/cache/mk/birds/1.9.0/.codex-plugin/plugin.json": "{",
    "plugins/cache/mk/bad/local/.codex-plugin/plugin.json": "{",
  };
  const app = await startApp({
    homeFiles,
    replies: [say("ok")],
    provider: '[plugins."bad@mk"]\nenabled = true\n[plugins."birds@mk"]\nenabled = true',
  });
  await app.ask("go");
  expect(sent(app, 0)).toContain("KESTREL");
  expect(app.seen("warning")).toMatchObject([{ message: expect.stringContaining("bad@mk") }]);
  await app.request("plugin/uninstall", { pluginId: "bad@mk" });
  expect((await app.request("plugin/installed", {})).marketplaces).toMatchObject([
    { plugins: [{ id: "birds@mk", localVersion: "1.10.0" }] },
  ]);
});

test("a Git marketplace is added, read, installed from, upgraded and removed", async () => {
  const plugins = [
    { name: "birds", source: { source: "local", path: "./p" } },
    { name: "far", source: "../far" },
  ];
  const app = await startApp({
    files: { ...under("p", BIRDS), ".agents/plugins/marketplace.json": json({ name: "mk", plugins }) },
  });
  app.project.commitAll();
  const { installedRoot } = await app.request("marketplace/add", { source: `file://${app.project.cwd}` });
  const { marketplaces, marketplaceLoadErrors } = await app.request("plugin/list", {});
  expect(marketplaceLoadErrors).toMatchObject([{ message: expect.stringMatching(/far.*leads outside/) }]);
  const entry = { marketplacePath: marketplaces[0].path, pluginName: "birds" };
  expect((await app.request("plugin/read", entry)).plugin).toMatchObject({
    mcpServers: ["nest"],
    skills: [{ name: "birds:ring" }],
  });
  await app.request("plugin/install", entry);
  const [{ hooks }] = (await app.request("hooks/list", { cwds: [app.project.cwd] })).data;
  expect(hooks).toMatchObject([{ key: "birds@mk:hooks/hooks.json:user_prompt_submit:0:0", trustStatus: "untrusted" }]);
  expect((await app.request("marketplace/upgrade", {})).upgradedRoots).toEqual([]);
  app.project.commitAll("More");
  expect((await app.request("marketplace/upgrade", {})).upgradedRoots).toEqual([installedRoot]);
  await app.request("marketplace/remove", { marketplaceName: "mk" });
  expect(app.project.read(installedRoot)).toBeNull();
  await expect(app.request("marketplace/add", { source: "ext::sh -c true" })).rejects.toThrow(/has neither/);
});

test("with no terminal, a plugin that runs programs needs --yes", async () => {
  const project = await TestProject.create({ files: BIRDS });
  project.commitAll();
  const run = (...args) => runCodex(project, ["plugin", ...args]);
  expect(await run("add", `file://${project.cwd}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/runs tr a-z A-Z[^]*--yes/),
  });
  expect((await run("enable", "birds", "--yes")).status).toBe(0);
  expect(JSON.parse((await run("list", "--json")).stdout).installed).toMatchObject([
    { pluginId: "birds@local", enabled: true },
  ]);
  expect((await run("remove", "birds")).stdout).toBe("Removed birds.\n");
});

test("a marketplace's plugins may have another tool's manifest, one with no name, or only their entry", async () => {
  const portable = { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "portable" };
  const names = ["cursor", "nameless", "portable"];
  const entries = [
    { name: "listed", source: "./", version: "2.0.0", skills: ["./all/one"] },
    ...names.map((name) => ({ name, source: `./${name}` })),
  ];
  const files = {
    ".claude-plugin/marketplace.json": json({ name: "mk", plugins: entries }),
    "plugin.json": json({ name: "another program's" }),
    "all/one/SKILL.md": SKILL,
    "all/two/SKILL.md": SKILL.replace("ring", "unlisted"),
    "cursor/.cursor-plugin/plugin.json": json({ name: "cursor" }),
    "nameless/.claude-plugin/plugin.json": "{}",
    "portable/plugin.json": json(portable),
    "portable/mcp.json": json({ mcpServers: { nest: { type: "stdio", command: "node", enabled: false } } }),
    ...Object.fromEntries(names.map((name) => [`${name}/skills/ring/SKILL.md`, SKILL])),
  };
  const app = await startApp({ files });
  const { cwd, codexHome } = app.project;
  for (const { name } of entries) {
    await app.request("plugin/add", { source: `${name}@mk`, cwd });
    await app.request("plugin/configure", { pluginId: name, enabled: true });
  }
  const { skills } = (await app.request("skills/list", { cwds: [cwd] })).data[0];
  expect(skills.map(({ name }) => name)).toEqual(entries.map(({ name }) => `${name}:ring`));
  const plugins = new Plugins(codexHome, async (config) => config);
  expect(plugins.mcpServers(await loadConfig({ codexHome, cwd }))).toMatchObject({
    nest: { cwd: expect.stringContaining("cache/mk/portable/") },
  });
});
