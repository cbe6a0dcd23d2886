import { execFile } from "node:child_process";
import { cpSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { CODEX_BIN, runCommand, say, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const LONG_RUN = [runCommand("sleep 2"), say("Long.")];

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
  return { run, files, cache: () => files().find((path) => path.endsWith(".bin")) };
}

test("after a long run, the next adds what it used to the code cache, and V8 takes the result", async () => {
  const { run, files, cache } = await freshInstall([say("One."), say("Two."), ...LONG_RUN, ...LONG_RUN, say("Last.")]);
  // On a busy machine even the first run is long, and the second writes the cache.
  await run();
  await run();
  const first = statSync(cache());
  await run();
  expect(statSync(cache()).size).toBe(first.size);

  expect(await run()).toBe("Long.\n");
  const grown = statSync(cache());
  expect(grown.size).toBeGreaterThan(first.size);
  await run();
  expect([files(), statSync(cache()).ino]).toEqual([[cache()], grown.ino]);
});

test("a damaged code cache is replaced", async () => {
  const { run, cache } = await freshInstall(["One.", "Two.", "Three.", "Four."].map((text) => say(text)));
  await run();
  await run();
  const { size } = statSync(cache());
  writeFileSync(cache(), "damaged");
  expect(await run()).toBe("Three.\n");
  await run();
  expect(statSync(cache()).size).toBeGreaterThan(size / 2);
});
