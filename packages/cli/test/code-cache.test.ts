import { execFile } from "node:child_process";
import { cpSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { CODEX_BIN, runCommand, say, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

test("a long run adds what it used to the code cache, and a damaged cache is replaced", async () => {
  const dist = join(tempFolder(), "dist");
  cpSync(dirname(CODEX_BIN), dist, { recursive: true, filter: (path) => basename(path) !== "cache" });
  symlinkSync(join(CODEX_BIN, "../../node_modules"), join(dist, "../node_modules"));
  const project = await TestProject.create({
    replies: [say("One."), runCommand("sleep 2"), say("Two."), say("Three.")],
  });
  const args = [join(dist, "codex.js"), "exec", "--sandbox", "danger-full-access", "go"];
  const run = async () => {
    const running = promisify(execFile)(process.execPath, args, { cwd: project.cwd, env: project.env });
    running.child.stdin?.end();
    return (await running).stdout;
  };

  await run();
  const cache = join(dist, "cache", readdirSync(join(dist, "cache"))[0]!);
  const firstSize = statSync(cache).size;
  await run();
  expect(statSync(cache).size).toBeGreaterThan(firstSize);
  writeFileSync(cache, "damaged");
  expect(await run()).toBe("Three.\n");
  expect(statSync(cache).size).toBeGreaterThan(firstSize / 2);
});
