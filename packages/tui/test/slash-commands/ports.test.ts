import { KEY, needsSandbox, runCommand, say } from "@codex/testkit";
import { expect, test } from "vitest";
import { openChat } from "../chat.ts";

test("a server in the sandbox is announced, and /ports opens and closes it", async (context) => {
  needsSandbox(context);
  const serve = runCommand(`${process.execPath} -e 'http.createServer((_, r) => r.end("inside")).listen(0)' &`);
  const { terminal } = await openChat({ replies: [serve, say("Started.")], args: ["-s", "workspace-write", "go"] });
  await terminal.shows(/A server listens on port \d+ in the sandbox\. \/ports \d+ opens it/);
  await terminal.submit("/ports");
  await terminal.shows(/Servers[^]*in the sandbox only/);
  terminal.press(KEY.enter);
  await terminal.shows(/is at http:\S+\//);
  const [, port, url] = /port (\d+) is at (\S+)/.exec(terminal.screen);
  expect(await (await fetch(url)).text()).toBe("inside");
  await terminal.submit(`/ports close ${port}`);
  await terminal.shows("is no longer forwarded");
});
