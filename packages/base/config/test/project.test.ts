import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Files, tempFolder, TestProject, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";
import { findProject, ignoreFiles } from "../src/index.ts";

const NO_REPOSITORIES: [string, Files][] = [
  ["a folder with nothing of Git's", { ".git/hooks/a": "" }],
  ["an empty file", { ".git": "" }],
  ["a file that leads nowhere", { ".git": "gitdir: ../gone/.git/worktrees/a\n" }],
  ["a file that names a plain folder", { ".git": "gitdir: sub\n" }],
];

test.each(NO_REPOSITORIES)("%s does not make a project", (_, files) => {
  const top = tempFolder({ ...files, "sub/a": "" });
  expect(findProject(join(top, "sub"))).toMatchObject({ root: join(top, "sub"), isRepository: false });
  expect(findProject(top)).toMatchObject({ root: top, isRepository: false });
});

test("an empty .git folder does not cut a subfolder off from its repository", async () => {
  const project = await TestProject.create();
  mkdirSync(project.path("sub/.git"), { recursive: true });
  expect(findProject(project.path("sub")).folders).toEqual([project.cwd, project.path("sub")]);
});

test("a worktree and a repository that is stored elsewhere are projects, also without their HEAD", async () => {
  const project = await TestProject.create();
  project.commitAll();
  project.git("worktree", "add", "--quiet", "linked");
  project.git("init", "--quiet", "--separate-git-dir", project.path("../store"), "apart");
  for (const head of [".git/HEAD", ".git/worktrees/linked/HEAD", "../store/HEAD"]) rmSync(project.path(head));
  const [linked, apart] = [project.path("linked"), project.path("apart")];
  expect(findProject(project.cwd).isRepository).toBe(true);
  expect(findProject(linked)).toMatchObject({ root: linked, trustRoot: project.cwd });
  expect(findProject(apart)).toMatchObject({ root: apart, trustRoot: apart });
});

test("a .git file with CRLF counts", () => {
  const top = tempFolder({ ".git": "gitdir: store\r\n", "store/HEAD": "ref: refs/heads/main\n" });
  expect(findProject(top).isRepository).toBe(true);
});

test("a worktree that has lost its repository still hides what its .codexignore names", () => {
  const top = tempFolder({ ".codexignore": "key", "sub/key": "" });
  const files = () => ignoreFiles(tempFolder(), join(top, "sub")).flatMap(({ source }) => source ?? []);
  expect(files()).toEqual([]);
  writeFiles(top, { ".git": "gitdir: /gone\n" });
  expect(files()).toEqual([join(top, ".codexignore")]);
});
