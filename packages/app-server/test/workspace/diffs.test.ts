import { chmodSync, linkSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { applyPatch, patchOf, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const lines = (word, count = 20) => Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join("");

async function pagesOf(app) {
  const pages = [await app.request("workspace/diff", { cwd: app.project.cwd })];
  for (let cursor; (cursor = pages.at(-1).nextCursor);)
    pages.push(await app.request("workspace/diff", { cwd: app.project.cwd, cursor }));
  return pages;
}

function described({ project }, changes) {
  const name = (path) => relative(project.cwd, path);
  return changes.map(({ path, kind, diff }) => [
    kind.type,
    name(path),
    kind.move_path ? name(kind.move_path) : null,
    diff,
  ]);
}

test("the Git view knows renames, staged or not, and leaves the repository as it was", async () => {
  const odd = 'é "q"\t.txt';
  const files = {
    a: lines("a"),
    b: lines("b"),
    c: lines("c"),
    gone: "x\n",
    [odd]: "1\n",
    "s p": "1\n",
    link: "1\n",
    run: "1\n",
  };
  const app = await startApp({ files });
  const { project } = app;
  project.commitAll();
  project.git("config", "diff.renames", "false");
  project.git("mv", "a", "a2");
  renameSync(project.path("b"), project.path("b2"));
  for (const name of ["c", "gone", "link"]) rmSync(project.path(name));
  symlinkSync("run", project.path("link"));
  chmodSync(project.path("run"), 0o755);
  project.write({ "d/c2": `${lines("c")}more\n`, fresh: "new\n", [odd]: "2\n", "s p": "2\n", picture: "\0" });
  const repository = () => [readFileSync(project.path(".git/index")), project.git("count-objects")];
  const before = repository();
  const [page] = await pagesOf(app);
  expect(described(app, page.changes)).toEqual([
    ["update", "a", "a2", ""],
    ["update", "b", "b2", ""],
    ["update", "c", "d/c2", expect.stringMatching(/^@@ -18,3 \+18,4 @@.*\n c 17\n c 18\n c 19\n\+more\n$/)],
    ["add", "fresh", null, "new\n"],
    ["delete", "gone", null, "x\n"],
    ["update", "link", null, expect.stringContaining("+run")],
    ["add", "picture", null, ""],
    ["update", "run", null, ""],
    ["update", "s p", null, "@@ -1 +1 @@\n-1\n+2\n"],
    ["update", odd, null, "@@ -1 +1 @@\n-1\n+2\n"],
  ]);
  expect([page.fileCount, page.nextCursor, repository()]).toEqual([10, null, before]);
});

test("the Git view counts all files, and gives each once, on pages of bounded size", async () => {
  const big = Array.from({ length: 8 }, (_, n) => [`data/${n}`, lines(`row-${n}`, 40_000)]);
  const app = await startApp({ files: { ...Object.fromEntries(big), "data/huge": lines("huge", 900_000) } });
  app.project.commitAll();
  rmSync(app.project.path("data"), { recursive: true });
  app.project.write(Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`new/${n}`, `${n}\n`])));
  const pages = await pagesOf(app);
  expect(pages.map(({ changes, fileCount }) => [changes.length, fileCount])).toEqual([
    [4, 609],
    [500, 609],
    [105, 609],
  ]);
  expect(pages.flatMap(({ tooLarge }) => tooLarge)).toEqual([app.project.path("data/huge")]);
  const diffs = new Map(
    described(
      app,
      pages.flatMap(({ changes }) => changes),
    ).map(([, name, , diff]) => [name, diff]),
  );
  expect([diffs.size, diffs.get("data/huge"), diffs.get("new/99"), diffs.get("data/7") === big[7][1]]).toEqual([
    609,
    "",
    "99\n",
    true,
  ]);
});

test("among very many untracked files, a move with no change is still a rename", async () => {
  const app = await startApp({ files: { "a/x": "same\n", "a/y": "same\n", "a/z": "other\n" } });
  app.project.commitAll();
  rmSync(app.project.path("a"), { recursive: true });
  app.project.write({ "b/1/y": "same\n", "b/2/x": "same\n", "b/3": "other\n", "many/0": "filler" });
  for (let n = 1; n < 10_000; n++) linkSync(app.project.path("many/0"), app.project.path(`many/${n}`));
  const { changes, fileCount } = await app.request("workspace/diff", { cwd: app.project.cwd });
  expect([fileCount, ...described(app, changes.slice(0, 3))]).toEqual([
    10_003,
    ["update", "a/y", "b/1/y", ""],
    ["update", "a/x", "b/2/x", ""],
    ["update", "a/z", "b/3", ""],
  ]);
});

test("the turn's diff has a chain of moves as one rename, and only names a huge deletion", async () => {
  const move = (from, to, ...hunk) => applyPatch(patchOf(`*** Update File: ${from}`, `*** Move to: ${to}`, ...hunk));
  const replies = [move("a", "b"), move("b", "c", "-1", "+2"), applyPatch(patchOf("*** Delete File: huge")), say("ok")];
  const app = await startApp({ files: { a: "1\n", huge: lines("huge", 200_000) }, replies });
  await app.ask("go");
  expect(app.seen("turn/diff/updated").at(-1)?.diff).toBe(
    "diff --git a/a b/c\nrename from a\nrename to c\n--- a/a\n+++ b/c\n@@ -1 +1 @@\n-1\n+2\n" +
      "diff --git a/huge b/huge\ndeleted file mode 100644\nBinary files a/huge and /dev/null differ\n",
  );
});
