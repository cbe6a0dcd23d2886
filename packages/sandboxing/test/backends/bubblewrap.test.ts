// What takes namespaces, and so is beyond Landlock.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { confine, git, run, sharedSandbox, start, useBackend, workspace, writable } from "../helpers.ts";

useBackend("bubblewrap");

test("a home folder inside the project stays read-only and in its place", async () => {
  const { project } = workspace({ "project/deep/home/config.toml": "" });
  const confinement = confine(project, join(project, "deep/home"));
  expect(await writable(project, confinement, ["deep/a", "deep/home/config.toml"])).toEqual(["deep/a"]);
  await run("mv .git moved; mv deep/home deep/moved; mv deep moved", { cwd: project, confinement });
  expect(["deep/home/config.toml", ".git/HEAD"].filter((name) => !existsSync(join(project, name)))).toEqual([]);
});

test("the user can fill a missing .codex while a job outlasts its turn, and the job cannot", async () => {
  const { project, codexHome } = workspace();
  const { sandbox, notices } = sharedSandbox();
  const options = { cwd: project, confinement: confine(project, codexHome), sandbox };
  const { child } = await start("read; echo x >.codex/config.toml || echo x >.agents/a", { ...options, stdin: true });
  await sandbox.release();
  writeFileSync(join(project, ".codex/config.toml"), "mine");
  child.closeInput();
  expect(await child.exited).toBe(1);
  expect([readdirSync(project), notices]).toEqual([[".codex", ".git"], []]);
  expect(readFileSync(join(project, ".codex/config.toml"), "utf8")).toBe("mine");
});

test("Git stashes and cleans while placeholders stand, and sees what the user adds to one", async (context) => {
  needsProgram(context, "git");
  const { project, codexHome } = workspace({ "project/a": "one" });
  git(project, "init");
  git(project, "add", "a");
  git(project, "commit", "--message", "first");
  const { sandbox } = sharedSandbox();
  const options = { cwd: project, confinement: confine(project, codexHome), sandbox };
  await run("sleep 600 &", options);
  await sandbox.release();
  const script = "echo two >a; touch new; git stash -qu && git stash pop -q && git clean -fd";
  expect(await run(script, options)).toEqual({ exitCode: 0, stdout: "Removing new\n", stderr: "" });
  writeFileSync(join(project, ".codex/config.toml"), "mine");
  expect(String(git(project, "status", "--short", "-uall"))).toBe(" M a\n?? .codex/config.toml\n");
  await sandbox.close();
  expect([readdirSync(project), readdirSync(join(project, ".codex"))]).toEqual([
    [".codex", ".git", "a"],
    ["config.toml"],
  ]);
});

test("a hidden file that the user makes or replaces while a job runs is hidden from that job", async () => {
  const { project, codexHome } = workspace({ "project/replaced": "old" });
  const confinement = confine(project, codexHome);
  confinement.hidden.push(join(project, "replaced"), join(project, "made"));
  const script = "echo ready; read; until [ -c replaced -a -c made ]; do sleep 0.01; done; cat replaced made";
  const { child, output, printed } = await start(script, { cwd: project, confinement, stdin: true });
  await printed("ready");
  for (const name of ["replaced", "made"]) {
    writeFileSync(join(project, "draft"), "secret");
    renameSync(join(project, "draft"), join(project, name));
  }
  child.closeInput();
  await child.exited;
  expect(output.stdout).toBe("ready\n");
});

test("while a job runs, the user can add a remote, but nobody can add a program to Git's settings", async (context) => {
  needsProgram(context, "git");
  const { project, codexHome } = workspace();
  git(project, "init");
  const { sandbox, notices } = sharedSandbox();
  const options = { cwd: project, confinement: confine(project, codexHome), sandbox };
  await run("sleep 600 &", options);
  git(project, "remote", "add", "origin", "https://example.invalid/a.git");
  expect((await run("git config core.pager x", options)).exitCode).not.toBe(0);
  git(project, "config", "core.fsmonitor", "x");
  await until(() => notices[0], "a notice");
  expect(String(git(project, "config", "--local", "--list"))).toMatch(
    /^(?![^]*(pager|fsmonitor))[^]*remote.origin.url/,
  );
});

test("files can be renamed across a folder that holds a nested repository, which keeps its place", async (context) => {
  needsProgram(context, "python3");
  const { project, codexHome } = workspace({ "project/vendor/a": "" });
  git(project, "init", "vendor/lib");
  const script = `python3 -c 'import os; os.rename("vendor/a", "a")'; mv vendor moved`;
  await run(script, { cwd: project, confinement: confine(project, codexHome) });
  expect(readdirSync(project)).toEqual([".git", "a", "vendor"]);
});

test("a command cannot reach into a job that has wider rights", async () => {
  const { root, project, codexHome } = workspace();
  mkdirSync(join(root, "extra"));
  const { sandbox } = sharedSandbox();
  const wider = confine(project, codexHome, { writableRoots: ["../extra"] });
  const pid = Number((await run("sleep 600 & echo $!", { confinement: wider, sandbox })).stdout);
  const script = `kill -0 ${pid} && echo seen; for each in /proc/[0-9]*; do touch $each/root${root}/extra/a; done`;
  expect((await run(script, { confinement: confine(project, codexHome), sandbox })).stdout).toBe("seen\n");
  expect(readdirSync(join(root, "extra"))).toEqual([]);
});

test("a command's terminal has a name, and the command can make another", async (context) => {
  needsProgram(context, "python3");
  const confinement = { writable: [], protected: [], hidden: [], network: false };
  const script = "tty; python3 -c 'import os; print(os.ttyname(os.openpty()[1]))'";
  const { stdout } = await run(script, { confinement, terminal: { columns: 80, rows: 24 } });
  expect(stdout).toBe("/dev/pts/0\r\n/dev/pts/1\r\n");
});
