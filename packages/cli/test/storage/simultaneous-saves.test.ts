import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runCodex, TestProject, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";

const NAMES = Array.from({ length: 6 }, (_, index) => `name${index}`);

async function atOnce(project: TestProject, commands: string[][]) {
  const runs = await Promise.all(commands.map((args) => runCodex(project, args)));
  expect(runs.filter(({ status }) => status !== 0).map(({ stderr }) => stderr)).toEqual([]);
}

const stored = (project: TestProject, name: string) => readFileSync(join(project.codexHome, name), "utf8");

test("servers that are added at once are all kept", async () => {
  const project = await TestProject.create();
  await atOnce(
    project,
    NAMES.map((name) => ["mcp", "add", name, "--", "true"]),
  );
  expect(NAMES.filter((name) => !stored(project, "config.toml").includes(name))).toEqual([]);
});

test("hosts that are removed at once all stay removed", async () => {
  const project = await TestProject.create();
  const hosts = ["kept", ...NAMES].map((name) => ({ host: `${name}.test`, action: "allow" }));
  const file = (list: object[]) => ({ version: 1, projects: { [project.cwd]: list } });
  writeFiles(project.codexHome, { "project-hosts.json": JSON.stringify(file(hosts)) });
  await atOnce(
    project,
    NAMES.map((name) => ["hosts", "remove", `${name}.test`]),
  );
  expect(JSON.parse(stored(project, "project-hosts.json"))).toEqual(file(hosts.slice(0, 1)));
});

test("two versions of a plugin that are added at once leave one, and parts that are switched off at once all stay off", async () => {
  const project = await TestProject.create();
  for (const version of ["1", "2"])
    project.write({ [`v${version}/.codex-plugin/plugin.json`]: JSON.stringify({ name: "kit", version }) });
  await atOnce(
    project,
    ["./v1", "./v2"].map((source) => ["plugin", "add", source, "--yes"]),
  );
  expect(readdirSync(join(project.codexHome, "plugins/cache/local/kit"))).toHaveLength(1);
  await atOnce(
    project,
    ["hooks", "skills"].map((part) => ["plugin", "disable", "kit", part]),
  );
  expect(/disabled_parts = (.*)/.exec(stored(project, "config.toml"))?.[1]).toMatch(/hooks.*skills|skills.*hooks/);
});
