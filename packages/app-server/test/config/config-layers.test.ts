import { join } from "node:path";
import { type AppOptions, type ProjectOptions, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

async function opened(options: ProjectOptions & AppOptions, params: { config?: Record<string, unknown> } = {}) {
  const app = await startApp(options);
  return { app, ...(await app.request("thread/start", { cwd: app.project.cwd, ...params })) };
}

test("each layer beats the one before", async () => {
  const homeFiles = { "fast.config.toml": 'model = "profile"' };
  const files = { ".codex/config.toml": 'model = "project"' };
  const flags = { profile: "fast", overrides: ["model=flag"] };
  expect((await opened({ homeFiles, flags: { profile: "fast" } })).model).toBe("profile");
  expect((await opened({ homeFiles, files, flags: { profile: "fast" } })).model).toBe("project");
  expect((await opened({ homeFiles, files, flags })).model).toBe("flag");
  expect((await opened({ homeFiles, files, flags }, { config: { model: "client" } })).model).toBe("client");
});

test("an untrusted project chooses nothing until it is trusted", async () => {
  const { app, model, sandbox } = await opened({
    trusted: false,
    files: { ".codex/config.toml": 'model = "project"' },
  });
  const { cwd } = app.project;
  expect([model, sandbox.type]).toEqual(["gpt-5.5", "readOnly"]);
  expect(app.seen("configWarning")).toMatchObject([{ summary: expect.stringContaining("trust") }]);
  await app.request("workspace/trust", { cwd });
  expect(await app.request("thread/start", { cwd })).toMatchObject({
    model: "project",
    sandbox: { type: "workspaceWrite" },
  });
});

test("a project that the user marked untrusted stays so", async () => {
  const { app } = await opened({});
  const { cwd, codexHome } = app.project;
  const file = join(codexHome, "config.toml");
  app.project.write({ "../home/.codex/config.toml": app.project.read(file)!.replace('"trusted"', '"untrusted"') });
  await expect(app.request("workspace/trust", { cwd })).rejects.toThrow(/marked untrusted/);
});

test("keys with no effect are named once, and stop a strict run", async () => {
  const config = "from_the_future = 1\nanalytics.enabled = false";
  const { app } = await opened({ config });
  await app.startThread();
  expect(app.seen("configWarning")).toMatchObject([
    { summary: expect.stringMatching(/no effect: from_the_future\.$/) },
  ]);
  await expect(opened({ config, flags: { strict: true } })).rejects.toThrow(/config\.toml, line 3: from_the_future/);
});
