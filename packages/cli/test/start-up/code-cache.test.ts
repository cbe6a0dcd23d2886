import { execFile } from "node:child_process";
import { cpSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { CODEX_BIN, say, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

async function freshInstall(replies) {
  const dist = join(tempFolder(), "dist");
  cpSync(dirname(CODEX_BIN), dist, { recursive: true, filter: (path) => basename(path) !== "cache" });
  symlinkSync(join(CODEX_BIN, "../../node_modules"), join(dist, "../node_modules"));
  const project = await TestProject.create({ replies });
  const args = [join(dist, "codex.js"), "exec", "--sandbox", "danger-full-access", "go"];
  const run = async () => {
    const running = promisify(execFile)(process.execPath, args, { cwd: project.cwd, env: project.env });
    running.child.stdin?.end();
    return (await running).stdout;
  };
  const files = () => readdirSync(join(dist, "cache")).map((name) => join(dist, "cache", name));
  return { run, cache: () => files().find((path) => path.endsWith(".bin")) };
}

test("the code cache is written once, and again if it is damaged", async () => {
  const { run, cache } = await freshInstall(["One.", "Two.", "Three."].map((text) => say(text)));
  await run();
  const { ino, size } = statSync(cache());
  await run();
  expect(statSync(cache()).ino).toBe(ino);
  writeFileSync(cache(), "damaged");
  expect(await run()).toBe("Three.\n");
  expect(statSync(cache()).size).toBeGreaterThan(size / 2);
});
