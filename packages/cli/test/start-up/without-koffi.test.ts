import { execFile } from "node:child_process";
import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { SQLITE_PACKAGE } from "@codex/host";
import { CODEX_BIN, runCommand, say, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

/** What an install without optional dependencies can load. */
function installWithoutKoffi() {
  const [dist, folder] = [dirname(CODEX_BIN), tempFolder()];
  for (const name of ["codex.js", "main.js", "package.json", "bin", "lazy"]) {
    cpSync(join(dist, name), join(folder, name), { recursive: true });
  }
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(
    realpathSync(join(dist, "../node_modules", SQLITE_PACKAGE)),
    join(folder, "node_modules", SQLITE_PACKAGE),
  );
  return join(folder, "codex.js");
}

async function execWithoutKoffi(commands, mode) {
  const project = await TestProject.create({ replies: [...commands.map((each) => runCommand(each)), say("Done.")] });
  const args = [installWithoutKoffi(), "exec", "--sandbox", mode, "go"];
  const running = promisify(execFile)(process.execPath, args, { cwd: project.cwd, env: project.env });
  running.child.stdin?.end();
  await running;
  return { project, results: project.model.requests.slice(1).map((request) => request.toolResults.at(-1)) };
}

test("without Koffi, both streams of a command with no sandbox arrive through sockets", async () => {
  const commands = ["test -S /dev/stdout && echo a socket; echo on stderr >&2", "yes | head -c 20000000; echo the end"];
  const { results } = await execWithoutKoffi(commands, "danger-full-access");
  expect(results[0]).toContain("a socket\n");
  expect(results[0]).toContain("on stderr\n");
  expect(results[1]).toMatch(/y\n\[… repeated \d+ more times …\]\nthe end\n$/);
});

test("without Koffi, the sandbox runs nothing and says why", async () => {
  const { project, results } = await execWithoutKoffi(["touch inside"], "workspace-write");
  expect(results[0]).toMatch(/did not run.*Koffi.*install codex again, with its optional dependencies/);
  expect(project.read("inside")).toBeNull();
});
