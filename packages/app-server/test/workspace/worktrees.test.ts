import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  needsProgram,
  needsSandbox,
  runCodex,
  runCommand,
  callTool,
  say,
  stall,
  startApp,
  writeFiles,
} from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n";

async function repository(options = {}, files = {}) {
  const app = await startApp({
    ...options,
    files: { "a.txt": LINES, "b.txt": "b\n", ".gitignore": "node_modules/\n.venv/\n*.local\n", ...files },
  });
  const { project } = app;
  const { cwd } = project;
  project.commitAll();
  const create = async (params = {}) => {
    const created = await app.request("workspace/worktree/create", { cwd, name: "fix", ...params });
    const git = (...args) => project.git("-C", created.cwd, ...args);
    const write = (written) => writeFiles(created.cwd, written);
    const commit = (written) => [write(written), git("add", "--all"), git("commit", "-m", "Work")];
    return { ...created, git, write, commit, read: (name) => project.read(join(created.cwd, name)) };
  };
  return {
    app,
    project,
    create,
    list: async () => (await app.request("workspace/worktree/list", { cwd })).data,
    merge: (name = "fix") => app.request("workspace/worktree/merge", { cwd, name }),
    remove: (params = {}) => app.request("workspace/worktree/remove", { cwd, name: "fix", ...params }),
    status: () => project.git("status", "--porcelain"),
  };
}

test.for(["git", "git2.25"])(
  "with %s, a worktree takes changes along, is merged beside other work, and is removed",
  { timeout: 120_000 },
  async (name, context) => {
    needsProgram(context, name);
    const { project, create, list, merge, remove, status } = await repository({}, { "old.txt": "old\n" });
    const program = execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
    vi.stubEnv("PATH", `${dirname(realpathSync(program))}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    project.write({ "b.txt": "begun\n", "new dir/n.txt": "n\n" });
    rmSync(project.path("old.txt"));
    const before = status();
    const worktree = await create({ withChanges: true });
    expect([worktree.branch, worktree.git("status", "--porcelain"), status()]).toEqual(["codex/fix", before, before]);

    worktree.write({ "a.txt": LINES.replace("1", "one") });
    worktree.git("commit", "-m", "One", "a.txt");
    worktree.write({ "b.txt": "finished\n" });
    project.write({ "a.txt": LINES.replace("8", "eight"), "staged.txt": "s\n" });
    project.git("commit", "-m", "Eight", "a.txt");
    project.git("add", "staged.txt");
    await expect(remove()).rejects.toThrow(/1 unmerged commit and unmerged files \(b\.txt/);

    expect(await merge()).toMatchObject({ into: "main", commits: 1, files: ["a.txt", "b.txt"] });
    expect([project.read("a.txt"), project.read("b.txt")]).toEqual([
      LINES.replace("1", "one").replace("8", "eight"),
      "finished\n",
    ]);
    expect(status()).toBe(' M b.txt\n D old.txt\nA  staged.txt\n?? "new dir/"\n');
    expect(project.git("log", "-1", "--format=%s")).toBe("Merge branch 'codex/fix'\n");
    project.git("fsck", "--strict");

    worktree.write({ "b.txt": "finished twice\n" });
    expect(await list()).toMatchObject([{ unmergedCommits: 0, unmergedFiles: expect.arrayContaining(["b.txt"]) }]);
    await merge();
    expect(project.read("b.txt")).toBe("finished twice\n");
    expect(await remove()).toEqual({ keptBranch: null });
    expect([existsSync(dirname(worktree.cwd)), project.git("branch"), await list()]).toEqual([false, "* main\n", []]);
  },
);

test.for([
  { kind: "two commits", name: "a.txt", isCommitted: true },
  { kind: "an uncommitted change", name: "a.txt", isCommitted: false },
  { kind: "an untracked file", name: "new.txt", isCommitted: false },
  { kind: "an ignored file", name: "x.local", isCommitted: false },
])("a conflict with $kind leaves the main checkout as it was", async ({ name, isCommitted }) => {
  const { project, create, merge, status } = await repository();
  const worktree = await create();
  worktree.write({ [name]: "theirs\n", "b.txt": "harmless\n" });
  worktree.git("add", "--force", name, "b.txt");
  worktree.git("commit", "-m", "Theirs");
  project.write({ [name]: "mine\n" });
  if (isCommitted) project.commitAll();
  const state = () => [status(), project.git("rev-parse", "HEAD"), project.read(name), project.read("b.txt")];
  const before = state();
  await expect(merge()).rejects.toThrow(`conflicts in ${name}. Nothing was merged, and the main checkout is as it was`);
  expect(state()).toEqual(before);
});

test("changes that were taken along, and then dropped in the main checkout, come back with the merge", async () => {
  const { project, create, merge, remove } = await repository();
  project.write({ "b.txt": "begun\n" });
  await create({ withChanges: true });
  project.git("checkout", "b.txt");
  await expect(remove()).rejects.toThrow(/b\.txt/);
  await merge();
  expect(project.read("b.txt")).toBe("begun\n");
});

test("what is left behind is named, and a hidden file always is", async () => {
  const { project, create } = await repository({}, { ".codexignore": "private.txt\n" });
  project.write({ "b.txt": "begun\n", "private.txt": "PLOVER" });
  expect(await create()).toMatchObject({ copied: [], leftBehind: ["b.txt", "private.txt"] });
  const second = await create({ name: null, title: "Fix", withChanges: true });
  expect(second).toMatchObject({ name: expect.stringMatching(/^fix-\w{4}$/), leftBehind: ["private.txt"] });
  expect(second.read("private.txt")).toBeNull();
  await expect(create()).rejects.toThrow(/exists already/);
  await expect(create({ name: "../up" })).rejects.toThrow(/cannot name a worktree/);
});

test("a forced removal keeps the commits, and an ignored file of the worktree's own needs the force", async () => {
  const { project, create, remove } = await repository();
  const worktree = await create();
  worktree.write({ "notes.local": "mine" });
  await expect(remove()).rejects.toThrow(/notes\.local/);
  worktree.commit({ "b.txt": "kept\n" });
  expect(await remove({ force: true })).toEqual({ keptBranch: "codex/fix" });
  expect(project.git("show", "codex/fix:b.txt")).toBe("kept\n");
});

test("an ignored folder of the worktree's own needs the force, unless it holds what tools make", async () => {
  const { create, list, remove } = await repository({}, { ".gitignore": "data/\nout/\ntarget/\n__pycache__/\n" });
  const worktree = await create();
  worktree.write({ "target/CACHEDIR.TAG": "", "target/a.o": "built", "gone/__pycache__/a.pyc": "cached" });
  expect(await list()).toMatchObject([{ unmergedFiles: [] }]);
  worktree.write({ "data/run 1/results.csv": "1,2\n", "out/results.csv": "3,4\n" });
  await expect(remove()).rejects.toThrow("unmerged files (data/, out/)");
});

test("a merge commit is signed for a user who signs, and never by a program that the repository names", async (context) => {
  needsProgram(context, "ssh-keygen");
  const { project, create, merge } = await repository();
  (await create()).commit({ "b.txt": "theirs\n" });
  project.write({ "a.txt": "mine\n" });
  project.commitAll();
  const [key, signer] = [join(project.home, "signing-key"), join(project.home, "signer")];
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  writeFileSync(signer, `#!/bin/sh\ntouch "$0.ran"\n`, { mode: 0o755 });
  const settings = { "commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": key, "gpg.ssh.program": signer };
  for (const setting of Object.entries(settings)) project.git("config", ...setting);
  await expect(merge()).rejects.toThrow(/^Nothing was merged, since the merge commit could not be signed/);
  expect([project.read("b.txt"), existsSync(`${signer}.ran`)]).toEqual(["b\n", false]);

  project.git("config", "--unset", "gpg.ssh.program");
  await merge();
  expect(project.git("cat-file", "commit", "HEAD")).toContain("gpgsig -----BEGIN SSH SIGNATURE-----");
});

const denying = (...paths) => JSON.stringify({ permissions: { deny: paths.map((path) => `Read(${path})`) } });

test.for([
  { file: ".codexignore", text: "*.local\nb.txt\ntrees/\n", isInside: false },
  { file: ".codexignore", text: "*.local\nb.txt\ntrees/\n", isInside: true },
  { file: ".claude/settings.json", text: denying("*.local", "./b.txt", "./trees/**"), isInside: false },
  { file: ".claude/settings.json", text: denying("*.local", "./b.txt", "./trees/**"), isInside: true },
])(
  "an uncommitted $file hides from a worktree's thread, in both checkouts (inside: $isInside)",
  async (each, context) => {
    needsSandbox(context);
    let paths = [];
    const replies = [
      ...[0, 1, 2].map((index) => () => callTool("read_file", { path: paths[index] })),
      () => runCommand(`cat ${paths.join(" ")}`),
      say("Done."),
    ];
    const { app, project, create } = await repository({ replies }, { "a.txt": "OPEN\n", "b.txt": "PLOVER\n" });
    project.write({ [each.file]: each.text, "keys.local": "PLOVER\n" });
    if (each.isInside) project.git("worktree", "add", "--detach", "trees/one");
    const cwd = each.isInside ? project.path("trees/one") : (await create()).cwd;
    paths = ["a.txt", "b.txt", project.path("keys.local")];
    await app.ask("go", { cwd, sandbox: "workspace-write" });
    const { toolResults } = app.model.requests.at(-1);
    expect(toolResults.map((text) => text.match(/OPEN|PLOVER/g))).toEqual([["OPEN"], null, null, ["OPEN"]]);
  },
);

test("a worktree with no name or branch lists, opens and merges, and its threads show in the main checkout", async () => {
  const { app, project, list, merge, remove } = await repository({ replies: [say("Done."), stall()] });
  const path = join(project.codexHome, "worktrees/1a2b/project");
  project.git("worktree", "add", "--detach", path);
  project.git("worktree", "add", "--detach", project.path("../the-users-own"));
  project.git("-C", path, "commit", "--allow-empty", "-m", "Detached");
  expect(await list()).toMatchObject([{ name: "1a2b", branch: null, unmergedCommits: 1 }]);

  const threadId = await app.startThread({ cwd: path });
  await app.runTurn(threadId, "work");
  const listed = async (params) => (await app.request("thread/list", { cwd: project.cwd, ...params })).data;
  expect([await listed({}), await listed({ includeWorktrees: true })]).toMatchObject([[], [{ id: threadId }]]);

  const turn = await app.startTurn(threadId, "more");
  await expect(merge("1a2b")).rejects.toThrow(/A turn is running/);
  await expect(remove({ name: "1a2b", force: true })).rejects.toThrow(/A turn is running/);
  await app.request("turn/interrupt", turn);
  await app.finish(turn);
  const { keptBranch } = await remove({ name: "1a2b", force: true });
  expect(project.git("log", "-1", "--format=%s", keptBranch!)).toBe("Detached\n");
});

test("installed packages work in the worktree, lead to its own code, and cannot be changed from it", async (context) => {
  needsSandbox(context);
  const script = "cat node_modules/dep/index.js node_modules/own/code.js; echo x > node_modules/dep/index.js";
  const { app, project, create } = await repository(
    { replies: [runCommand(script), say("Done.")] },
    { "own/code.js": "old\n" },
  );
  project.write({ "node_modules/dep/index.js": "dep\n", ".venv/bin/tool": `#!${project.cwd}/.venv/bin/python\n` });
  symlinkSync("../own", project.path("node_modules/own"));
  const worktree = await create();
  expect([worktree.dependencies, worktree.git("status", "--porcelain")]).toEqual([[".venv", "node_modules"], ""]);
  expect(worktree.read(".venv/bin/tool")).toBe(`#!${worktree.cwd}/.venv/bin/python\n`);
  worktree.write({ "own/code.js": "new\n" });
  await app.ask("go", { cwd: worktree.cwd, sandbox: "workspace-write" });
  expect(app.model.requests[1].toolResults[0]).toContain("dep\nnew\n");
  expect(project.read("node_modules/dep/index.js")).toBe("dep\n");

  const copy = await create({ name: "copy", copyDependencies: true });
  const isLink = ({ cwd }) => lstatSync(join(cwd, "node_modules/dep")).isSymbolicLink();
  expect([isLink(worktree), isLink(copy)]).toEqual([true, false]);
  await app.request("workspace/worktree/remove", { cwd: project.cwd, name: "fix", force: true });
  expect(project.read("node_modules/dep/index.js")).toBe("dep\n");
});

test.for([true, false])(
  "a project's set-up command runs in the sandbox, if it is trusted: %s",
  async (trusted, context) => {
    needsSandbox(context);
    const files = { ".codex/config.toml": 'worktree.setup = "touch ready; touch ~/escaped"\n' };
    const { project, create } = await repository({ trusted, config: 'sandbox_mode = "danger-full-access"' }, files);
    const worktree = await create();
    expect([worktree.read("ready"), project.read("../home/escaped")]).toEqual([trusted ? "" : null, null]);
    expect(worktree.warnings.join("")).toMatch(trusted ? /not fully set up[^]*escaped/ : /^$/);
  },
);

test("codex worktree adds, lists, merges and removes, and removes no unmerged work unasked", async () => {
  const { project } = await repository();
  const codex = (...args) => runCodex(project, ["worktree", ...args]);
  const path = (await codex("add", "fix")).stdout.trim();
  writeFiles(path, { "b.txt": "work\n" });
  expect((await codex()).stdout).toBe(`fix  codex/fix  ${path}  unmerged files (b.txt)\n`);
  expect(await codex("remove", "fix")).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect((await codex("merge", "fix")).stderr).toContain("Merged fix into main");
  expect((await codex("remove", "fix")).status).toBe(0);
  expect([project.read("b.txt"), existsSync(path)]).toEqual(["work\n", false]);
});
