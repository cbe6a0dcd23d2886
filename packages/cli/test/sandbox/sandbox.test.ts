import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readdirSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { basename, dirname, join, resolve } from "node:path";
import {
  CODEX_BIN,
  KEY,
  needsProgram,
  needsSandbox,
  runCodex,
  sandboxBackends,
  startCodex,
  tempFolder,
  TestProject,
  TestTerminal,
  until,
} from "@codex/testkit";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";

const NOBODY = 65_534;
const isRoot = process.getuid!() === 0;

/** Some builds of Node, such as conda's, load libraries from `../lib`. */
function copyNode(folder) {
  const ownLibraries = resolve(process.execPath, "../../lib");
  for (const library of process.report.getReport().sharedObjects) {
    if (resolve(library, "..") !== ownLibraries) continue;
    cpSync(realpathSync(library), join(folder, "lib", basename(library)));
  }
  const node = join(folder, "bin", "node");
  cpSync(process.execPath, node);
  return node;
}

/** Root's own folders may be closed to others, so the user gets a copy of Node and the program. */
function asNobody(project) {
  const folder = tempFolder();
  for (const name of ["koffi", "better-sqlite3"]) {
    const withDependencies = dirname(realpathSync(join(dirname(CODEX_BIN), "../node_modules", name)));
    cpSync(withDependencies, join(folder, "node_modules"), { recursive: true, dereference: true });
  }
  const sqlite13 = "node_modules/better-sqlite3-13";
  cpSync(realpathSync(join(dirname(CODEX_BIN), "..", sqlite13)), join(folder, sqlite13), { recursive: true });
  for (const name of ["codex.js", "main.js", "bin/codex-sandbox"]) {
    cpSync(join(dirname(CODEX_BIN), name), join(folder, name));
  }
  chmodSync(folder, 0o755);
  execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, dirname(project.cwd)]);
  return { node: copyNode(folder), program: join(folder, "codex.js"), ids: { uid: NOBODY, gid: NOBODY } };
}

describe.each(sandboxBackends())("codex sandbox with %s", (backend) => {
  const env = { CODEX_SANDBOX_BACKEND: backend };
  beforeEach((context) => {
    if (backend === "bubblewrap") needsSandbox(context);
  });

  test.each(isRoot ? ["root", "nobody"] : ["an ordinary user"])("keeps %s in bounds", async (user) => {
    const homeFiles = { "auth.json": "secret", "credentials/a": "secret" };
    const project = await TestProject.create({ homeFiles, files: { "sub/a": "", "../extra/a": "" } });
    const server = createServer().listen(project.path("../socket"));
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { node, program, ids } =
      user === "nobody" ? asNobody(project) : { node: process.execPath, program: CODEX_BIN, ids: {} };
    const script = `cat - ~/.codex/auth.json ~/.codex/credentials/a; echo "[$TEST_MODEL_KEY]"
      touch in ../out ../../extra/in
      ${node} -e 'net.connect("../../socket").on("error", () => console.log("refused")).end().unref()'; exit 7`;
    const args = [
      program,
      "sandbox",
      "-s",
      "workspace-write",
      "-C",
      "sub",
      "--add-dir",
      "../../extra",
      "--",
      "sh",
      "-c",
      script,
    ];
    const options = { ...ids, cwd: project.cwd, env: { ...project.env, ...env }, input: "typed" };
    const { status, stdout, stderr } = spawnSync(node, args, { ...options, encoding: "utf8" });
    expect({ status, stdout, stderr }).toMatchObject({ status: 7, stdout: "typed[]\nrefused\n" });
    expect(["sub/in", "../extra/in", "out"].map((name) => project.read(name))).toEqual(["", "", null]);
  });

  test("shares the terminal, leaves Ctrl-C to the command, and lets it push no input there", async (context) => {
    needsProgram(context, "python3");
    const project = await TestProject.create({ config: "sandbox_workspace_write.network_access = true" });
    const script = `${execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"]).toString()} -c 'import fcntl, termios; fcntl.ioctl(0, termios.TIOCSTI, b"x")' 2>&1 | tail -n 1
      trap 'sleep 0.1; exit 4' INT; read word </dev/tty; echo got-$word >/dev/stderr; while :; do sleep 0.02; done`;
    const terminal = new TestTerminal(project, ["sandbox", "sh", "-c", script], { env });
    await terminal.shows("PermissionError");
    terminal.press("it", KEY.enter);
    await terminal.shows("got-it");
    terminal.press(KEY.ctrl("c"));
    expect(await terminal.exited()).toBe(4);
  });

  test("ends the command on TERM", async () => {
    const run = startCodex(await TestProject.create(), ["sandbox", "sh", "-c", "echo ready; sleep 20"], { env });
    await until(() => run.stdout.includes("ready"), "the command to start");
    run.child.kill("SIGTERM");
    expect((await run.ended).status).toBe(143);
  });

  test("leaves nothing for the user's Git to run if it is killed", async () => {
    const project = await TestProject.create({ files: { a: "" } });
    project.commitAll();
    const git = "git -c user.name=t -c user.email=t@example.invalid";
    const script = `git init -q made; git -C made config core.pager x; ${git} commit -q --allow-empty -m second
      ${git} rebase --keep-empty -x false -x 'touch ../outside' HEAD~; echo ready; sleep 20`;
    const run = startCodex(project, ["sandbox", "-s", "workspace-write", "sh", "-c", script], { env });
    await until(() => run.stdout.includes("ready"), "the command to start");
    run.child.kill("SIGKILL");
    await until(() => project.read(".git/rebase-merge/git-rebase-todo")?.includes("# exec touch"), "the clean-up");
    await expect.poll(() => project.read("made/.git/config") ?? "pager").not.toContain("pager");
    project.git("fsck", "--strict");
  });

  test("leaves the user's Git a true index if it is killed in a commit beside a hidden file", async () => {
    const project = await TestProject.create({ files: { "src/a": "", "keys/key": "", ".codexignore": "/keys/key" } });
    project.commitAll();
    project.write({ "src/a": "two", ".git/hooks/post-commit": "#!/bin/sh\necho ready; sleep 20" });
    chmodSync(project.path(".git/hooks/post-commit"), 0o755);
    const git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-qam", "second"];
    const run = startCodex(project, ["sandbox", "-s", "workspace-write", "--", ...git], { env });
    await until(() => run.stderr.includes("ready"), "the hook to start");
    run.child.kill("SIGKILL");
    await until(() => !readdirSync(project.path(".git")).some((name) => name.startsWith("index.")), "the clean-up");
    expect(project.git("status", "--short")).toBe("");
    expect(project.git("ls-files", "-v", "keys")).toBe("H keys/key\n");
    expect(project.git("show", "--format=", "--name-status")).toBe("M\tsrc/a\n");
  });
});

test.each([
  [["sandbox"], /missing required argument/],
  [["sandbox", "-s", "read-only", "--add-dir", "a", "true"], /--add-dir cannot be used in a read-only/],
  [["sandbox", "-C", "absent", "true"], /Cannot work in .*absent/],
  [["sandbox", "--transparent-tcp", "true"], /--transparent-tcp is not supported/],
  [["-m", "a", "sandbox", "true"], /--model cannot be used with codex sandbox/],
  [["--no-tools", "sandbox", "true"], /--no-tools cannot be used/],
  [["sandbox", "-s", "danger-full-access", "no-such-program"], /Cannot start no-such-program/],
])("%j is refused with its cause", async (args, message) => {
  const { status, stderr } = await runCodex(await TestProject.create(), args);
  expect(stderr).toMatch(message);
  expect(status).toBeGreaterThan(0);
});
