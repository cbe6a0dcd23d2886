import { runCodex, runCommand, say, stall, TestProject, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";

test("/worktree during a turn offers the uncommitted changes, and starts a second thread there", async () => {
  const project = await TestProject.create({ replies: [stall(), say("reply-1")], files: { "a.txt": "old\n" } });
  project.commitAll();
  project.write({ "a.txt": "begun\n" });
  const terminal = new TestTerminal(project, ["first task"]);
  await project.model.request(0);
  await terminal.submit("/worktree second");
  await terminal.shows("changes to 1 file along?");
  terminal.press("y");
  await terminal.shows(/codex\/second[^]*Other threads: 1 working/);
  await terminal.submit("second task");
  expect((await project.model.request(1)).text).not.toContain("first task");
  expect(project.read("../home/.codex/worktrees/second/project/a.txt")).toBe("begun\n");
});

test("a worktree is named after its task, and can be merged and removed from inside it", async () => {
  const replies = [runCommand("echo new > a.txt"), say("reply-0"), say("reply-1")];
  const project = await TestProject.create({ replies, files: { "a.txt": "old\n" } });
  project.commitAll();
  const terminal = new TestTerminal(project, ["--yolo", "--worktree", "Please renew the file"]);
  await terminal.settles("reply-0");
  await terminal.submit("/worktree remove");
  await terminal.shows("unmerged files (a.txt)");
  terminal.press("n");
  await terminal.settles("reply-0");
  await terminal.submit("/worktree merge");
  await terminal.settles("Merged renew-the-file into main");
  await terminal.submit("/worktree remove");
  await terminal.settles("Working in");
  await terminal.submit("go on");
  await terminal.settles("reply-1");
  expect([project.read("a.txt"), project.git("branch")]).toEqual(["new\n", "* main\n"]);
});

test("resume --last in the main checkout goes on in a worktree's thread, and in a worktree takes only its own", async () => {
  const replies = [say("reply-0"), say("reply-1"), runCommand("echo new > a.txt"), say("reply-2")];
  const project = await TestProject.create({ replies, files: { "a.txt": "old\n" } });
  project.commitAll();
  const folders = [];
  for (const name of ["one", "two"]) {
    folders.push((await runCodex(project, ["worktree", "add", name])).stdout.trim());
    await runCodex(project, ["exec", "--cd", folders.at(-1), `task ${name}`]);
  }
  const last = ["resume", "--last", "--include-non-interactive", "--yolo"];
  const terminal = new TestTerminal(project, [...last, "--cd", project.cwd]);
  await terminal.settles("reply-1");
  await terminal.submit("go on");
  await terminal.settles("reply-2");
  const texts = [project.cwd, ...folders].map((folder) => project.read(`${folder}/a.txt`));
  expect(texts).toEqual(["old\n", "old\n", "new\n"]);
  await new TestTerminal(project, [...last, "--cd", folders[0]]).settles("reply-0");
});
