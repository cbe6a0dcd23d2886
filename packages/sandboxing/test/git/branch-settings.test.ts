import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { applyBranchChanges } from "../../src/git/branch-settings.ts";

function applied(config, changes) {
  const folder = tempFolder({ config, "codex-branch-changes": changes });
  expect([applyBranchChanges(folder), readdirSync(folder)]).toEqual([[], ["config"]]);
  return readFileSync(join(folder, "config"), "utf8");
}

test("a branch's settings move or go, and all else stays as the user wrote it", () => {
  const config = '# mine\r\n[branch "a"]\r\n  remote = x\r\n[branch "b"]\r\n  remote = y\r\n[core]\r\n  bare=false\r\n';
  expect(applied(config, "a fix/$&\nb\n")).toBe(
    '# mine\r\n[branch "fix/$&"]\r\n  remote = x\r\n[core]\r\n  bare=false\r\n',
  );
});

test("a list that a command made up changes no other setting", () => {
  const config = '[branch "a"]\nremote = x\n[branch "b"] [core]\nbare = false\n';
  expect(applied(config, 'a x"][core]pager=evil#\nb\ncore\na y\\\n')).toBe(
    config.replace('"a"', String.raw`"x\"][core]pager=evil#"`),
  );
});
