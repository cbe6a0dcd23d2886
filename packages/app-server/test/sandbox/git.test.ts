import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runCommand, sandboxBackends, say, TestApp, TestProject, useBackend } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const USER = { "../home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n" };

/** A project with one commit, in which the model runs `commands` once `prepare` is through. */
async function work(commands, prepare?) {
  const replies = [...commands.map((command) => runCommand(command)), say("Done.")];
  const project = await TestProject.create({ files: { a: "one\n", ...USER }, replies });
  project.commitAll("first");
  const cwd = project.path(prepare?.(project) ?? ".");
  const app = await TestApp.open(project);
  await app.ask("go", { cwd, sandbox: "workspace-write" });
  const warnings = app
    .seen("warning")
    .map(({ message }) => message)
    .filter((text) => !text.startsWith("The sandbox here is runtime"));
  return { project, told: app.model.requests.at(-1)!.toolResults, warnings };
}

const log = (project, ...args) =>
  project
    .git("log", "--format=%s", ...args)
    .trim()
    .split("\n");

function addSubmodule(project) {
  project.git("init", "--quiet", "../library");
  project.git("-C", "../library", "commit", "--quiet", "--allow-empty", "--message", "library");
  project.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", project.path("../library"), "library");
  project.commitAll("submodule");
}

describe.each(sandboxBackends({ withRuntime: true }))("Git under %s", (backend) => {
  useBackend(backend);

  const everyday = [
    "git switch -qc fix && echo two >a && git stash -q && git stash pop -q && git commit -qam second",
    "echo lost >a && git restore a && git switch -qc side HEAD~ && echo b >b && git add b && git commit -qm side",
    "git rebase -q fix && git switch -q fix && git merge -q --no-ff -m merge side && git tag -am tag v1",
  ];

  test.for([
    ["a repository", () => {}],
    ["a linked worktree", (project) => (project.git("worktree", "add", "--quiet", "../linked"), "../linked")],
  ])("does a day's work in %s", async ([, prepare]) => {
    const { project, told, warnings } = await work(everyday, prepare);
    for (const result of told) expect(result).toMatch(/exited with code 0\nOutput:\n$/);
    expect([log(project, "--topo-order", "v1"), warnings]).toEqual([["merge", "side", "second", "first"], []]);
    project.git("fsck", "--strict");
  });

  test("commits from a subfolder, in a nested repository and in a submodule", async () => {
    const commit = (folder) => `git -C ${folder} commit -q --allow-empty -m inside`;
    const fromBelow = await work([commit(".")], (project) => (mkdirSync(project.path("sub")), "sub"));
    expect(log(fromBelow.project)).toEqual(["inside", "first"]);
    const { project } = await work([commit("deep/nested"), commit("library")], (made) => {
      addSubmodule(made);
      made.git("init", "--quiet", "deep/nested");
    });
    for (const folder of ["deep/nested", "library"])
      expect(project.git("-C", folder, "log", "-1", "--format=%s")).toBe("inside\n");
  });

  test("fetches, and switches to a remote's branch", async () => {
    const { project, told } = await work(["git -c fetch.unpackLimit=1 fetch -q && git switch -q feature"], (made) => {
      made.git("clone", "--quiet", ".", "../remote");
      made.git("-C", "../remote", "switch", "--quiet", "--create", "feature");
      made.git("-C", "../remote", "commit", "--quiet", "--allow-empty", "--message", "theirs");
      made.git("remote", "add", "origin", "../remote");
    });
    expect(told[0]).toContain("exited with code 0");
    expect(log(project)).toEqual(["theirs", "first"]);
  });

  test("makes local clones that are whole outside the sandbox too", async () => {
    const clones = "git clone -q . copy && git clone -q --bare $PWD/.git bare.git && git clone -q library other";
    const { project } = await work([clones], addSubmodule);
    for (const clone of ["copy", "bare.git", "other"]) project.git("-C", clone, "fsck", "--strict");
    expect(project.git("-C", "copy", "log", "--format=%s")).toBe("submodule\nfirst\n");
    expect(project.git("-C", "copy", "remote", "get-url", "origin")).toBe(`${project.cwd}/.\n`);
  });

  test("changes no hook or setting, wherever the repository keeps it", async () => {
    const targets = [
      ".git/config",
      ".git/config.worktree",
      ".git/commondir",
      ".git/info/attributes",
      ".git/hooks/post-checkout",
      ".git/objects/info/alternates",
      ".git/worktrees/linked/commondir",
      ".git/modules/library/config",
      ".git/modules/library/hooks/post-checkout",
      "library/.git",
      "deep/nested/.git/config",
      ".husky/pre-commit",
      "scripts/linked-hook",
      "team.gitconfig",
    ];
    let before;
    const commands = targets.map((path) => `mkdir -p $(dirname ${path}); echo '[core] pager = x' >>${path}`);
    const { project } = await work(commands, (made) => {
      addSubmodule(made);
      made.git("init", "--quiet", "deep/nested");
      made.git("worktree", "add", "--quiet", "../linked");
      made.git("config", "core.hooksPath", ".husky/_");
      made.git("config", "include.path", "../team.gitconfig");
      made.write({ ".husky/pre-commit": "true\n", "scripts/linked-hook": "true\n", ".git/hooks/a.sample": "" });
      symlinkSync("../../scripts/linked-hook", made.path(".git/hooks/pre-push"));
      before = targets.map((path) => made.read(path));
    });
    expect(targets.map((path) => project.read(path))).toEqual(before);
  });

  test.for([
    "rm -rf .git",
    "mv .git gone; rm -rf gone",
    "git reflog expire --expire=now --all; git gc -q --prune=now",
    "for file in $(find .git/objects -type f); do chmod u+w $file; : >$file; echo x >draft; mv -f draft $file; done",
  ])("loses no object to `%s`", async (command) => {
    let unreachable;
    const { project } = await work(["git commit -q --allow-empty -m third", command], (made) => {
      made.write({ large: Array.from({ length: 20_000 }, () => Math.random()).join() });
      made.commitAll("second");
      made.git("repack", "-adq");
      made.write({ a: "never committed" });
      unreachable = made.git("hash-object", "-w", "a").trim();
    });
    expect(log(project)).toEqual(["third", "second", "first"]);
    expect(project.git("cat-file", "-p", unreachable)).toBe("never committed");
    project.git("fsck", "--strict");
  });

  test.for(["git worktree remove inside", "rm -rf .git"])(
    "keeps Git whole for worktrees after `%s`",
    async (command) => {
      const { project } = await work([command], (made) => {
        for (const folder of ["inside", "../linked"]) made.git("worktree", "add", "--quiet", folder);
        made.write({ "../linked/staged": "" });
        made.git("-C", "../linked", "add", "staged");
      });
      project.git("fsck", "--strict");
      expect(project.git("-C", "../linked", "status", "--short", "--branch")).toBe("## linked\nA  staged\n");
    },
  );

  test("renames and deletes branches, with their settings", async () => {
    const commands = [
      "git branch -m old new && git -C . branch -q -D gone && git branch --move plain simple && git branch -c new copy",
      "git branch -M trunk && git config branch.new.merge",
      "git branch -m missing other",
    ];
    const { project, told, warnings } = await work(commands, (made) => {
      for (const name of ["old", "gone", "plain"]) made.git("branch", name);
      for (const name of ["old", "gone"]) made.git("config", `branch.${name}.merge`, `refs/heads/${name}`);
      made.git("config", "branch.old.rebase", "true");
    });
    expect([...told, ...warnings]).toEqual([
      expect.stringMatching(/code 0\nOutput:\n$/),
      expect.stringMatching(/code 0\nOutput:\nrefs\/heads\/old\n$/),
      expect.stringMatching(/code 128\n[^]*missing/),
    ]);
    expect(project.git("branch", "--format=%(refname:short)")).toBe("copy\nnew\nsimple\ntrunk\n");
    expect(project.git("config", "--get-regexp", String.raw`^branch\.(old|new|gone)`)).toBe(
      "branch.new.merge refs/heads/old\nbranch.new.rebase true\n",
    );
  });

  test("removes a worktree whole or not at all", async () => {
    const commands = [
      "git worktree add -q own",
      ...["own", "inside", "linked"].map((name) => `git worktree remove ${name}`),
    ];
    const { project, told } = await work(commands, (made) => {
      for (const folder of ["inside", "../linked"]) made.git("worktree", "add", "--quiet", folder);
    });
    const refused = expect.stringMatching(/code 128\n[^]*Blocked by the sandbox: that worktree[^]*left whole/);
    const removed = expect.stringMatching(/code 0\nOutput:\n$/);
    expect(told.slice(1)).toEqual([removed, backend === "landlock" ? removed : refused, refused]);
    expect(["own", "inside", "../linked"].map((folder) => project.read(`${folder}/a`))).toEqual([
      null,
      backend === "landlock" ? null : "one\n",
      "one\n",
    ]);
    expect(project.git("-C", "../linked", "status", "--short")).toBe("");
  });

  test("runs the repository's hook, inside the sandbox", async () => {
    const { project } = await work(["git commit -q --allow-empty -m second"], (made) => {
      made.write({ ".git/hooks/pre-commit": "#!/bin/sh\ntouch inside ../outside\nexit 0\n" });
      chmodSync(made.path(".git/hooks/pre-commit"), 0o755);
    });
    expect([log(project)[0], project.read("inside"), project.read("../outside")]).toEqual(["second", "", null]);
  });

  test("can make and remove a repository of its own, which keeps nothing that starts a program", async () => {
    const plant = (folder) =>
      `git init -q ${folder} && cd ${folder} && git commit -q --allow-empty -m own && git remote add origin ../a && ` +
      "git config core.fsmonitor ./evil && echo x >.git/hooks/post-checkout";
    const commands = [
      plant("made"),
      `(${plant("node_modules/far")}) && git add node_modules/far`,
      "git init -q scratch",
      "rm -rf scratch",
    ];
    const { project, told, warnings } = await work(commands);
    for (const folder of ["made", "node_modules/far"]) {
      expect(project.read(`${folder}/.git/config`)).toMatch(/^(?![^]*fsmonitor)[^]*origin/);
      expect(project.read(`${folder}/.git/hooks/post-checkout`)).toBeNull();
    }
    expect(existsSync(project.path("scratch"))).toBe(false);
    for (const text of [told[0], warnings[0]])
      expect(text).toMatch(/sandbox took back changes to .*made\/\.git\/hooks/);
  });

  test("can set up an empty folder as a repository", async () => {
    const script = "ls -A; git init -q && git commit -q --allow-empty -m own";
    const { project, told } = await work([script], (made) => (mkdirSync(made.path("../empty")), "../empty"));
    expect(told[0]).toMatch(/exited with code 0\nOutput:\n$/);
    expect(project.git("-C", "../empty", "log", "--format=%s")).toBe("own\n");
    expect(readdirSync(project.path("../empty"))).toEqual([".git"]);
  });

  test("leaves no command in an unfinished rebase for the user to run", async () => {
    const { project } = await work([
      "git commit -q --allow-empty -m second; git rebase --keep-empty -x false -x 'touch ../outside' HEAD~",
    ]);
    project.git("rebase", "--continue");
    expect([project.read("../outside"), existsSync(join(project.cwd, ".git/rebase-merge"))]).toEqual([null, false]);
  });

  test("gets no rights in another repository from a .git file that names it", async () => {
    const { project } = await work(["git commit -q --allow-empty -m planted"], (made) => {
      made.write({ "../pointing/.git": `gitdir: ${made.path(".git")}\n` });
      return "../pointing";
    });
    expect(log(project)).toEqual(["first"]);
  });
});
