// What a file is besides its bytes survives an edit.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  callTool,
  CODEX_BIN,
  needsSandbox,
  patchOf,
  runCommand,
  say,
  startApp,
  TestApp,
  TestProject,
  writeFiles,
} from "@codex/testkit";
import { expect, test } from "vitest";

const UPDATE = ["*** Update File: a", "-old", "+new"];
const EDITS = [
  ["an update", "a", [applyPatch(patchOf(...UPDATE))]],
  ["a whole write", "a", [runCommand("cat a"), callTool("write_file", { path: "a", content: "new\n" })]],
  ["a move", "d/b", [applyPatch(patchOf("*** Update File: a", "*** Move to: d/b", "-old", "+new"))]],
  ["deleting and adding", "a", [applyPatch(patchOf("*** Delete File: a", "*** Add File: a", "+new"))]],
  ["the apply_patch program", "a", [runCommand(`true; apply_patch '${patchOf(...UPDATE)}'`)]],
] as const;

async function run(project, bin = [process.execPath]) {
  const [program, ...args] = [...bin, CODEX_BIN, "exec", "--sandbox", "danger-full-access", "go"];
  await new Promise((done) => execFile(program, args, { cwd: project.cwd, env: project.env }, done).stdin?.end());
}

test.for(EDITS)("%s reaches each hard link", async ([, name, replies]) => {
  const project = await TestProject.create({ files: { a: "old\n" }, replies: [...replies, say("ok")] });
  linkSync(project.path("a"), project.path("twin"));
  await run(project);
  expect([project.read(name), project.read("twin"), statSync(project.path(name)).nlink]).toEqual(["new\n", "new\n", 2]);
});

const python = (code, path) =>
  execFileSync("python3", ["-c", `import os, sys; p = sys.argv[1]; ${code}`, path], { encoding: "utf8" });
/** The owner and user 1234 may write, and the group may not. */
const ACL = "0200000001000600ffffffff02000600d204000004000400ffffffff10000600ffffffff20000000ffffffff";

test.for(EDITS)("%s keeps extended attributes, the ACL and the mode", async ([, name, replies], { skip }) => {
  skip(process.platform !== "linux" || spawnSync("python3", ["-V"]).status !== 0, "needs Linux and python3");
  const project = await TestProject.create({ files: { a: "old\n" }, replies: [...replies, say("ok")] });
  python(
    `os.setxattr(p, "user.tag", b"\\0\\xff"); os.setxattr(p, "system.posix_acl_access", bytes.fromhex("${ACL}"))`,
    project.path("a"),
  );
  chmodSync(project.path("a"), 0o760);
  const describe = (each) =>
    python("print(os.stat(p).st_mode, sorted((n, os.getxattr(p, n)) for n in os.listxattr(p)))", project.path(each));
  const [before, inode] = [describe("a"), statSync(project.path("a")).ino];
  await run(project);
  expect([project.read(name), describe(name)]).toEqual(["new\n", before]);
  // So it was still replaced in one step.
  expect(statSync(project.path(name)).ino).not.toBe(inode);
});

test("an edit reaches a file that is a mount point", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create({
    files: { a: "", source: "old\n" },
    replies: [applyPatch(patchOf(...UPDATE)), say("ok")],
  });
  const mounted = ["bwrap", "--dev-bind", "/", "/", "--bind", project.path("source"), project.path("a")];
  context.skip(spawnSync("bwrap", [...mounted.slice(1), "true"]).status !== 0, "needs bubblewrap");
  await run(project, [...mounted, process.execPath]);
  expect([project.read("source"), readdirSync(project.cwd).filter((name) => name.startsWith(".codex-"))]).toEqual([
    "new\n",
    [],
  ]);
});

test("a write in place that a crash cut short is finished by the next thread", async () => {
  const project = await TestProject.create({ files: { a: "old\n" }, replies: [applyPatch(patchOf(...UPDATE))] });
  linkSync(project.path("a"), project.path("twin"));
  const crash = join(project.home, "crash.cjs");
  writeFileSync(
    crash,
    `const fs = require("node:fs"), { writeSync } = fs;
    fs.writeSync = (file, bytes, ...rest) => {
      if (String(bytes) !== "new\\n") return writeSync(file, bytes, ...rest);
      writeSync(file, bytes, 0, 2, 0);
      process.kill(process.pid, "SIGKILL");
    };`,
  );
  await run(project, [process.execPath, "--require", crash]);
  expect(project.read("twin")).toBe("ned\n");
  const app = await TestApp.open(project);
  await app.startThread();
  expect([project.read("twin"), readdirSync(join(project.codexHome, "edit-journal"))]).toEqual(["new\n", []]);
  expect((await app.waitFor("warning")).message).toMatch(/An edit of .*a was cut short. It has now been finished/);
});

test("a file that was repaired after such a crash is left alone, and its old text is kept", async () => {
  const app = await startApp({ files: { a: "mine\n" } });
  const [before, after] = ["old\n", "new\n"].map((text) => Buffer.from(text).toString("base64"));
  const record = JSON.stringify({ version: 1, path: app.project.path("a"), before, after });
  writeFiles(app.project.codexHome, { "edit-journal/0-a.json": record });
  await app.startThread();
  const copy = /changed since.* is in (\S+)\.$/.exec((await app.waitFor("warning")).message)?.[1] ?? "";
  expect([app.project.read("a"), readFileSync(copy, "utf8")]).toEqual(["mine\n", "old\n"]);
});

test.for([
  ["a small file with two names", 0, true, []],
  ["a large file with two names", 200_000, true, []],
  ["a large file, after a command", 200_000, false, [runCommand("touch other")]],
  ["a large file with two names, after a command", 200_000, true, [runCommand("touch other")]],
] as const)("undo takes back the edit of %s", async ([, length, hasTwin, before]) => {
  const text = `old\n${"0123456789\n".repeat(length)}`;
  const app = await startApp({ files: { a: text }, replies: [...before, applyPatch(patchOf(...UPDATE)), say("ok")] });
  const names = hasTwin ? ["a", "twin"] : ["a"];
  if (hasTwin) linkSync(app.project.path("a"), app.project.path("twin"));
  const starts = () => names.map((name) => app.project.read(name)?.slice(0, 3));
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  expect(starts()).toEqual(names.map(() => "new"));
  await app.request("checkpoint/undo", { threadId });
  expect(starts()).toEqual(names.map(() => "old"));
});
