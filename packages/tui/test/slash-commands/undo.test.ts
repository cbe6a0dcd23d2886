import { callTool, KEY, runCommand, say, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { readyChat } from "../chat.ts";

const edit = (old_text, new_text) => callTool("edit_file", { path: "a.txt", old_text, new_text });

test("/undo previews and asks about later edits; /rewind takes files and conversation back; /redo reverses it", async () => {
  const { terminal, project } = await readyChat({
    files: { "a.txt": "0" },
    replies: [edit("0", "1"), say("first done"), edit("1", "2"), say("second done")],
  });
  for (const name of ["first", "second"]) {
    await terminal.submit(name);
    await terminal.shows(new RegExp(`${name} done\\n\\n── Worked`));
  }
  project.write({ "a.txt": "mine" });
  await terminal.submit("/undo");
  await terminal.shows(/Undo the changes of "second"\?[^]*Revert a\.txt.*\n│ Edited since: a\.txt[^]*overwrite/);
  terminal.press("n");
  await terminal.shows("› Ask");
  expect(project.read("a.txt")).toBe("mine");

  project.write({ "a.txt": "2" });
  await terminal.submit("/rewind");
  await terminal.shows("Go back to before");
  terminal.press("first", KEY.enter);
  await terminal.shows("What should go back?");
  terminal.press("b");
  await terminal.shows("Undo the changes of 2 turns?");
  terminal.press("y");
  await terminal.shows(/returns to the original\.\n\n.*\n│ › first/);
  expect(project.read("a.txt")).toBe("0");

  terminal.press("\u0015");
  await terminal.submit("/redo");
  await terminal.shows(/Redo the changes of 2 turns\?.*\n│ Apply the edit again: a\.txt/);
  terminal.press("y");
  await terminal.settles("Redid a.txt");
  await until(() => /Redid a\.txt[^]*second done/.test(terminal.history), "the original thread");
  expect(project.read("a.txt")).toBe("2");
});

test("an approval can be saved as a rule, and /decisions tells of it", async () => {
  const calls = ["a", "b"].map((name) => runCommand(`touch ${name}`, { prefix_rule: ["touch"] }));
  const { terminal } = await readyChat({ args: ["-a", "untrusted"], replies: [calls, say("done")] });
  await terminal.submit("go");
  await terminal.shows("always allow, with no sandbox: touch …");
  terminal.press("p");
  await terminal.shows(/done\n\n── Worked/);
  await terminal.submit("/decisions");
  await terminal.shows(/touch a\n +Approved[^]*touch b\n +Allowed, with no sandbox\. A rule allows it/);
  expect(terminal.screen).toContain("Decisions");
});

test("/undo earlier takes back one chosen turn", async () => {
  const add = (path) => callTool("write_file", { path, content: "x" });
  const { terminal, project } = await readyChat({
    replies: [add("a"), say("first done"), add("b"), say("second done")],
  });
  for (const name of ["first", "second"]) {
    await terminal.submit(name);
    await terminal.shows(new RegExp(`${name} done\\n\\n── Worked`));
  }
  await terminal.submit("/undo earlier");
  await terminal.shows("Undo only the changes of");
  terminal.press("first", KEY.enter);
  await terminal.shows('Undo the changes of "first"?');
  terminal.press("y");
  await terminal.shows("Undid a.");
  expect([project.read("a"), project.read("b")]).toEqual([null, "x"]);
});
