// What takes namespaces, and so is beyond Landlock.
import { existsSync, readdirSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { confine, git, run, start, useBackend, workspace, writable } from "./helpers.ts";

useBackend("bubblewrap");

describe("writing", () => {
  test("workspace-write allows the project and the named roots, but not what steers Git or the agent", async () => {
    const { root, project, codexHome } = workspace({ "extra/a": "", "other/a": "" });
    symlinkSync(join(root, "other"), join(project, "link"));
    const confinement = confine(project, codexHome, { writableRoots: ["../extra", "../absent"] });
    const allowed = ["a", "sub/a", "../extra/a"];
    const denied = ["../a", "link/a", ".git/config", ".codex/a", ".agents/a", "../extra/.git/a", "../home/config.toml"];
    expect(await writable(project, confinement, [...allowed, ...denied])).toEqual(allowed);
    expect(readdirSync(project)).toEqual([".git", "a", "link", "sub"]);
    expect(readdirSync(join(root, "extra"))).toEqual(["a"]);
  });

  test("an .aws folder is read-only where there is one", async () => {
    const { project, codexHome } = workspace({ "project/.aws/config": "", "extra/a": "" });
    const confinement = confine(project, codexHome, { writableRoots: ["../extra"] });
    expect(await writable(project, confinement, [".aws/config", "../extra/.aws/a"])).toEqual(["../extra/.aws/a"]);
  });

  test("a home folder inside the project stays read-only and in its place", async () => {
    const { project } = workspace({ "project/deep/home/config.toml": "" });
    const confinement = confine(project, join(project, "deep/home"));
    expect(await writable(project, confinement, ["deep/a", "deep/home/config.toml"])).toEqual(["deep/a"]);
    await run("mv .git moved; mv deep/home deep/moved; mv deep moved", { cwd: project, confinement });
    expect(["deep/home/config.toml", ".git/HEAD"].filter((name) => !existsSync(join(project, name)))).toEqual([]);
  });

  test("a linked workspace works, and the target of a linked .codex is protected", async () => {
    const { root, project, codexHome } = workspace({ "project/settings/config.toml": "" });
    const alias = join(root, "alias");
    symlinkSync(project, alias);
    symlinkSync("settings", join(project, ".codex"));
    const confinement = confine(alias, codexHome);
    expect(await writable(alias, confinement, ["a", ".codex/a", "settings/config.toml"])).toEqual(["a"]);
    await run("rm .codex; mkdir .codex", { cwd: alias, confinement });
    expect(readlinkSync(join(project, ".codex"))).toBe("settings");
  });
});

describe("a missing .codex", () => {
  test("stays guarded for one command when another ends", async () => {
    const { project, codexHome } = workspace();
    const options = { cwd: project, confinement: confine(project, codexHome) };
    const { child, printed } = await start("echo ready; read; mkdir -p .codex/rules", { ...options, stdin: true });
    await printed("ready");
    await run("true", options);
    child.closeInput();
    expect(await child.exited).toBe(1);
    expect(readdirSync(project)).toEqual([".git"]);
  });

  test("keeps what the user saved there while a command ran", async () => {
    const { project, codexHome } = workspace();
    const { child, printed } = await start("echo ready; sleep 600", { confinement: confine(project, codexHome) });
    await printed("ready");
    writeFileSync(join(project, ".codex/config.toml"), "mine");
    await child.stop();
    expect(readdirSync(join(project, ".codex"))).toEqual(["config.toml"]);
  });
});

describe("git commit", () => {
  test.for([
    ["repository", "repository/.git"],
    ["worktree", "worktree/.git"],
    ["worktree", "repository/.git"],
  ])("in the %s works only with a grant of %s", async ([folder, grant], context) => {
    needsProgram(context, "git");
    const { root, codexHome } = workspace();
    git(root, "init", "repository");
    git(join(root, "repository"), "commit", "--allow-empty", "-m", "first");
    git(join(root, "repository"), "worktree", "add", "../worktree");
    const cwd = join(root, folder!);
    const script = "git status -s && echo read && git -c user.name=t -c user.email=t@t commit -qm x --allow-empty";
    const commit = (writableRoots) => run(script, { cwd, confinement: confine(cwd, codexHome, { writableRoots }) });
    expect(await commit([])).toMatchObject({ stdout: "read\n", exitCode: 128 });
    expect(await commit([join(root, grant!)])).toEqual({ stdout: "read\n", stderr: "", exitCode: 0 });
  });
});

describe("with the network off", () => {
  const confinement = { writable: [], protected: [], hidden: [], network: false };
  const node = (code) => [process.execPath, "-e", code];

  test("a command can talk to a server of its own", async () => {
    const argv = node(`const server = net.createServer((socket) => { socket.end("own"); server.close(); });
      server.listen(0, "127.0.0.1", () => net.connect(server.address().port, "127.0.0.1").pipe(process.stdout));`);
    expect((await run("", { argv, confinement })).stdout).toBe("own");
  });
});
