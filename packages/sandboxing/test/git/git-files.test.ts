import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatGitConfig, parseGitConfig } from "../../src/git/config-file.ts";
import { gitlinksIn } from "../../src/git/gitlinks.ts";
import { git } from "../helpers.ts";

const PIECES = [
  "[core]",
  "[Remote.Old]",
  '[a "B \\" c"]',
  "\n",
  "\r\n",
  "\n",
  " ",
  "Name",
  "key-2",
  " = ",
  "=",
  "a b",
  '"',
  "\\\n",
  "\\n",
  '\\"',
  "#",
  ";",
];

test("a config reads as it does in Git", (context) => {
  needsProgram(context, "git");
  const texts = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 10 })
    .map((pieces) => `\uFEFF[first]\nkey=${pieces.join("")}\n`);
  const property = fc.property(texts, (text) => {
    const cwd = tempFolder({ config: text });
    const { status, stdout } = spawnSync("git", ["config", "--file=config", "--null", "--list"], {
      cwd,
      encoding: "utf8",
    });
    const listed = parseGitConfig(text)?.map(({ section, subsection, name, value }) => {
      const key = [section, ...(subsection === null ? [] : [subsection]), name].join(".");
      return `${key}${value === null ? "" : `\n${value}`}\0`;
    });
    // Git's versions differ in what they make of white space inside a value.
    const plain = (list) => list?.replaceAll(/[ \r]+/g, " ");
    expect(plain(listed?.join(""))).toBe(status === 0 ? plain(stdout) : undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a config that is written reads back the same, whatever its values hold", () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9-]{0,5}$/);
  const text = fc.string({ unit: fc.constantFrom(...'ab "\\#;[]=\t\n'.split("")) });
  const subsection = fc.option(text.map((each) => each.replaceAll("\n", "")));
  const settings = fc.array(fc.record({ section: word, subsection, name: word, value: fc.option(text) }));
  fc.assert(
    fc.property(settings, (list) => {
      expect(parseGitConfig(formatGitConfig(list))).toEqual(list);
    }),
    { seed: 1 },
  );
});

test.for([
  ["2", "sha1"],
  ["4", "sha1"],
  ["4", "sha256"],
])("submodules are found in an index of version %s with %s", ([version, format], context) => {
  needsProgram(context, "git");
  const folder = tempFolder({ a: "", [`deep/${"long".repeat(50)}`]: "", "deep/z": "", later: "" });
  const hashBytes = format === "sha1" ? 20 : 32;
  git(folder, "init", `--object-format=${format}`);
  git(folder, "add", "a", "deep");
  git(folder, "add", "--intent-to-add", "later");
  const links = ["deep/module", "node_modules/é"];
  for (const path of links)
    git(folder, "update-index", "--add", "--cacheinfo", `160000,${"11".repeat(hashBytes)},${path}`);
  git(folder, "update-index", `--index-version=${version}`);
  const index = readFileSync(join(folder, ".git/index"));
  expect(gitlinksIn(index, hashBytes)).toEqual(links);
  for (let length = 0; length < index.length; length++) {
    expect(links).toEqual(expect.arrayContaining(gitlinksIn(index.subarray(0, length), hashBytes)));
  }
});
