import { KEY, say } from "@codex/testkit";
import { expect, test } from "vitest";
import { readyChat } from "../chat.ts";

const replies = (_: unknown, index: number) => say(`reply-${index}`);
const hooks = (command) => JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] } });

test("skills and saved prompts are completed and sent", async () => {
  const files = {
    ".agents/skills/ship/SKILL.md": "---\ndescription: Ships it\n---\nSHIP-STEPS",
    ".codex/prompts/tidy.md": "---\ndescription: Tidies up\nargument-hint: FILE\n---\nTidy $1 now",
  };
  const { terminal, model } = await readyChat({ replies, files });
  terminal.press("/tid");
  await terminal.shows("Tidies up");
  terminal.press(KEY.enter);
  await terminal.shows(/› \/tidy/);
  await terminal.submit("a.ts");
  await terminal.settles("reply-0");
  terminal.press("$sh");
  await terminal.shows("Ships it");
  terminal.press(KEY.enter);
  await terminal.shows(/› \$ship/);
  await terminal.submit("please");
  expect(JSON.stringify((await model.request(1)).body)).toMatch(/Tidy a\.ts now.*SHIP-STEPS.*\$ship please/);
  await terminal.settles("reply-1");
  await terminal.submit("/skills");
  await terminal.shows("Ships it");
  terminal.press(KEY.enter);
  await terminal.shows("Switch it off");
  terminal.press("2");
  await terminal.shows("ship is off");
});

test("/hooks trusts a hook, /plugins enables a plugin, and their runs show", async () => {
  const files = {
    ".codex/hooks.json": hooks("echo own-$((1+1))"),
    "p/.codex-plugin/plugin.json": '{"name":"birds"}',
    "p/hooks/hooks.json": hooks("echo bird-$((1+2))"),
  };
  const { terminal } = await readyChat({ replies, files });
  await terminal.submit("/hooks");
  await terminal.shows("(untrusted)");
  terminal.press("1");
  await terminal.shows("Trust it");
  terminal.press("1");
  await terminal.shows("(trusted)");
  terminal.press("\x03");
  await terminal.submit("/plugins ./p");
  await terminal.shows("runs echo bird-");
  terminal.press("1");
  await terminal.shows("Switch it off");
  terminal.press("\x03");
  await terminal.shows("birds@local is on");
  await terminal.submit("go");
  await terminal.shows("hook added own-2");
  await terminal.shows("hook added bird-3");
  expect(terminal.screen).not.toContain("Warning");
});
