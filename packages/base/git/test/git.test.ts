import { chmodSync } from "node:fs";
import { TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { readGitInfo, runGit } from "../src/index.ts";

test("the commit, branch and origin are read from packed refs and worktrees, without credentials", async () => {
  const project = await TestProject.create();
  project.commitAll();
  project.git("remote", "add", "origin", "https://name:secret@example.com/a.git");
  project.git("worktree", "add", "-b", "side", "../side");
  project.git("pack-refs", "--all");
  const sha = project.git("rev-parse", "HEAD").trim();
  expect(readGitInfo(project.cwd)).toEqual({ sha, branch: "main", originUrl: "https://example.com/a.git" });
  expect(readGitInfo(project.path("../side"))).toMatchObject({ sha, branch: "side" });
});

test("no program that the repository names is run", async () => {
  const project = await TestProject.create({
    files: { "a.txt": "old\n", ".gitattributes": "*.txt filter=a=b diff=d\n" },
  });
  project.commitAll();
  project.write({ "a.txt": "new\n", ".git/hooks/post-checkout": `#!/bin/sh\ntouch ${project.path("ran")}\ncat\n` });
  const program = project.path(".git/hooks/post-checkout");
  chmodSync(program, 0o755);
  for (const key of ["core.fsmonitor", "diff.external", "diff.d.textconv", "filter.a=b.clean", "filter.a=b.smudge"])
    project.git("config", key, program);

  const { cwd } = project;
  expect(await runGit(["diff"], { cwd })).toContain("+new");
  await runGit(["status"], { cwd });
  await runGit(["checkout", "--", "a.txt"], { cwd });
  expect([project.read("a.txt"), project.read("ran")]).toEqual(["old\n", null]);
  await expect(runGit(["show", "gone"], { cwd })).rejects.toThrow(/git show failed: .*gone/);
});
