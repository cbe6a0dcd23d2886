import { KEY, say, usage } from "@codex/testkit";
import { expect, test } from "vitest";
import { lastMessage, openChat, readyChat } from "../chat.ts";

test("/help fits a small window, mentions codex web, and reaches the last command", async () => {
  const { terminal } = await readyChat({ columns: 48, rows: 20 });
  await terminal.submit("/help");
  await terminal.shows(/codex web[^]*@file/);
  terminal.press("G");
  await terminal.shows("/quit");
  terminal.press("q");
  await terminal.settles("gpt-5.5");
});

test("? shows the keys without costing a message its first character", async () => {
  const { terminal, model } = await readyChat({ replies: [say("reply-0")] });
  terminal.press("?");
  await terminal.shows("ctrl+s threads");
  await terminal.submit("really");
  await terminal.settles("reply-0");
  expect(lastMessage(model.requests[0])).toBe("?really");
  expect(terminal.screen).not.toContain("ctrl+s threads");
});

test("an unknown command suggests the near one", async () => {
  const { terminal } = await readyChat();
  await terminal.submit("/modle");
  await terminal.shows("Did you mean /model?");
});

test("a key changes the effort of the next turn", async () => {
  const { terminal, model } = await readyChat({ replies: [say("reply-0")] });
  terminal.press("\u001b.");
  await terminal.shows("gpt-5.5 high");
  await terminal.submit("go");
  expect((await model.request(0)).body.reasoning).toMatchObject({ effort: "high" });
});

test("/compact passes on what to keep, and says what it freed", async () => {
  const replies = [[say("word ".repeat(3000) + "the-end"), usage({ input: 9000, output: 4000 })], say("summary")];
  const { terminal, model } = await openChat({ replies, args: ["first"] });
  await terminal.settles("the-end");
  await terminal.submit("/compact the KESTREL design");
  await terminal.shows(/Compacted the conversation and freed [\d,]+ tokens/);
  expect(lastMessage(model.requests[1])).toMatch(/keep this[^]*the KESTREL design$/);
});

test("a completed @name with a space in it is attached", async () => {
  const files = { "my notes.txt": "PLOVER\n" };
  const { terminal, model } = await readyChat({ replies: [say("reply-0")], files });
  terminal.press("read @mynot");
  await terminal.shows("my notes.txt");
  terminal.press(KEY.tab, KEY.enter);
  await terminal.settles("reply-0");
  expect(terminal.history).toContain("Attached my notes.txt (1 line)");
  expect(model.requests[0].text).toContain("PLOVER");
});

test("/add-dir holds in a new thread too", async () => {
  const { terminal, model, project } = await readyChat({ replies: [say("reply-0")], files: { "../extra dir/a": "" } });
  await terminal.submit("/add-dir '../extra dir'");
  await terminal.settles("Commands can write");
  await terminal.submit("/new");
  await terminal.settles("This is a new thread");
  await terminal.submit("go");
  expect((await model.request(0)).text).toContain(project.path("../extra dir"));
});
