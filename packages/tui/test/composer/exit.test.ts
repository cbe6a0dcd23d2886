import { CODEX_BIN, KEY, runCodex, say, stall, TestProject, TestTerminal, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { openChat, readyChat } from "../chat.ts";

function expectModesOff({ emulator, output }: TestTerminal) {
  expect([emulator.modes.bracketedPasteMode, emulator.modes.sendFocusMode, emulator.buffer.active.type]).toEqual([
    false,
    false,
    "normal",
  ]);
  expect(output.lastIndexOf("\u001b[?25h")).toBeGreaterThan(output.lastIndexOf("\u001b[?25l"));
}

test("Ctrl+C clears, then interrupts, then quits with the tokens and the way back", async () => {
  const { terminal, model } = await openChat({ replies: [say("One."), stall()], args: ["go"] });
  await terminal.settles("One.");
  await terminal.submit("more");
  await model.request(1);
  terminal.press("draft", KEY.ctrl("c"), KEY.ctrl("c"));
  await terminal.settles("Interrupted");
  terminal.press(KEY.ctrl("c"));
  expect(await terminal.exited()).toBe(0);
  expect(terminal.history).toMatch(
    /Interrupted\.\n\nTokens: 10 in \(0 cached\), 5 out, ~\$0\.0002\nTo go on: codex resume [\da-f-]{36}$/,
  );
  expectModesOff(terminal);
});

test.for([
  ["SIGTERM", 143, ""],
  ["SIGUSR2", 1, `--import=data:text/javascript,process.on(%22SIGUSR2%22,()=>{throw(Error(%22boom%22))})`],
] as const)("after %s in the pager the terminal is as it was", async ([signal, status, NODE_OPTIONS]) => {
  const { terminal } = await openChat({ replies: [say("One.")], args: ["go"], env: { NODE_OPTIONS } });
  await terminal.settles("One.");
  terminal.press(KEY.ctrl("t"));
  await terminal.shows("Transcript");
  terminal.process.kill(signal);
  expect([await terminal.exited(), terminal.history.includes("error: boom")]).toEqual([status, status === 1]);
  expectModesOff(terminal);
});

test.for([
  { how: "directly", start: "" },
  { how: "by a script", start: `sh -c '"$@"; true' sh ` },
])("started $how, Ctrl+Z gives the shell a sane terminal, and fg brings the draft back", async ({ start }) => {
  const terminal = new TestTerminal(await TestProject.create(), [], {
    command: ["bash", "--norc", "--noediting"],
    env: { PS1: "$ " },
  });
  terminal.press(`${start}"${process.execPath}" "${CODEX_BIN}"\r`);
  await terminal.shows("· main");
  terminal.press("draft", KEY.ctrl("z"));
  await terminal.shows("Stopped");
  expectModesOff(terminal);
  await terminal.submit("fg");
  await until(() => terminal.beforeCursor === "› draft", "the draft");
});

test("Ctrl+C in the editor ends the editor, and the chat keeps the draft", async () => {
  const { terminal } = await readyChat({ env: { EDITOR: "echo editing; cat >/dev/null; true" } });
  terminal.press("my draft", KEY.ctrl("g"));
  await terminal.shows("editing");
  terminal.press(KEY.ctrl("c"));
  await terminal.shows(/unchanged[^]*› my draft/);
  terminal.process.kill("SIGINT");
  expect(await terminal.exited()).toBe(130);
});

test("with no terminal it points to exec, and a bad config leaves the terminal alone", async () => {
  const project = await TestProject.create({ config: "sandbox_mode = 5" });
  expect(await runCodex(project, [])).toMatchObject({ status: 1, stderr: expect.stringContaining("codex exec") });
  const terminal = new TestTerminal(project, []);
  expect([await terminal.exited(), terminal.history]).toEqual([1, expect.stringContaining("sandbox_mode")]);
  expectModesOff(terminal);
});
