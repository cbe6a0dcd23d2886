import { KEY, runCommand, say, TestProject, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";
import { openChat, readyChat } from "../chat.ts";

const replies = (_: unknown, index: number) => say(`reply-${index}`);

test("/side talks in a copy that the thread never sees", async () => {
  const { terminal, model, project } = await openChat({ replies, args: ["first"] });
  await terminal.settles("reply-0");
  await terminal.submit("/side by the way");
  await terminal.settles("reply-1");
  await terminal.submit("/side");
  await terminal.settles("Back in the main thread");
  await terminal.submit("/recap");
  expect((await model.request(1)).text).toMatch(/reply-0[^]*by the way/);
  expect((await model.request(2)).text).not.toContain("by the way");
  expect(project.rollouts()).toHaveLength(1);
});

test("what /side changes can be undone, there and back in the main thread", async () => {
  const { terminal, project } = await openChat({
    args: ["first"],
    files: { a: "mine", b: "mine" },
    replies: [say("reply-0"), runCommand("rm a"), say("reply-1"), runCommand("rm b"), say("reply-2")],
  });
  const undo = async (name) => {
    await terminal.submit("/undo");
    await terminal.shows(new RegExp(`changes of "\\(side conversation\\)"\\?[^]*Restore ${name}`));
    terminal.press("y");
    await terminal.settles(`Undid ${name}.`);
  };
  await terminal.settles("reply-0");
  await terminal.submit("/side remove a");
  await terminal.settles("reply-1");
  await terminal.submit("remove b");
  await terminal.settles("reply-2");
  await undo("b");
  expect([project.read("a"), project.read("b")]).toEqual([null, "mine"]);
  await terminal.submit("/side");
  await terminal.settles("Back in the main thread");
  await undo("a");
  expect(project.read("a")).toBe("mine");
});

test("what needs a stored thread is refused in /side, with the way back", async () => {
  const { terminal } = await openChat({ replies, args: ["first"] });
  await terminal.settles("reply-0");
  await terminal.submit("/side");
  await terminal.settles("will not see");
  for (const name of ["/undo earlier", "/rewind", "/fork", "/worktree", "/delete"]) {
    await terminal.submit(name);
    await terminal.settles(`${name} does not work in a side conversation`);
    terminal.press(KEY.ctrl("u"));
  }
  terminal.press(KEY.escape, KEY.escape);
  await terminal.settles("Editing an earlier message does not work");
});

test("/cd and /worktree take the conversation along, and a missing folder changes nothing", async () => {
  const { terminal, model, project } = await openChat({
    replies,
    args: ["first"],
    files: { "sub/AGENTS.md": "Rule." },
  });
  await terminal.settles("reply-0");
  await terminal.submit("/cd nowhere");
  await terminal.settles("Cannot work in");
  await terminal.submit("/cd sub");
  await terminal.settles("Working in");
  await terminal.submit("second");
  await terminal.settles("reply-1");
  expect((await model.request(1)).text).toMatch(/reply-0[^]*Rule\.[^]*project\/sub/);
  project.commitAll();
  await terminal.submit("/worktree");
  await terminal.settles("worktrees");
  await terminal.submit("third");
  expect((await model.request(2)).text).toMatch(/reply-1[^]*Working folder: \S*worktrees\S*\/sub/);
});

test("/archive and /delete leave a new thread open", async () => {
  const { terminal, project } = await openChat({ replies, args: ["first"] });
  await terminal.settles("reply-0");
  await terminal.submit("/archive");
  await terminal.settles("codex unarchive");
  expect(project.rollouts()).toEqual([]);
  await terminal.submit("second");
  await terminal.settles("reply-1");
  await terminal.submit("/delete");
  await terminal.shows("for good?");
  terminal.press("y");
  await terminal.settles("Deleted");
  expect(project.rollouts()).toEqual([]);
});

test("/fast and /features take effect, and a command of Codex CLI's says where to look", async () => {
  const { terminal, model, project } = await readyChat({ replies });
  await terminal.submit("/fast");
  await terminal.settles("priority tier");
  await terminal.submit("/experimental");
  await terminal.shows("multi_agent");
  terminal.press(KEY.enter);
  await terminal.settles("multi_agent is off");
  await terminal.submit("go");
  await terminal.settles("reply-0");
  await terminal.submit("/statusline");
  await terminal.settles("status_line_command");
  expect((await model.request(0)).body.service_tier).toBe("priority");
  expect(project.read("../home/.codex/config.toml")).toContain("multi_agent = false");
});

test("plan mode holds through /side and /cd", async () => {
  const replies = [say("reply-0"), ...[1, 2, 3].flatMap((n) => [runCommand(`touch made`), say(`reply-${n}`)])];
  const { terminal, project } = await readyChat({ replies, args: ["--yolo"], files: { "sub/a": "" } });
  await terminal.submit("/plan first");
  await terminal.settles("reply-0");
  await terminal.submit("/side second");
  await terminal.settles("reply-1");
  await terminal.submit("/side");
  await terminal.settles("Back in the main thread");
  await terminal.submit("third");
  await terminal.settles("reply-2");
  await terminal.submit("/cd sub");
  await terminal.settles("Working in");
  await terminal.submit("fourth");
  await terminal.settles("reply-3");
  expect([project.read("made"), project.read("sub/made")]).toEqual([null, null]);
});

test("plan mode holds through /cd before the first message, and the thread that is left has no file", async () => {
  const replies = [runCommand("touch made"), say("planned")];
  const { terminal, project } = await readyChat({ replies, args: ["--yolo"], files: { "sub/a": "" } });
  terminal.press(KEY.shiftTab);
  await terminal.settles("plan mode ·");
  await terminal.submit("/cd sub");
  await terminal.settles("Working in");
  expect(project.rollouts()).toEqual([]);
  await terminal.submit("go");
  await terminal.settles("planned");
  expect(project.read("sub/made")).toBeNull();
});

test("a relative --add-dir starts at the folder of the launch, also in a worktree", async () => {
  const project = await TestProject.create({ replies, files: { a: "" } });
  project.commitAll();
  const terminal = new TestTerminal(project, ["--full-auto", "--worktree", "--add-dir", "../extra", "first"]);
  await terminal.settles("reply-0");
  expect((await project.model.request(0)).text).toContain(project.path("../extra"));
});

test("--add-dir keeps its folder through /cd and /permissions", async () => {
  const args = ["--full-auto", "--add-dir", "../extra"];
  const { terminal, model, project } = await readyChat({ replies, args, files: { "sub/a": "" } });
  await terminal.submit("/cd sub");
  await terminal.settles("Working in");
  await terminal.submit("/permissions");
  await terminal.shows("Full access");
  terminal.press("2");
  await terminal.settles("until you quit");
  await terminal.submit("go");
  expect((await model.request(0)).text).toContain(project.path("../extra"));
});
