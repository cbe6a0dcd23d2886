import { readFileSync, statSync } from "node:fs";
import { tempFolder, writeFiles } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { GitIndex } from "../src/git/git-index.ts";
import { LAST, project, tree } from "./helpers.ts";

const STATE =
  "git symbolic-ref -q HEAD || true; git rev-parse HEAD; git for-each-ref; git stash list; git ls-files -s; git status";

function repository() {
  const made = project({ a: "one\n", b: "b\n" });
  made.commitAll();
  made.sh(
    "git switch -qc other; echo theirs > a; git commit -qam other; git switch -q main; echo ours > a; git commit -qam ours",
  );
  made.sh("echo stashed > b; git stash -q; echo staged > c; git add c");
  return { ...made, state: () => [made.sh(STATE), tree(made.root)] };
}

test.for([
  "echo two > a; git commit -qam second; git tag v1",
  "git switch -qc feature; git mv b d; git commit -qm moved; git commit -q --amend -m again",
  "git reset -q --hard HEAD~1; git branch -qD other",
  "git checkout -q --detach other",
  "echo more > a; git stash -q",
  "git stash pop -q",
  "git commit -qm c; git merge other || true",
  "git commit -qm c; git rebase other || true",
  "git add -A; git commit -qm all; git pack-refs --all",
])("undo and redo take along what Git did: %s", async (script) => {
  const { shell, undoer, state } = repository();
  const before = state();
  await shell(script);
  const after = state();
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [], warnings: [] });
  expect(state()).toEqual(before);
  expect(await undoer.redo({})).toMatchObject({ applied: true, failures: [], warnings: [] });
  expect(state()).toEqual(after);
});

test.for([
  [
    "git init -q --bare $REMOTE; git remote add origin $REMOTE; git push -q origin main",
    "they were pushed to origin/main",
  ],
  ["git branch mine", "mine builds on them"],
  ["git commit -q --allow-empty -m mine", "main has moved since"],
])("commits stay, and the user is told, after: %s", async ([script, reason]) => {
  const { shell, sh, undoer } = repository();
  await shell("echo two > a; git commit -qam second");
  sh(`REMOTE=${tempFolder()}; ${script}`);
  const head = sh("git rev-parse HEAD");
  expect(await undoer.undo(LAST, {})).toMatchObject({ refs: [], warnings: [expect.stringContaining(reason!)] });
  expect([sh("git rev-parse HEAD"), sh("git status --short; cat a")]).toEqual([head, " M a\nours\n"]);
});

test("a pull is taken back, though its commits are on the remote", async () => {
  const { shell, sh, undoer, state } = repository();
  const remote = tempFolder();
  sh(
    `git clone -q . ${remote}; git -C ${remote} commit -q --allow-empty -m theirs; git remote add origin ${remote}; git fetch -q origin`,
  );
  const before = state();
  await shell("git pull -q --ff-only origin main");
  await undoer.undo(LAST, {});
  expect(state()).toEqual(before);
});

test("a commit that no command names is asked about, and another worktree's is left alone", async () => {
  const { at, command, sh, undoer } = repository();
  const worktree = `${tempFolder()}/tree`;
  sh(`git worktree add -q ${worktree} other`);
  await command(() => sh(`git commit -qm mine; git -C ${worktree} commit -q --allow-empty -m theirs`), "make test");
  expect(await undoer.undo(LAST, {})).toMatchObject({
    applied: false,
    uncertain: [at(".git")],
    refs: [{ name: "main" }],
  });
});

test.for(["rm -rf sub", "rm -rf .git a"])(
  "a repository that a command removes by name comes back: %s",
  async (script) => {
    const { shell, sh, undoer, state } = repository();
    sh("git clone -q --no-hardlinks . sub");
    const before = state();
    expect(await shell(script)).toEqual([]);
    expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [] });
    expect([state(), sh("git -C sub log --format=%s")]).toEqual([before, "ours\nfirst\n"]);
  },
);

test("any index is read as Git lists it", () => {
  const segment = fc.constantFrom("a", "ab", "a b", "é", "x".repeat(150));
  const path = fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => `${parts.join("/")}.f`);
  const property = fc.property(
    fc.uniqueArray(path, { minLength: 1, maxLength: 8 }),
    fc.constantFrom(2, 3, 4),
    (paths, version) => {
      const { root, at, sh } = project();
      writeFiles(root, Object.fromEntries(paths.map((each) => [each, each])));
      const listing = sh(
        `git init -q; git add .; touch later; git add -N later; git update-index --index-version ${version}; git ls-files -sz ':!later'`,
      );
      const index = new GitIndex(readFileSync(at(".git/index")), 20, Infinity);
      const entries = [...index.folders].flatMap(([folder, names]) =>
        [...names].map(([name, entry]) => ({ path: folder + name, entry })),
      );
      expect(entries.map(({ path: each }) => `${index.stagesOf(each).trim()}\t${each}`).toSorted()).toEqual(
        listing.split("\0").slice(0, -1).toSorted(),
      );
      expect(entries.every(({ path: each, entry }) => index.describes(entry, statSync(at(each))))).toBe(true);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 15 });
});

test.for(["git switch -q new", "git worktree add -q $OTHER new"])("a branch stays after: %s", async (script) => {
  const { shell, sh, undoer } = repository();
  await shell("git branch new");
  sh(`OTHER=${tempFolder()}; ${script}`);
  expect(await undoer.undo(LAST, {})).toMatchObject({
    refs: [],
    warnings: [expect.stringContaining("new has been checked out")],
  });
});

test.for([
  "find . -mindepth 1 -delete",
  "git clean -qffd",
  "ls -d sub | xargs rm -rf",
  "rm -rf .git; git init -qb fresh; git add a; git commit -qm anew",
])("every history comes back after: %s", async (script) => {
  const { shell, sh, undoer, commitAll } = project({ a: "one\n" });
  commitAll();
  sh("git init -q sub; git -C sub commit -q --allow-empty -m inner");
  const state = () => sh("git log --all; git status; git -C sub log; cat a");
  const before = state();
  expect(await shell(script)).toEqual([]);
  expect(await undoer.undo(LAST, {})).toMatchObject({ applied: true, failures: [] });
  expect(state()).toBe(before);
});

test("commits in a submodule go back with the project's own, and come again", async () => {
  const { shell, sh, undoer, commitAll } = project({ a: "one\n" });
  commitAll();
  const source = tempFolder({ s: "old\n" });
  sh(`(cd ${source}; git init -qb main; git add .; git commit -qm inner)`);
  sh(`git -c protocol.file.allow=always submodule -q add ${source} sub; git commit -qm sub`);
  const state = () => sh(`${STATE}; cd sub; ${STATE}`);
  const before = state();
  await shell("echo new > sub/s; git -C sub commit -qam new; git commit -qam bump");
  const after = state();
  const { refs } = await undoer.undo(LAST, {});
  expect([refs.map(({ name }) => name), state()]).toEqual([["main", "sub: main"], before]);
  await undoer.redo({});
  expect(state()).toBe(after);
});
