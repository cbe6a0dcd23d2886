import { KEY, say } from "@codex/testkit";
import { expect, test } from "vitest";
import { readyChat } from "../chat.ts";

test("a proposed memory is put to the user after the turn, and /memory forgets it", async () => {
  const { terminal } = await readyChat({
    replies: [say('Noted.<memory scope="user" key="k">Likes tabs</memory>', { chunk: 4 })],
  });
  await terminal.submit("go");
  await terminal.shows(/Remember this everywhere\?.*\n│ Likes tabs/);
  terminal.press("y");
  await terminal.shows("Remembered.");
  await terminal.submit("/memory");
  await terminal.shows(/Memories[^]*Likes tabs/);
  terminal.press(KEY.enter);
  await terminal.shows("Forget it");
  terminal.press("f");
  await terminal.shows("Forgotten.");
  expect(terminal.history).not.toContain("<memory");
});

test("the question shows the memory that would be replaced", async () => {
  const tag = (text: string) => `<memory scope="user" key="k">${text}</memory>`;
  const { terminal } = await readyChat({ replies: [say(`Noted.${tag("Likes tabs")}${tag("Likes spaces")}`)] });
  await terminal.submit("go");
  await terminal.shows(/Remember this everywhere\?.*\n│ Likes tabs/);
  terminal.press("y");
  await terminal.shows(/Likes spaces[\s│]+It replaces: Likes tabs/);
  terminal.press("n");
  await terminal.shows("Not remembered.");
});

test("a proposal is edited before it is accepted", async () => {
  const { terminal } = await readyChat({ replies: [say('Noted.<memory scope="user" key="k">Likes tabs</memory>')] });
  await terminal.submit("go");
  await terminal.shows("Edit it first");
  terminal.press("e");
  await terminal.shows("Edit the memory");
  await terminal.submit(" in Go");
  await terminal.shows(/Remember this everywhere\?.*\n│ Likes tabs in Go/);
  terminal.press("y");
  await terminal.shows("Remembered.");
});
