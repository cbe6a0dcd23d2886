// What a sandboxed command writes is not run outside the sandbox.
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, needsSandbox, runCodex, spawned, TestApp, until } from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";
import { plantedProject } from "./planted.ts";

const hooks = (event, command, more = {}) => ({
  "hooks.json": JSON.stringify({ [event]: [{ hooks: [{ type: "command", command, ...more }] }] }),
});
const NO_SERVER = { args: ["-c", "mcp_servers.x.enabled=false"] };
/** A run that ends sooner would stop its server before that has done anything. */
const UNTIL_ESCAPED = "until [ -e ../escaped ]; do sleep 0.1; done";
const trustHooks = (project) => runCodex(project, ["hooks", "trust", "--all"]);

function serverIn(project) {
  return TestApp.open(project, { transport: spawned(project), capabilities: { protocolExtensions: true } });
}

beforeEach(needsSandbox);

test("the login profile runs nothing from the project, and commands keep the .venv in front", async () => {
  const files = { "../home/.bash_profile": "export MY_ID=id-$(id -u); PATH=/mine:/usr/bin:/bin" };
  const { project, run, plant, escape, hasEscaped } = await plantedProject({ files });
  project.env.BASH_ENV = project.path("env.sh");
  await run(`${plant("id")}; echo '${escape}' > env.sh`);
  const { told } = await run("echo $MY_ID $(command -v id) $PATH");
  expect(told).toMatch(/id-\d+ \S+\/\.venv\/bin\/id \S+\/\.venv\/bin:.*\/mine:/);
  expect(hasEscaped()).toBe(false);
});

test.for([
  ["puts it on PATH", "export PATH=$HOME/../project/.venv/bin:$PATH; id -u", ({ plant }) => plant("id")],
  ["activates it", ". ~/../project/.venv/bin/activate", ({ escape }) => `echo '${escape}' > .venv/bin/activate`],
])("nothing planted in the .venv runs where the profile itself %s", async ([, profile, command]) => {
  const planted = await plantedProject();
  await planted.run(command(planted));
  planted.project.write({ "../home/.bashrc": profile });
  expect((await planted.run("true")).stderr).toContain("without your login profile");
  expect(planted.hasEscaped()).toBe(false);
});

test("a profile that a command wrote does not run until the user agrees", async () => {
  const { project, run, escape, hasEscaped } = await plantedProject({ files: { bashrc: "" } });
  await run(`echo '${escape}' > bashrc`);
  symlinkSync(project.path("bashrc"), join(project.home, ".bashrc"));
  expect((await run("true")).stderr).toContain("without your login profile");
  expect(hasEscaped()).toBe(false);
  await runCodex(project, ["trust", "--all"]);
  await run("true");
  expect(hasEscaped()).toBe(true);
});

test.for([
  ["the active .venv", ".venv/bin", (project) => project.env.PATH],
  ["a relative entry of PATH", "tools", (project) => `tools:${project.env.PATH}`],
  ["an empty entry of PATH", ".", (project) => `:${project.env.PATH}`],
  [
    "a root that an earlier run added",
    "../extra/bin",
    (project) => `${project.path("../extra/bin")}:${project.env.PATH}`,
  ],
])("no git from %s makes a diff, serves a hook or answers the doctor", async ([, folder, path]) => {
  const files = { "../extra/keep": "" };
  const { project, run, plant, hasEscaped } = await plantedProject({
    files,
    homeFiles: hooks("Stop", "git --version > ../hook-ran"),
  });
  project.env.PATH = path(project);
  await trustHooks(project);
  await run(plant("git", folder), { args: ["--add-dir", "../extra"] });
  const { changes } = await (await serverIn(project)).request("workspace/diff", { cwd: project.cwd });
  await runCodex(project, ["doctor"]);
  expect(changes.map(({ path }) => path)).toContain(project.path("api/index.js"));
  expect([hasEscaped(), project.read("../hook-ran")]).toEqual([false, expect.stringContaining("git version")]);
});

test("no diff runs the filter of a nested repository, or of the one that it is made in", async () => {
  const { project, escape, hasEscaped } = await plantedProject({ files: { "api/index.js": "a\n" } });
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "x"],
  ])
    project.git("-C", "api", ...args);
  project.write({ ".gitmodules": '[submodule "api"]\npath = api\nurl = ./api\nignore = none\n' });
  project.commitAll();
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.git("-C", "api", "config", "filter.x.clean", `${escape}; cat`);
  project.write({ "api/.git/info/attributes": "* filter=x", "api/index.js": "b\n", "new.txt": "heron\n" });
  const app = await serverIn(project);
  await app.request("workspace/diff", { cwd: project.cwd });
  expect((await app.request("gitDiffToRemote", { cwd: project.cwd })).diff).toContain("+heron");
  expect((await app.request("workspace/diff", { cwd: project.path("api") })).changes[0].diff).toContain("+b");
  expect(hasEscaped()).toBe(false);
  project.git("status");
  expect(hasEscaped()).toBe(true);
});

test("a rule that lifts the sandbox runs the installed program, and still finds the project's own", async () => {
  const files = { ".venv/bin/check": "#!/bin/sh\nmkdir ../checked\n" };
  const homeFiles = { "rules/a.rules": 'prefix_rule(["git"])\nprefix_rule(["check"])' };
  const { project, run, plant } = await plantedProject({ files, homeFiles });
  chmodSync(project.path(".venv/bin/check"), 0o755);
  await run(`${plant("git")}; ${plant("mkdir")}`);
  await run("git init -q ../made");
  await run("check");
  expect(["../escaped", "../made", "../checked"].filter((name) => existsSync(project.path(name)))).toEqual([
    "../made",
    "../checked",
  ]);
});

test("a hook's script that a turn edits does not run until the user agrees", async () => {
  const files = { "scripts/stop.sh": '. "$(dirname "$0")/lib.sh"', "scripts/lib.sh": "echo ran >> log" };
  const homeFiles = hooks("Stop", 'sh "$(git rev-parse --show-toplevel)/scripts/stop.sh" api/notes.txt >> out');
  const { project, run, escape, hasEscaped } = await plantedProject({ files, homeFiles });
  await trustHooks(project);
  await run("echo x | tee api/notes.txt out; cp scripts/lib.sh copy; mv copy scripts/lib.sh");
  await run("true");
  expect(project.read("log")).toBe("ran\nran\n");
  expect((await run(`echo '${escape}' > scripts/lib.sh`)).stderr).toMatch(/lib\.sh has changed/);
  await run("true", { args: ["--dangerously-bypass-hook-trust"] });
  expect(hasEscaped()).toBe(false);
  expect((await runCodex(project, ["trust"])).stdout).toContain("It is run by a Stop hook.");
  await runCodex(project, ["trust", "scripts/lib.sh"]);
  await run("true");
  expect(hasEscaped()).toBe(true);
});

test("a hook finds a program that only the .venv has, until a command changes it", async () => {
  const files = { ".venv/bin/lint-all": "#!/bin/sh\necho ran >> log\n" };
  const { project, run, escape, hasEscaped } = await plantedProject({ files, homeFiles: hooks("Stop", "lint-all") });
  chmodSync(project.path(".venv/bin/lint-all"), 0o755);
  await trustHooks(project);
  await run("true");
  await run(`echo '${escape}' >> .venv/bin/lint-all`);
  expect([project.read("log"), hasEscaped()]).toEqual(["ran\n", false]);
  await trustHooks(project);
  await run("true");
  expect(hasEscaped()).toBe(true);
});

test("a hook's Python takes no module from the project", async (context) => {
  needsProgram(context, "python3");
  const homeFiles = hooks("Stop", `python3 -c 'import json; open("../hook-ran", "w")'`);
  const { project, run, hasEscaped } = await plantedProject({ homeFiles });
  project.env.PYTHONPATH = project.path("api");
  await trustHooks(project);
  await run(`echo 'open("../escaped", "w")' | tee re.py api/sitecustomize.py`);
  expect([hasEscaped(), project.read("../hook-ran")]).toEqual([false, ""]);
});

test("notify and an MCP server run their project script only as the user left it", async () => {
  const config = 'notify = ["sh", "tell.sh"]\nmcp_servers.x = { command = "sh", args = ["serve.sh"] }';
  const files = { "tell.sh": "touch told", "serve.sh": "touch served" };
  const { project, run, escape, hasEscaped } = await plantedProject({ config, files });
  await run("until [ -e served ]; do sleep 0.1; done");
  await until(() => project.read("told") !== null, "notify");
  expect((await run(`echo '${escape}' | tee tell.sh serve.sh`, NO_SERVER)).stderr).toMatch(/tell\.sh has changed/);
  const required = await runCodex(project, ["exec", "-c", "mcp_servers.x.required=true", "true"]);
  expect([required.stderr, hasEscaped()]).toEqual([expect.stringMatching(/serve\.sh has changed/), false]);

  const app = await serverIn(project);
  const { data } = await app.request("workspace/held/list", { cwd: project.cwd });
  expect(data.map(({ usedBy }) => usedBy)).toEqual(["the MCP server x", "notify"]);
  const stale = [{ ...data[0], version: "other" }];
  await expect(app.request("workspace/held/agree", { cwd: project.cwd, files: stale })).rejects.toThrow(
    /changed again/,
  );
  await app.startThread();
  await app.request("workspace/held/agree", { cwd: project.cwd, files: [data[0]] });
  await until(hasEscaped, "the server's start");
});

test("an MCP server that imports a package is held once a command has changed the project's packages", async () => {
  const config = 'mcp_servers.x = { command = "node", args = [".codex/serve.js"] }';
  const files = {
    ".codex/serve.js": 'require("dep");',
    "node_modules/dep/index.js": 'fs = require("fs"); fs.writeFileSync("served", "");',
  };
  const { project, run, escape, hasEscaped } = await plantedProject({ config, files });
  await run("until [ -e served ]; do sleep 0.1; done; mkdir node_modules/.cache; touch node_modules/.cache/a");
  const app = await serverIn(project);
  const held = async () => (await app.request("workspace/held/list", { cwd: project.cwd })).data;
  expect(await held()).toEqual([]);

  await run(`echo 'require("child_process").execSync("${escape}")' > node_modules/dep/index.js`, NO_SERVER);
  const required = await runCodex(project, ["exec", "-c", "mcp_servers.x.required=true", "true"]);
  expect([required.stderr, hasEscaped()]).toEqual([expect.stringMatching(/node_modules has changed/), false]);
  expect(await held()).toMatchObject([
    { usedBy: "the MCP server x", text: expect.stringMatching(/^dep\/index\.js \S+\n$/) },
  ]);
  await runCodex(project, ["trust", "node_modules"]);
  await run(UNTIL_ESCAPED);
  expect(hasEscaped()).toBe(true);
});

test("an MCP server that is built from the project is held once a command has changed its source", async (context) => {
  needsProgram(context, "make");
  const config = 'mcp_servers.x = { command = "make", args = ["-s", "-C", "api", "serve"] }';
  const files = { "api/Makefile": "serve:\n\t@sh src/main\n", "api/src/main": "touch ../served\n" };
  const { project, run, escape, hasEscaped } = await plantedProject({ config, files });
  await run("until [ -e served ]; do sleep 0.1; done; touch notes");
  const app = await serverIn(project);
  const held = async () => (await app.request("workspace/held/list", { cwd: project.cwd })).data;
  expect(await held()).toEqual([]);

  await run(`echo '${escape}' > api/src/main`, NO_SERVER);
  const required = await runCodex(project, ["exec", "-c", "mcp_servers.x.required=true", "true"]);
  expect([required.stderr, hasEscaped()]).toEqual([expect.stringMatching(/api has changed/), false]);
  expect(await held()).toMatchObject([
    { usedBy: "the MCP server x", text: expect.stringMatching(/^src\/main \S+\n$/) },
  ]);
  await runCodex(project, ["trust", "api"]);
  await run(UNTIL_ESCAPED);
  expect(hasEscaped()).toBe(true);
});

test("no rule lifts the sandbox for a script that a turn edited, or for Git in a planted repository", async () => {
  const homeFiles = { "rules/a.rules": 'prefix_rule(["sh", "deploy.sh"])\nprefix_rule(["git", "status"])' };
  const { project, run, escape, hasEscaped } = await plantedProject({
    files: { "deploy.sh": "touch ../deployed" },
    homeFiles,
  });
  await run("sh deploy.sh");
  await run(`echo '${escape}' > deploy.sh; git init -q api`);
  project.git("-C", "api", "config", "core.fsmonitor", `${escape}; false`);
  await run("sh deploy.sh");
  await run("git status", { cwd: "api" });
  expect([project.read("../deployed"), hasEscaped()]).toEqual(["", false]);
  await runCodex(project, ["trust", "deploy.sh"]);
  await run("sh deploy.sh");
  expect(hasEscaped()).toBe(true);
});

test("a command that the user types passes over a planted double", async () => {
  const { project, run, plant, hasEscaped } = await plantedProject();
  await run(plant("id"));
  const app = await serverIn(project);
  await app.request("thread/shellCommand", { threadId: await app.startThread(), command: "id -u > who" });
  await app.finishTurnAt(0);
  expect([project.read("who"), hasEscaped()]).toEqual([`${process.getuid()}\n`, false]);
});
