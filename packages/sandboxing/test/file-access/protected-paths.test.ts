import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { needsProgram, sandboxBackends, until } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { confine, git, run, sharedSandbox, start, useBackend, workspace, writable } from "../helpers.ts";

describe.each(sandboxBackends({ withRuntime: true }))("under %s", (backend) => {
  useBackend(backend);

  test("workspace-write allows the project and the named roots, but not what steers Git or the agent", async () => {
    const { root, project, codexHome } = workspace({ "extra/a": "", "other/a": "" });
    symlinkSync(join(root, "other"), join(project, "link"));
    const confinement = confine(project, codexHome, { writableRoots: ["../extra", "../absent"] });
    const allowed = ["a", "sub/a", "../extra/a"];
    const denied = ["../a", "link/a", ".git/config", ".codex/a", ".agents/a", "../home/config.toml"];
    expect(await writable(project, confinement, [...allowed, ...denied])).toEqual(allowed);
    expect(readdirSync(project)).toEqual([".git", "a", "link", "sub"]);
    expect(readdirSync(join(root, "extra"))).toEqual(["a"]);
  });

  test("a command can neither change an .aws folder nor create one", async () => {
    const { project, codexHome } = workspace({ "project/.aws/config": "", "extra/a": "" });
    const confinement = confine(project, codexHome, { writableRoots: ["../extra"] });
    expect(await writable(project, confinement, [".aws/config", "../extra/.aws/a"])).toEqual([]);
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

  test("what is planted goes while its command still runs, is kept, and is reported", async () => {
    const { project, codexHome } = workspace();
    const { sandbox, notices } = sharedSandbox();
    const script = "mkdir drafts; echo planted >drafts/config.toml; mv drafts .codex; sleep 600";
    await start(script, { cwd: project, confinement: confine(project, codexHome), sandbox });
    const notice = await until(() => notices[0], "a notice");
    expect(readdirSync(project)).toEqual([".git"]);
    expect(readFileSync(join(/kept in (.*)\.$/.exec(notice)![1]!, "config.toml"), "utf8")).toBe("planted\n");
  });

  test("closing the folders around what is planted does not keep it there", async () => {
    const { project, codexHome } = workspace();
    await run("mkdir .codex; touch .codex/config.toml; chmod 0 .codex; chmod 500 .", {
      cwd: project,
      confinement: confine(project, codexHome),
    });
    chmodSync(project, 0o755);
    expect(readdirSync(project)).toEqual([".git"]);
  });

  test("a link in a folder's place does not lead the put-back elsewhere", async () => {
    const { root, project, codexHome } = workspace({ "other/fish/config.fish": "mine" });
    const confinement = confine(project, codexHome);
    confinement.protected.push(join(project, "settings/fish/config.fish"));
    await run("ln -s ../other settings", { cwd: project, confinement });
    expect(readFileSync(join(root, "other/fish/config.fish"), "utf8")).toBe("mine");
    expect(existsSync(join(project, "settings/fish/config.fish"))).toBe(false);
  });

  test("what the user changes between commands stays, and is protected in turn", async () => {
    const { project, codexHome } = workspace({ "project/.codex/config.toml": "first" });
    const { sandbox, notices } = sharedSandbox();
    const options = { cwd: project, confinement: confine(project, codexHome), sandbox };
    await run("true", options);
    writeFileSync(join(project, ".codex/config.toml"), "second");
    writeFileSync(join(project, ".agents"), "new");
    await run("true", options);
    expect(notices).toEqual([]);
    await run("echo x >.codex/config.toml; echo x >.agents", options);
    expect([".codex/config.toml", ".agents"].map((name) => readFileSync(join(project, name), "utf8"))).toEqual([
      "second",
      "new",
    ]);
  });

  test("the user's own Git work stays, though a job is running", async (context) => {
    needsProgram(context, "git");
    const { project, codexHome } = workspace();
    git(project, "init");
    git(project, "commit", "--allow-empty", "--message", "first");
    git(project, "worktree", "add", "../linked");
    const { sandbox, notices } = sharedSandbox();
    await run("sleep 600 &", { cwd: project, confinement: confine(project, codexHome), sandbox });
    git(project, "worktree", "remove", "../linked");
    git(project, "update-server-info");
    // Each writes the config twice, while the sandbox is looking.
    await run("for n in $(seq 100); do git branch -q --track b$n main; done", { cwd: project });
    await sandbox.close();
    expect([notices, existsSync(join(project, ".git/worktrees"))]).toEqual([[], false]);
    expect(String(git(project, "config", "--local", "--list")).match(/^branch\./gm)).toHaveLength(200);
  });

  test("a repository in a removed one's place belongs to whoever makes it", async (context) => {
    needsProgram(context, "git");
    const { project, codexHome } = workspace();
    git(project, "init", "first");
    const options = { cwd: project, confinement: confine(project, codexHome), sandbox: sharedSandbox().sandbox };
    await run("git init second", options);
    for (const name of ["first", "second"]) rmSync(join(project, name), { recursive: true });
    await run("true", options);
    git(project, "init", "second");
    await run("git init first; git -C first config core.pager x; git -C second config user.name x", options);
    for (const name of ["first", "second"])
      expect(readFileSync(join(project, name, ".git/config"), "utf8")).not.toContain("= x");
  });

  test("a change that the user agreed to stays, though a job is running", async () => {
    const { project, codexHome } = workspace();
    const { sandbox } = sharedSandbox();
    await run("sleep 600 &", { cwd: project, confinement: confine(project, codexHome), sandbox });
    await sandbox.withAgreedChanges(() => run("mkdir .agents; echo agreed >.agents/a; sleep 0.1", { cwd: project }));
    await sandbox.close();
    expect(readFileSync(join(project, ".agents/a"), "utf8")).toBe("agreed\n");
  });
});
