import { chmodSync, readdirSync } from "node:fs";
import { runCommand, sandboxBackends, say, TestApp, TestProject, until, useBackend } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const FILES = {
  ".codexignore": "*.pem\nprivate/\n",
  "src/a": "one\n",
  "keys/the key [1].pem": "BIRD\n",
  "keys/private/list é": "BIRD\n",
  "../home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n[alias]\nsave = commit -qa\n",
  "../home/.config/git/ignore": "*.log",
};

async function projectWith(commands) {
  const replies = [...commands.map((each) => (typeof each === "string" ? runCommand(each) : each)), say("Done.")];
  const project = await TestProject.create({ files: FILES, replies });
  project.commitAll("first");
  return project;
}

async function work(project, options = {}) {
  const app = await TestApp.open(project);
  await app.ask("go", { sandbox: "workspace-write", ...options });
  return app.model.requests
    .at(-1)!
    .toolResults.map((text) => text.replace(/^[^]*?exited with code (\d+)[^]*?\nOutput:/, "$1"));
}

function addHook(project, name, script) {
  project.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(project.path(`.git/hooks/${name}`), 0o755);
}

/** The marks in the real index, and the copies beside it. */
const leftovers = (project, tree = ".", gitFolder = ".git") => [
  ...project
    .git("-C", tree, "ls-files", "-v")
    .split("\n")
    .filter((line) => /^[^H]/.test(line)),
  ...readdirSync(project.path(gitFolder)).filter((name) => name.startsWith("index.")),
];

describe.each(sandboxBackends())("hidden files under %s", (backend) => {
  useBackend(backend);

  test("Git takes committed ones for unchanged, and ignores the others", async () => {
    const project = await projectWith([
      "git status --short && git diff HEAD && git stash",
      "echo two >src/a && git stash -qu && git stash pop -q && git commit -qam second",
      "cd src && echo b >b && echo c >c.log && git add -A && git commit -qm third && echo three >a && git save -m fourth",
      "echo lost >src/a && git restore . && git reset -q --hard && git rebase -q --force-rebase HEAD~2 && git status -s",
    ]);
    project.write({ "keys/private/list é": "the user's BIRD\n", "keys/new.pem": "BIRD\n" });
    expect(await work(project)).toEqual(["0\nNo local changes to save\n", "0\n", "0\n", "0\n"]);
    expect(project.git("log", "--format=", "--name-status", "HEAD~3..")).toBe("M\tsrc/a\nA\tsrc/b\nM\tsrc/a\n");
    expect(project.git("status", "--short", "-z")).toBe(" M keys/private/list é\0?? keys/new.pem\0");
    expect(leftovers(project)).toEqual([]);
  });

  test("a Git that passes the wrapper by records no deletion of a hidden folder's files", async () => {
    const real = '"$(git --exec-path)/git"';
    const project = await projectWith([
      `echo two >src/a; ${real} commit -qam second; ${real} add -A; ${real} commit -qm third`,
      "grep -rs BIRD keys; git commit -qam fourth >/dev/null; git status --short",
    ]);
    project.write({ ".codexignore": "/keys/\n" });
    project.git("rm", "--quiet", "keys/the key [1].pem");
    project.commitAll("only a folder");
    const base = project.git("rev-parse", "HEAD").trim();
    expect((await work(project))[1]).toBe("0\n");
    expect(project.git("diff", "--name-status", base, "HEAD")).toBe("M\tsrc/a\n");
  });

  test("a read-only sandbox sees them as unchanged too", async () => {
    const project = await projectWith(["git status --short && cd keys && git diff --name-only HEAD"]);
    project.write({ "src/a": "two\n", "keys/private/list é": "the user's BIRD\n" });
    expect(await work(project, { sandbox: "read-only" })).toEqual(["0\n M src/a\nsrc/a\n"]);
  });

  test("the user's own marks stay, and so does what another program stages meanwhile", async () => {
    const project = await projectWith(["echo two >src/a && echo b >src/b && git commit -qam second"]);
    project.git("update-index", "--skip-worktree", "keys/the key [1].pem");
    addHook(project, "post-commit", "unset GIT_INDEX_FILE; git add src/b");
    expect(await work(project)).toEqual(["0\n"]);
    expect(project.git("status", "--short")).toBe("A  src/b\n");
    expect(leftovers(project)).toEqual(["S keys/the key [1].pem"]);
  });

  test.for([
    ["a repository", ".", ".git"],
    ["a linked worktree", "../linked", ".git/worktrees/linked"],
  ])("a Git that is killed after its commit leaves the right index in %s", async ([, tree, gitFolder]) => {
    const project = await projectWith([`echo two >src/a && sh -c 'WRAPPER=$$ exec git commit -qam second'`]);
    if (tree !== ".") project.git("worktree", "add", "--quiet", tree);
    addHook(project, "post-commit", "kill -KILL $WRAPPER $PPID");
    expect((await work(project, { cwd: project.path(tree) }))[0]).toMatch(/^137\n/);
    await until(() => !readdirSync(project.path(gitFolder)).some((name) => name.startsWith("index.")), "the clean-up");
    expect(leftovers(project, tree, gitFolder)).toEqual([]);
    expect(project.git("-C", tree, "show", "--format=%s", "--name-status")).toBe("second\n\nM\tsrc/a\n");
    expect(project.git("-C", tree, "status", "--short")).toBe("");
    project.git("fsck", "--strict");
  });

  async function withOtherBranch(commands) {
    const project = await projectWith(commands);
    project.git("switch", "--quiet", "--create", "side");
    project.write({ "keys/private/list é": "their BIRD\n" });
    project.commitAll("theirs");
    project.git("switch", "--quiet", "-");
    project.write({ "keys/private/list é": "our BIRD\n" });
    project.commitAll("ours");
    return project;
  }

  test("Git says why it cannot change one, and a later commit does not delete it", async () => {
    const project = await withOtherBranch(["git switch side", "echo two >src/a && git commit -qam later"]);
    expect(await work(project)).toEqual([expect.stringMatching(/he sandbox hides/), "0\n"]);
    expect(project.git("show", "--format=", "--name-status")).toBe("M\tsrc/a\n");
    expect(project.read("keys/private/list é")).toBe("our BIRD\n");
  });

  test("a conflict in one is not committed as its deletion", async () => {
    const project = await withOtherBranch(["git commit -qam merged"]);
    expect(() => project.git("merge", "side")).toThrow();
    expect((await work(project))[0]).toMatch(/^128\nfatal: the sandbox hides .*list.*, which has a conflict/);
    expect(project.git("log", "-1", "--format=%s")).toBe("ours\n");
  });

  test.for([
    [".codexignore", "*.pem\nprivate/\n"],
    [".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(*.pem)", "Read(private/**)"] } })],
  ])("a match of %s that appears between two commands is hidden from the second", async ([name, rules]) => {
    const project = await TestProject.create({
      files: { [name]: rules, "deep/er/open": "open\n" },
      replies: [
        runCommand("cat deep/er/open"),
        () => {
          project.write({ "deep/er/new.pem": "BIRD\n", "private/list": "BIRD\n" });
          return runCommand("cat deep/er/* private/list");
        },
        say("Done."),
      ],
    });
    const [, second] = await work(project);
    expect(second).toMatch(/new\.pem: (Permission denied|Operation not permitted)\nopen\n/);
    expect(second).not.toContain("BIRD");
  });
});
