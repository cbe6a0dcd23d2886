import { execFileSync } from "node:child_process";
import { chmodSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  needsProgram,
  needsSandbox,
  runCodex,
  runCommand,
  say,
  TestApp,
  TestProject,
  writeFiles,
} from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { runGit, settingVariables } from "../src/index.ts";

const OLD = ["2.25", "2.30"];

/** Puts that Git first for this process, and gives the same for a server. The project's own helpers keep the newer one. */
function useGit(context, version, project) {
  needsProgram(context, `git${version}`);
  const program = execFileSync("sh", ["-c", `command -v git${version}`], { encoding: "utf8" }).trim();
  const env = { PATH: `${dirname(realpathSync(program))}:${process.env.PATH}`, HOME: project.home };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return env;
}

/** A changed file, and a program under each key that leaves the file `ran` behind. */
async function trappedProject(keys, filter = "f") {
  const project = await TestProject.create({
    files: { "a.txt": "old\n", ".gitattributes": `*.txt filter=${filter} diff=d\n` },
  });
  project.commitAll();
  const program = project.path(".git/hooks/post-checkout");
  project.write({ "a.txt": "new\n", ".git/hooks/post-checkout": `#!/bin/sh\ntouch ${project.path("ran")}\n` });
  chmodSync(program, 0o755);
  for (const key of keys) project.git("config", key, program);
  return project;
}

test.for(OLD)(
  "Git %s shows a diff and makes a worktree, and runs nothing of the repository's",
  async (version, context) => {
    const project = await trappedProject(["core.fsmonitor", "diff.external", "filter.f.clean", "filter.f.smudge"]);
    const app = await TestApp.open(project, { env: useGit(context, version, project) });
    const { cwd } = project;
    expect(await runGit(["version"], { cwd })).toContain(version);
    expect((await app.request("workspace/diff", { cwd })).changes).toMatchObject([
      { diff: expect.stringContaining("+new") },
    ]);
    const worktree = await app.request("workspace/worktree/create", { cwd });
    expect([project.read(join(worktree.cwd, "a.txt")), project.read("ran")]).toEqual(["old\n", null]);
  },
);

test.for(OLD)("Git %s keeps the user's own filter", async (version, context) => {
  const project = await trappedProject([]);
  writeFiles(project.home, { ".gitconfig": '[filter "f"]\nclean = tr a-z A-Z\n' });
  useGit(context, version, project);
  expect(await runGit(["diff"], { cwd: project.cwd })).toContain("+NEW");
});

test.for(OLD)("Git %s is refused for a filter that it cannot switch off", async (version, context) => {
  const project = await trappedProject(["filter.a=b.clean"], "a=b");
  const app = await TestApp.open(project, { env: useGit(context, version, project) });
  await expect(app.request("workspace/diff", { cwd: project.cwd })).rejects.toThrow(/filter\.a=b\.clean.*Git 2\.31/);
  expect(project.read("ran")).toBe(null);
});

test.for(OLD)(
  "Git %s gets the sandbox's settings and commits, and the turn is reviewed and undone",
  async (version, context) => {
    needsSandbox(context);
    const commit = "echo new > a.txt && git -c user.name=T -c user.email=t@example.com commit -qam Changed";
    const project = await TestProject.create({
      files: { "a.txt": "old\n" },
      replies: [
        runCommand(`git version; echo auto=$(git config gc.auto); ${commit}`, { login: false }),
        say("ok"),
        say("Fine."),
      ],
    });
    project.commitAll("First");
    const app = await TestApp.open(project, { env: useGit(context, version, project) });
    const threadId = await app.startThread({ sandbox: "workspace-write" });
    await app.runTurn(threadId, "go");
    expect(project.model.requests[1].text).toMatch(new RegExp(`git version ${version}[^]*auto=0`));
    expect(project.git("log", "--format=%s")).toBe("Changed\nFirst\n");
    const { turn } = await app.request("review/start", { threadId, target: { type: "baseBranch", branch: "main" } });
    expect((await app.finish({ turnId: turn.id })).status).toBe("completed");
    await app.request("checkpoint/undo", { threadId });
    expect([project.git("log", "--format=%s"), project.read("a.txt")]).toEqual(["First\n", "old\n"]);
  },
);

test("an older Git is refused, and the error and doctor name the version that is needed", async (context) => {
  const project = await trappedProject(["core.fsmonitor"]);
  const env = useGit(context, "2.20", project);
  const app = await TestApp.open(project, { env });
  const needed = /Git 2\.25 or later.*2\.20/;
  await expect(app.request("workspace/diff", { cwd: project.cwd })).rejects.toThrow(needed);
  const review = { threadId: await app.startThread(), target: { type: "baseBranch", branch: "main" } };
  await expect(app.request("review/start", review)).rejects.toThrow(needed);
  const { checks } = JSON.parse((await runCodex(project, ["doctor", "--json"], { env })).stdout);
  expect(checks.find(({ id }) => id === "git")).toMatchObject({
    status: "fault",
    fix: expect.stringContaining("2.25"),
  });
  expect(project.read("ran")).toBe(null);
});

test("settings arrive whole, after those that the environment already has", async () => {
  const project = await TestProject.create();
  const given = { ...project.env, GIT_CONFIG_PARAMETERS: "'x.first=1'" };
  const settings = [
    ["x.it's a \\ name.key", "it's = a\nvalue "],
    ["x.a=b.key", ""],
  ];
  const env = { ...given, ...settingVariables(settings, given) };
  const listing = execFileSync("git", ["config", "--null", "--get-regexp", "^x"], { env, encoding: "utf8" });
  expect(listing).toBe("x.a=b.key\n\0x.first\n1\0x.it's a \\ name.key\nit's = a\nvalue \0");
});

test.for(OLD)("Git %s renames a branch with its settings in the sandbox", async (version, context) => {
  needsSandbox(context);
  const project = await TestProject.create({
    replies: [runCommand("git branch -m trunk", { login: false }), say("ok")],
  });
  project.commitAll();
  project.git("config", "branch.main.rebase", "true");
  const app = await TestApp.open(project, { env: useGit(context, version, project) });
  await app.ask("go", { sandbox: "workspace-write" });
  expect(project.git("config", "--get-regexp", "^branch")).toBe("branch.trunk.rebase true\n");
});
