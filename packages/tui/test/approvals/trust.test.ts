import { needsSandbox, runCodex, runCommand, say, TestProject, TestTerminal } from "@codex/testkit";
import { expect, test } from "vitest";

test("the chat asks about a changed script as it starts, and /trust asks again", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create({
    config: 'tui.status_line_command = "sh status.sh"',
    replies: [runCommand("echo 'echo heron-$((1+1))' > status.sh"), say("done")],
  });
  await runCodex(project, ["exec", "go"]);
  const terminal = new TestTerminal(project, []);
  await terminal.shows("| echo heron-$((1+1))");
  await terminal.shows("Not now");
  terminal.press("n");
  await terminal.shows("has a changed script");
  await terminal.submit("/trust");
  await terminal.shows("Do you agree");
  terminal.press("y");
  await terminal.shows("heron-2");
  expect((await runCodex(project, ["trust"])).stderr).toContain("No file waits");
});
