import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCodex, serve, startApp, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { quirky, servers } from "./support.ts";

const mcp = (project, ...args) => runCodex(project, ["mcp", ...args]);

test("add, get, list and remove leave every other byte, and a read-only file is reported", async () => {
  const project = await TestProject.create();
  const file = join(project.codexHome, "config.toml");
  const before =
    `\ufeff# Mine.\n${readFileSync(file, "utf8")}\n[mcp_servers.old]\ncommand = 'x'  # keep\nfuture = 1\n`.replaceAll(
      "\n",
      "\r\n",
    );
  writeFileSync(file, before);
  await mcp(project, "add", "docs", "--env", "KEY=se=cret", "--", "server", "--flag");
  expect(readFileSync(file, "utf8").startsWith(before)).toBe(true);
  expect(JSON.parse((await mcp(project, "list", "--json")).stdout)).toMatchObject([
    { name: "docs", transport: { type: "stdio", command: "server", args: ["--flag"], env: { KEY: "se=cret" } } },
    { name: "old" },
  ]);
  expect((await mcp(project, "get", "docs")).stdout).toContain("KEY=*****");
  await mcp(project, "remove", "docs");
  expect(await mcp(project, "add", "x", "--url", "example.com")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("https://"),
  });
  chmodSync(file, 0o444);
  expect(await mcp(project, "add", "x", "--", "x")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("read-only"),
  });
  expect(readFileSync(file, "utf8")).toBe(before);
});

test("check and doctor name the server that is broken", async () => {
  const config = servers({
    bad: { command: "no-such-program" },
    good: quirky(),
    off: { command: "x", enabled: false },
  });
  const app = await startApp({ config });
  const { status, stdout } = await mcp(app.project, "check");
  expect(stdout).toMatch(/bad +failed +The program no-such-program.*\ngood +ready +5 tools\noff +off/);
  expect(status).toBe(1);
  const { checks } = await app.request("doctor/run", { cwd: app.project.cwd });
  expect(checks.find(({ id }) => id === "mcp")).toMatchObject({
    status: "warning",
    detail: expect.stringMatching(/^bad: /),
  });
});

test("search and install use every source that answers, and check runtimes and variables", async () => {
  const environmentVariables = [{ name: "FILES_KEY", isRequired: true, isSecret: true }];
  const listed = [
    {
      server: {
        name: "com.example/files",
        packages: [{ registryType: "npm", identifier: "files", version: "1.0.0", environmentVariables }],
      },
    },
    {
      server: {
        name: "com.example/remote",
        remotes: [{ url: "https://example.com/mcp", headers: [{ name: "Authorization", value: "Bearer {key}" }] }],
      },
    },
    { server: 5 },
  ];
  const { url } = await serve((request, response) =>
    request.url.startsWith("/v0.1/servers?search=")
      ? response.end(JSON.stringify({ servers: listed }))
      : response.writeHead(500).end(),
  );
  const config = `catalog_sources = [{ name = "down", url = "${url}/down" }, { name = "ours", url = "${url}" }]`;
  const app = await startApp({ config, env: { PATH: "/nowhere" } });
  const { project } = app;
  const found = await mcp(project, "search", "files");
  expect(found.stdout).toMatch(/filesystem +bundled[^]*com.example\/files +ours/);
  expect(found.stderr).toContain("down could not be searched");

  const install = (id, variables) =>
    app.request("mcpServer/catalog/install", { id: `com.example/${id}`, source: "ours", variables });
  await expect(install("files")).rejects.toThrow("--var FILES_KEY=VALUE");
  await expect(install("files", { FILES_KEY: "k" })).rejects.toThrow("npx was not found");
  await install("remote", { key: "k" });
  await expect(install("remote", { key: "k" })).rejects.toThrow("already");
  await mcp(project, "install", "com.example/files", "--var", "FILES_KEY=k");
  expect((await app.request("mcpServer/config/list", {})).data).toMatchObject([
    { name: "files", config: { command: "npx", args: ["-y", "files@1.0.0"], env: { FILES_KEY: "k" } } },
    { name: "remote", config: { http_headers: { Authorization: "Bearer k" } } },
  ]);
});

test("without --, the flags after the program are its own", async () => {
  const project = await TestProject.create();
  await mcp(project, "add", "db", "--env", "A=1", "docker", "run", "-i", "--env", "B=2", "image");
  const { transport } = JSON.parse((await mcp(project, "get", "db", "--json")).stdout);
  expect([transport.command, transport.args, transport.env]).toEqual([
    "docker",
    ["run", "-i", "--env", "B=2", "image"],
    { A: "1" },
  ]);
});
