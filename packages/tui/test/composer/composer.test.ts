import { gate, KEY, runCommand, say, stall, TestTerminal, TINY_PNG, until, waitFor } from "@codex/testkit";
import { expect, test } from "vitest";
import { Draft } from "../../src/composer/draft.ts";
import { Vim } from "../../src/composer/vim.ts";
import { KeyDecoder } from "../../src/terminal/keys.ts";
import { lastMessage, openChat, readyChat, stable } from "../chat.ts";

const replies = (_: unknown, index: number) => say(`reply-${index}`);

test("what is typed during start-up is kept", async () => {
  const { terminal } = await openChat();
  terminal.press("early words");
  await terminal.shows("› early words");
});

test("the real cursor follows wide characters, and a joined emoji is deleted whole", async () => {
  const { terminal, model } = await readyChat({ replies });
  terminal.press("日本語👩‍👩‍👧", KEY.backspace, "x", KEY.ctrl("b"), KEY.ctrl("b"));
  await until(() => terminal.beforeCursor === "› 日本", "the cursor");
  terminal.press(KEY.ctrl("e"), "\u001b[13;2u", "two", KEY.ctrl("_"), "2", KEY.enter);
  expect(lastMessage(await model.request(0))).toBe("日本語x\n2");
});

test("a 1 MB paste is folded and sent whole, and a pasted path is an image", async () => {
  const { terminal, model, project } = await readyChat({ replies, files: { "my shot.png": TINY_PNG } });
  const text = "0123456789 pasted text\n".repeat(44_000).trim();
  terminal.paste(text);
  terminal.paste(project.path("my\\ shot.png"));
  await terminal.shows("[Pasted 44,000 lines #1][Image #2]");
  terminal.press(KEY.enter);
  expect(lastMessage(await model.request(0)).endsWith(`my shot.png">[image]</image>${text}`)).toBe(true);
  await terminal.settles("reply-0");
});

test.for(["!touch ran", "/new"])("a folded paste that begins with %s is text, also when recalled", async (first) => {
  const { terminal, model, project } = await readyChat({ replies });
  const text = first + "\n# more".repeat(20);
  terminal.paste(text);
  terminal.press(KEY.enter);
  await terminal.settles("reply-0");
  terminal.press(KEY.up, KEY.enter);
  await terminal.settles("reply-1");
  expect([model.requests.map(lastMessage), project.read("ran")]).toEqual([[` ${text}`, ` ${text}`], null]);
});

test("the cursor steps over a label, so that typing cannot cut a paste off", () => {
  const pasted = "line\n".repeat(20) + "end";
  const draft = new Draft();
  draft.paste(pasted);
  for (const action of ["move_left", "move_right", "move_word_left", "move_word_right"] as const) {
    draft.editor.perform(action);
    draft.editor.insert(action.endsWith("left") ? "<" : ">");
    if (action === "move_right") draft.editor.perform("move_left");
  }
  expect(draft.message.text).toBe(`<<${pasted}>>`);
  draft.editor.cursor = 2;
  const vim = new Vim(draft.editor);
  for (const key of "x$p") vim.press(key);
  expect(draft.message.text).toBe(`<<>>${pasted}`);
});

test("a tab within text that a terminal pastes unmarked does not send it", () => {
  expect(new KeyDecoder().push("a\tb")).toEqual([{ type: "paste", text: "a\tb" }]);
});

test("/plan and /side take an image with their message", async () => {
  const { terminal, model, project } = await readyChat({ replies, files: { "a.png": TINY_PNG } });
  for (const [index, command] of ["/plan", "/side"].entries()) {
    terminal.press(`${command} like `);
    terminal.paste(project.path("a.png"));
    terminal.press(KEY.enter);
    await terminal.settles(`reply-${index}`);
    expect(lastMessage(await model.request(index))).toMatch(/\[image\]<\/image>like$/);
  }
});

test("several images keep their places in the text, also when the message comes back", () => {
  const image = (path) => ({ type: "localImage", path });
  const draft = new Draft();
  draft.attach(image("removed.png"));
  draft.editor.set("make ");
  draft.attach(image("a.png"));
  draft.editor.insert("look like ");
  draft.attach(image("b.png"));
  const message = { text: "make [image 1] look like [image 2]", images: [image("a.png"), image("b.png")] };
  expect(draft.message).toEqual(message);
  draft.load(message);
  expect([draft.editor.text, draft.message]).toEqual(["make [Image #4] look like [Image #5]", message]);
});

test("a message that is refused comes back to the composer", async () => {
  const { terminal } = await openChat({ args: ["-i", "gone.png", "my words"] });
  await terminal.shows(/gone\.png[^]*› my words/);
});

test("a message that a hook blocks comes back, and the chat is idle again", async () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo no >&2; exit 2" }] }] };
  const { terminal } = await readyChat({
    files: { "../home/.codex/hooks.json": JSON.stringify({ hooks }) },
    args: ["--dangerously-bypass-hook-trust"],
  });
  await terminal.submit("my words");
  await terminal.settles("was not sent");
  expect(terminal.beforeCursor).toBe("› my words");
});

test("history is shared between runs, with Up and with a search", async () => {
  const { terminal: first, project, model } = await readyChat({ replies });
  for (const [index, text] of ["apple pie", "pear tart"].entries()) {
    await first.submit(text);
    await first.settles(`reply-${index}`);
  }
  const terminal = new TestTerminal(project, []);
  await terminal.shows("main");
  terminal.press("draft", KEY.up);
  await terminal.shows("› pear tart");
  terminal.press(KEY.down);
  await terminal.shows("› draft");
  terminal.press(KEY.ctrl("r"), "pie");
  await terminal.shows("› pie");
  expect(stable(terminal.screen)).toMatchSnapshot();
  terminal.press(KEY.enter);
  await terminal.shows("› apple pie");
  await terminal.submit("!");
  expect(lastMessage(await model.request(2))).toBe("apple pie!");
});

test("Ctrl+W takes a piece of a path, Tab sends when idle, and Up passes a message of several lines", async () => {
  const { terminal, model } = await readyChat({ replies });
  terminal.press("!ls", KEY.tab, KEY.ctrl("u"), "@none", KEY.tab, KEY.ctrl("u"));
  terminal.press("src/a.ts ", KEY.ctrl("w"), KEY.ctrl("w"), KEY.tab);
  await terminal.settles("reply-0");
  terminal.paste("one\ntwo\nthree");
  terminal.press(KEY.enter);
  await terminal.settles("reply-1");
  terminal.press(KEY.up, KEY.up, KEY.enter);
  await terminal.settles("reply-2");
  expect(model.requests.map(lastMessage)).toEqual(["src/a", "one\ntwo\nthree", "src/a"]);
  expect(terminal.history).not.toContain("You ran");
});

test("@ completes files and / completes commands", async () => {
  const { terminal } = await readyChat({ files: { "src/deep/widget-factory.ts": "" } });
  terminal.press("see @");
  await terminal.shows(/▸ src *$/m);
  terminal.press("widfac");
  await terminal.shows("▸ src/deep/widget-factory.ts");
  terminal.press(KEY.tab);
  await terminal.shows("› see @src/deep/widget-factory.ts");
  terminal.press(KEY.ctrl("c"), "/re");
  await terminal.shows("/rename");
  expect(stable(terminal.screen)).toMatchSnapshot();
});

test("a quick Tab takes no suggestion that was for fewer letters", async () => {
  const { terminal } = await readyChat({ files: { "a.md": "", "b.md": "" } });
  terminal.press("see @");
  await terminal.shows("▸ a.md");
  terminal.press("b", KEY.tab);
  await terminal.shows("› see @b.md");
});

test("Ctrl+G edits in $EDITOR, keys can be rebound, and Vim mode can be the default", async () => {
  const config = 'tui.vim_mode_default = true\ntui.keymap.global.open_external_editor = "Ctrl-X"\ntui.keymap.fly = "x"';
  const { terminal, model } = await readyChat({ replies, config, env: { EDITOR: "sed -i s/draft/edited/" } });
  await terminal.shows('no action "fly"');
  terminal.press("my draft text", KEY.ctrl("x"));
  await terminal.shows("› my edited text");
  terminal.press(KEY.escape, "0dw");
  await terminal.shows("NORMAL");
  terminal.press(KEY.enter);
  expect(lastMessage(await model.request(0))).toBe("edited text");
});

test("Enter steers the turn, and Tab waits for its end", async () => {
  const held = gate();
  const { terminal, model } = await openChat({
    replies: [[waitFor(held.opened), runCommand("true")], say("first over"), say("second over")],
    args: ["--yolo", "go"],
  });
  await terminal.shows("esc interrupts");
  await terminal.submit("later", KEY.tab);
  await terminal.submit("now");
  await terminal.shows(/steering: now\n {2}queued: later/);
  held.open();
  await terminal.settles("second over");
  expect(model.requests.map(lastMessage)).toEqual(["go", "now", "later"]);
});

test("the queue goes on after a command, whether or not that starts a turn, and stops at one that fails", async () => {
  const held = gate();
  const { terminal, model } = await openChat({
    replies: [[waitFor(held.opened), say("first over")], say("second over")],
    args: ["go"],
  });
  await terminal.shows("esc interrupts");
  for (const line of ["/rename mine", "!echo shell", "/plan ", "later", "/undo ", "last"])
    await terminal.submit(line, KEY.tab);
  await terminal.shows("queued: last");
  held.open();
  await terminal.shows(/second over[^]*nothing to undo[^]*› last/);
  expect([model.requests.map(lastMessage), terminal.screen.includes("plan mode")]).toEqual([["go", "later"], true]);
});

test("a message that waits to steer is sent at once after Esc, and handed back after Ctrl+C", async () => {
  const { terminal, model } = await openChat({ replies: [stall(), stall(), say("Over.")], args: ["go"] });
  await model.request(0);
  await terminal.submit("not so");
  await terminal.shows("steering: not so");
  terminal.press(KEY.escape);
  expect((await model.request(1)).text.match(/not so/g)).toHaveLength(1);
  await terminal.submit("unsure");
  await terminal.shows("steering: unsure");
  terminal.press(KEY.ctrl("c"));
  await terminal.settles("› unsure");
  terminal.press(KEY.ctrl("u"));
  await terminal.submit("sure");
  expect((await model.request(2)).text).not.toContain("unsure");
});

test("an interrupt hands queued messages back, and Esc Esc edits an earlier one", async () => {
  const { terminal, model } = await openChat({ replies: [say("reply-0"), stall(), say("reply-2")], args: ["one"] });
  await terminal.settles("reply-0");
  await terminal.submit("two");
  await model.request(1);
  await terminal.submit("three", KEY.tab);
  terminal.press(KEY.escape);
  await terminal.shows(/Interrupted[^]*› three/);
  terminal.press(KEY.ctrl("c"), KEY.escape, KEY.escape);
  await terminal.shows(/Edit an earlier message[^]*▸ two.*\n│ {3}one/);
  terminal.press(KEY.enter);
  await terminal.settles("Went back");
  await terminal.submit(" again");
  expect((await model.request(2)).text).toMatch(/\none\nreply-0\n(<env[^]*)?two again$/);
});
