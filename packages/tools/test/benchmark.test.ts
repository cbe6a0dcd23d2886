import { exec } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { needsSandbox } from "@codex/testkit";
import { expect, test } from "vitest";

test("the tools' benchmark runs to its last job", async (context) => {
  needsSandbox(context);
  const bundle =
    "node_modules/.bin/esbuild packages/tools/bench/hot-paths.mjs --bundle --platform=node --format=esm --external:better-sqlite3 --external:better-sqlite3-13";
  const cwd = join(import.meta.dirname, "../../..");
  const { stdout } = await promisify(exec)(`${bundle} | (cd dist && node --input-type=module - --once)`, { cwd });
  expect(stdout).toMatch(/the diff of all those edits: median [\d.]+ ms/);
});
