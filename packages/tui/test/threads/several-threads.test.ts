import { callTool, KEY, runCommand, say, stall, until, waitFor } from "@codex/testkit";
import { expect, test } from "vitest";
import { lastMessage, openChat } from "../chat.ts";

const THREADS_KEY = KEY.ctrl("s");
const escalated = { sandbox_permissions: "require_escalated", justification: "reason-given" };

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** Answers by the first word that a request holds. Each list of replies is used up in order. */
const byWord = (scripts) => (request) =>
  Object.entries<unknown[]>(scripts)
    .find(([word]) => request.text.includes(word))![1]
    .shift();

const titles = (terminal) => [...terminal.output.matchAll(/\]0;([^\p{Cc}]+)/gu)].map(([, title]) => title);

test("a thread goes on behind a new one, and its approval waits in the footer until the user goes there", async () => {
  const first = gate();
  const replies = byWord({
    KESTREL: [say("second-answer")],
    "first task": [[waitFor(first.opened), runCommand("touch made", escalated)], say("first-answer")],
  });
  const { terminal, project, model } = await openChat({ replies, args: ["please do the first task. In full."] });
  await model.request(0);
  await terminal.submit("/new");
  await terminal.shows("Other threads: 1 working");
  await terminal.submit("KESTREL");
  await terminal.settles("second-answer");
  first.open();
  await terminal.shows("Needs your answer: Do the first task");
  expect(terminal.screen).not.toContain("reason-given");
  expect(titles(terminal)).toContain("Working · Do the first task · codex");
  expect(titles(terminal).at(-1)).toBe("Needs you · KESTREL · codex");

  terminal.press(THREADS_KEY);
  await terminal.shows(/needs you +Do the first task[^]*idle +KESTREL/);
  terminal.press(KEY.enter);
  await terminal.shows("reason-given");
  terminal.press("y");
  await terminal.settles("first-answer");
  expect(project.read("made")).toBe("");
  expect(titles(terminal).at(-1)).toBe("Ready · Do the first task · codex");
});

test("an approval that the user leaves is put again, and is not answered for them", async () => {
  const replies = byWord({ KESTREL: [runCommand("touch made", escalated), say("made-it")], first: [say("reply-0")] });
  const { terminal, project } = await openChat({ replies, args: ["first"] });
  await terminal.settles("reply-0");
  await terminal.submit("/new");
  await terminal.settles("This is a new thread");
  await terminal.submit("KESTREL");
  await terminal.shows("reason-given");
  terminal.press(THREADS_KEY);
  await terminal.shows(/idle +First/);
  await terminal.submit("first");
  await terminal.shows("Needs your answer: KESTREL");
  terminal.press(THREADS_KEY);
  await terminal.shows(/needs you +KESTREL/);
  terminal.press(KEY.enter);
  await terminal.shows("reason-given");
  terminal.press("y");
  await terminal.settles("made-it");
  expect(project.read("made")).toBe("");
});

test("a queued message goes to its own thread while another is in view, and the user sees what they missed", async () => {
  const first = gate();
  const replies = [[say("half-"), waitFor(first.opened), say("first-answer")], say("queued-answer")];
  const { terminal, model } = await openChat({ replies, args: ["first"] });
  await terminal.shows("half-");
  await terminal.submit("and then this", KEY.tab);
  await terminal.submit("/new");
  await terminal.shows("leads back to it");
  first.open();
  await terminal.shows("Other threads: 1 done");
  expect(lastMessage(model.requests[1])).toBe("and then this");
  expect(model.requests[1].text).toContain("first-answer");
  expect(terminal.history).not.toContain("queued-answer");
  terminal.press(THREADS_KEY);
  await terminal.shows(/done +First/);
  terminal.press(KEY.enter);
  await terminal.settles("queued-answer");
  expect(terminal.history).toMatch(/first-answer[^]*and then this[^]*queued-answer/);
});

test("/side during a turn is told to leave the task alone, and the way back finds the turn still running", async () => {
  const first = gate();
  const replies = byWord({
    KESTREL: [say("side-answer")],
    first: [[say("so-far"), waitFor(first.opened), runCommand("echo went-on")], say("main-answer")],
  });
  const { terminal, model } = await openChat({ replies, args: ["--yolo", "first"] });
  await terminal.shows("so-far");
  await terminal.submit("/side what is KESTREL");
  await terminal.settles("side-answer");
  expect(model.requests[1].text).toContain("Do not go on with that task");
  await terminal.submit("/side");
  await terminal.shows(/Back in the main thread[^]*interrupts/);
  first.open();
  await terminal.settles("main-answer");
  expect(terminal.history).toMatch(/went-on[^]*main-answer/);
  expect(model.requests[2].text).not.toContain("KESTREL");
});

test("quitting asks while another thread runs, and says what it stopped", async () => {
  const replies = [runCommand("sleep 300", { yield_time_ms: 250 }), stall()];
  const { terminal, model } = await openChat({ replies, args: ["--yolo", "long job"] });
  await model.request(1);
  await terminal.submit("/new");
  await terminal.shows("leads back to it");
  await terminal.submit("/quit");
  await terminal.shows(/1 other thread is still running[^]*Long job \(working\)[^]*sleep 300/);
  terminal.press("y");
  expect(await terminal.exited()).toBe(0);
  expect(terminal.history).toMatch(
    /Quitting stopped:\n +Long job[^]*sleep 300\nTo go on with "Long job": codex resume/,
  );
  expect(terminal.output).toContain("\u001b[23;0t");
});

test("a name wins over the title, and is only text in the terminal's title", async () => {
  const { terminal } = await openChat({ replies: [say("reply-0")], args: ["fix \u001b]0;planted\u0007 it"] });
  await terminal.settles("reply-0");
  await terminal.submit("/rename My name");
  await until(() => titles(terminal).at(-1) === "Ready · My name · codex", "the name in the title");
  expect(terminal.output).not.toContain("\u001b]0;planted");
});

test("one key sends a command to the background, where the footer and /ps show it", async () => {
  const server = runCommand("echo ready on http://localhost:4321; while :; do date; sleep 0.1; done", {
    yield_time_ms: 200_000,
  });
  const { terminal, model } = await openChat({ replies: [server, say("moved-on")], args: ["--yolo", "serve"] });
  await terminal.shows(/to background/);
  await terminal.shows(/\d\d:\d\d:\d\d/);
  terminal.press(KEY.ctrl("x"));
  await terminal.settles("moved-on");
  expect(model.requests[1].toolResults.at(-1)).toMatch(
    /running with session ID[^]*sent this command to the background/,
  );
  await terminal.shows(/Running: echo ready.* :4321 · \/ps/);
  await terminal.submit("/ps");
  await terminal.shows(/Running commands\n +\d+ +echo ready.*\n.*\n[^]*Listening on 4321/);
  await terminal.submit("/stop");
  await until(() => !terminal.screen.includes("Running: echo"), "the footer to clear");
});

test("the user's own command goes to the background too, and the model hears of it when it ends", async () => {
  const { terminal, model, project } = await openChat({ replies: [say("reply-0"), say("reply-1")], args: ["first"] });
  await terminal.settles("reply-0");
  await terminal.submit("!echo be$((1+1))gun; until [ -e go ]; do sleep 0.05; done; echo ended-$((2+2))");
  await terminal.shows("be2gun");
  terminal.press(KEY.ctrl("x"));
  await terminal.settles("goes on in the background");
  project.write({ go: "" });
  await terminal.settles("ended-4");
  await terminal.submit("next");
  expect((await model.request(1)).text).toContain("ended-4");
});

test("a sub-agent has a named row with its step, and its report is rendered", async () => {
  const replies = byWord({
    "Another agent gave you": [runCommand("until [ -e go ]; do sleep 0.05; done"), say("Found **two** bugs:\n\n- one")],
    delegate: [callTool("spawn_agent", { task_name: "scout", message: "look" }), say("waiting"), say("all-done")],
  });
  const { terminal, project } = await openChat({ replies, args: ["--yolo", "delegate"] });
  await terminal.shows(/scout +Running until \[ -e go/);
  project.write({ go: "" });
  await terminal.settles("all-done");
  expect(terminal.history).toMatch(/Started the agent scout[^]*Report of scout\n +Found two bugs:/);
});
