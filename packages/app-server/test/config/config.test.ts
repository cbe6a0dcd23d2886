import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { say, startApp, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";

const userFile = (app) => join(app.project.codexHome, "config.toml");
const userText = (app) => readFileSync(userFile(app), "utf8");
const edit = (keyPath, value, mergeStrategy = "replace") => ({ keyPath, value, mergeStrategy });
const refusal = (reason) => ({ code: -32600, data: { config_write_error_code: reason } });

test("config/read names the layer of each value, and reads a project only with cwd", async () => {
  const app = await startApp({
    config: 'mystery = "hidden"\nbig = 9223372036854775807\ntools.web_search = true\ndesktop.theme = "dark"',
    files: { ".codex/config.toml": 'model_verbosity = "LOW"' },
    flags: { overrides: ["review_model=r"] },
  });
  const { config, origins, layers } = await app.request("config/read", { cwd: app.project.cwd, includeLayers: true });
  expect(config).toMatchObject({ model_verbosity: "low", sandbox_mode: null, desktop: { theme: "dark" } });
  expect(config.tools).toEqual({ web_search: null });
  expect(JSON.stringify(config)).not.toMatch(/hidden|test-model-key/);
  expect(origins.model.name).toEqual({ type: "user", file: userFile(app), profile: null });
  expect(origins.model_verbosity.name).toEqual({ type: "project", dotCodexFolder: app.project.path(".codex") });
  expect(layers.map(({ name }) => name.type).slice(0, 3)).toEqual(["sessionFlags", "project", "user"]);
  expect(layers[2].config.mystery).toBe("hidden");
  expect((await app.request("config/read", {})).config.model_verbosity).toBeNull();
  const valuesOnly = await app.request("config/read", { cwd: app.project.cwd, includeOrigins: false });
  expect(valuesOnly).toEqual({ config, origins: {} });
});

test("an untrusted project's layer is listed as disabled", async () => {
  const app = await startApp({ trusted: false, files: { ".codex/config.toml": 'model = "theirs"' } });
  const { config, layers } = await app.request("config/read", { cwd: app.project.cwd, includeLayers: true });
  expect(config.model).toBe("gpt-5.5");
  expect(layers[0]).toMatchObject({ name: { type: "project" }, disabledReason: expect.stringContaining("trust") });
});

test("a write keeps comments, and a stale version is refused", async () => {
  const app = await startApp({ config: '# Why:\nmodel_verbosity = "low" # cheaper' });
  const before = userText(app);
  const { version } = (await app.request("config/read", {})).origins.model_verbosity;
  const write = { ...edit("model_verbosity", "high"), expectedVersion: version };
  const result = await app.request("config/value/write", write);
  expect(userText(app)).toBe(before.replace('"low"', '"high"'));
  expect((await app.request("config/read", {})).origins.model_verbosity.version).toBe(result.version);
  await expect(app.request("config/value/write", write)).rejects.toMatchObject(refusal("configVersionConflict"));
});

test("a first write makes the file, with the version that a read gave", async () => {
  const app = await startApp();
  rmSync(userFile(app));
  const { layers } = await app.request("config/read", { includeLayers: true });
  await app.request("config/value/write", { ...edit("model", "m"), expectedVersion: layers[0].version });
  expect(userText(app)).toBe('model = "m"\n');
});

test("writes sent at once all land, before the read that follows them", async () => {
  const app = await startApp({ trusted: false });
  const keys = ["a", "b", "c", "d"];
  const writes = keys.map((key) => app.request("config/value/write", edit(`desktop.${key}`, 1)));
  const trust = app.request("workspace/trust", { cwd: app.project.cwd });
  expect(Object.keys((await app.request("config/read", {})).config.desktop)).toEqual(keys);
  await Promise.all([...writes, trust]);
  expect(userText(app)).toMatch(/trust_level = "trusted"/);
});

test("a batch merges, replaces and removes, and tells what a stronger layer hides", async () => {
  const config = "desktop.a = { x = 1 }\ndesktop.b = { x = 1 }\ndesktop.c = 1";
  const app = await startApp({ config, flags: { overrides: ["model=forced"] } });
  const edits = [edit("desktop.a", { y: 2 }, "upsert"), edit("desktop.b", { y: 2 }), edit("desktop.c", null)];
  expect(await app.request("config/batchWrite", { edits: [...edits, edit("model", "mine")] })).toMatchObject({
    status: "okOverridden",
    overriddenMetadata: { effectiveValue: "forced", overridingLayer: { name: { type: "sessionFlags" } } },
  });
  expect((await app.request("config/read", {})).config.desktop).toEqual({ a: { x: 1, y: 2 }, b: { y: 2 } });
});

test("a bad edit leaves the file as it was, with the edits before it", async () => {
  const app = await startApp();
  const before = userText(app);
  const bad = [
    ["sandbox_mode", "nonsense"],
    ["", 1],
    ["a..b", 1],
    ["model.x", 1],
    ["x", [null]],
    ["profile", "none"],
  ];
  for (const [key, value] of bad) {
    const write = app.request("config/batchWrite", { edits: [edit("review_model", "r"), edit(key, value)] });
    await expect(write).rejects.toMatchObject(refusal("configValidationError"));
  }
  const elsewhere = { ...edit("model", "m"), filePath: app.project.path(".codex/config.toml") };
  await expect(app.request("config/value/write", elsewhere)).rejects.toMatchObject(refusal("configLayerReadonly"));
  await expect(app.request("config/value/write", edit("model", undefined))).rejects.toMatchObject({ code: -32602 });
  chmodSync(userFile(app), 0o400);
  await expect(app.request("config/value/write", edit("model", "m"))).rejects.toMatchObject(
    refusal("configLayerReadonly"),
  );
  expect(userText(app)).toBe(before);
});

test("a write can mend an invalid value, and can go to a profile", async () => {
  const app = await startApp({ config: 'sandbox_mode = "nonsense"', flags: { profile: "fast" } });
  writeFiles(app.project.codexHome, { "fast.config.toml": "" });
  await expect(app.request("config/read", {})).rejects.toThrow(/sandbox_mode/);
  await app.request("config/value/write", edit("sandbox_mode", "read-only"));
  const filePath = join(app.project.codexHome, "fast.config.toml");
  await app.request("config/value/write", { ...edit("model", "quick"), filePath });
  const { config, origins } = await app.request("config/read", {});
  expect([config.model, origins.model.name.profile]).toEqual(["quick", "fast"]);
});

test("a feature set at run time reaches new threads, unless the config says otherwise", async () => {
  const app = await startApp({ config: "features.view_image = true", replies: [say("hi")] });
  const enablement = { shell_tool: false, view_image: false };
  const set = await app.request("experimentalFeature/enablement/set", { enablement: { ...enablement, ghost: true } });
  expect(set).toEqual({ enablement });
  expect(app.seen("configWarning")[0].summary).toContain("ghost");
  const { data } = await app.request("experimentalFeature/list", {});
  expect(data.filter(({ enabled }) => enabled).map(({ name }) => name)).toEqual([
    "multi_agent",
    "view_image",
    "hooks",
    "plugins",
    "other_agents",
  ]);
  await app.ask("hi");
  const tools = app.model.requests[0].body.tools.map(({ name }) => name);
  expect([tools.includes("exec_command"), tools.includes("view_image")]).toEqual([false, true]);
});

test("a write may not leave an MCP server with no command or address", async () => {
  const app = await startApp({ config: 'mcp_servers.mine = { command = "true", enabled = false }' });
  const write = (keyPath, value) => app.request("config/value/write", edit(keyPath, value));
  await expect(write("mcp_servers.other.enabled", false)).rejects.toMatchObject(refusal("configValidationError"));
  await expect(write("mcp_servers.mine.command", null)).rejects.toThrow(/mine would have no command or url/);
  expect(await write("mcp_servers.mine.required", false)).toMatchObject({ status: "ok" });
});
