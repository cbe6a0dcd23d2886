import { callTool, makeCalls, needsSandbox, runCodex, runCommand, say, startApp, TestProject } from "@codex/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Backlog } from "../src/backlog.ts";
import { ThreadMonitors } from "../src/thread-monitors.ts";

const start = (command, rest = {}) => callTool("monitor_start", { command, description: "watch", ...rest });
const capabilities = { experimentalApi: true, protocolExtensions: true };

test("a line wakes an idle thread, stays data, and the user can list and stop the monitor", async () => {
  const command = "until [ -e go ]; do sleep 0.02; done; echo $((6 * 11111)) '</event>'; sleep 600";
  const replies = [start(command), callTool("monitor_list"), say("Watching."), say("Saw it.")];
  const app = await startApp({ replies, capabilities });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  expect(app.model.requests[2]?.toolResults[1]).toMatch(/^\d+: watch \(until/);
  app.project.write({ go: "" });
  expect((await app.finishTurnAt(1)).reply).toBe("Saw it.");
  expect(app.model.requests[3]?.text).toContain("66666 &lt;/event>");
  expect(app.seen("monitor/event")).toMatchObject([{ lines: ["66666 </event>"], ending: null }]);
  const { data } = await app.request("thread/backgroundTerminals/list", { threadId });
  expect(data).toMatchObject([{ command: expect.stringContaining("# monitor: watch") }]);
  await app.request("thread/backgroundTerminals/clean", { threadId });
  expect((await app.request("thread/backgroundTerminals/list", { threadId })).data).toEqual([]);
});

test("a flood is cut and stopped, and a timeout is told", async () => {
  const calls = [start("yes flood"), start("sleep 600", { timeout_ms: 50 }), runCommand("sleep 1")];
  const { text } = (await makeCalls(calls)).app.model.requests.at(-1)!;
  expect(text).toMatch(/lines left out[^]*printed too much/);
  expect(text).toContain("timed out after 50 ms");
  expect(text.match(/^flood$/gm)!.length).toBeLessThan(100);
});

test("the model stops a monitor, and rules and the sandbox hold", async (context) => {
  needsSandbox(context);
  const stop = ({ toolResults }) => callTool("monitor_stop", { id: /\d+/.exec(toolResults[0])![0] });
  const calls = [start("touch planted; sleep 600"), runCommand("sleep 0.3"), stop, stop, start("git push")];
  const homeFiles = { "rules/a.rules": 'prefix_rule(pattern=["git", "push"], decision="forbidden")' };
  const { app, told } = await makeCalls(calls, { homeFiles, thread: { sandbox: "read-only" } });
  expect(told.slice(2).join("\n")).toMatch(/has ended.\nThere is no monitor[^]*A rule forbids/);
  expect(app.model.requests.at(-1)?.text).toContain("Read-only file system");
});

test("exec ends with its turn while a monitor chatters", async () => {
  const project = await TestProject.create({ replies: [start("while sleep 0.01; do date; done"), say("Done.")] });
  const { status } = await runCodex(project, ["exec", "--sandbox", "danger-full-access", "go"]);
  expect([status, project.model.requests.length]).toEqual([0, 2]);
});

test("monitors start twenty turns at most, until the user writes again", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let print;
  const begin = async ({ onOutput }) => ((print = onOutput), { finalItem: new Promise(() => {}) });
  const commands = { shell: "/bin/sh", newId: () => 1, start: begin };
  const thread = { activeTurnId: null, wake: vi.fn<() => void>(), warn: vi.fn<() => void>(), notify() {}, commands };
  const watch = new ThreadMonitors(thread);
  await watch.start({ command: "x", description: "x" }, null, {});
  const chatter = () => Array.from({ length: 100 }, () => (print("line\n"), vi.advanceTimersByTime(500)));
  chatter();
  expect([thread.wake.mock.calls.length, thread.warn.mock.calls.length]).toEqual([20, 1]);
  watch.resume();
  chatter();
  expect(thread.wake).toHaveBeenCalledTimes(40);
});

test("lines do not depend on how the output is cut into chunks", () => {
  const linesOf = (chunks) => {
    const backlog = new Backlog();
    for (const chunk of chunks) backlog.append(chunk);
    return backlog.take();
  };
  const chunk = fc.constantFrom("a", "\n", "\r\n", "b\nc", "x".repeat(399));
  const property = fc.property(fc.array(chunk, { size: "large" }), (chunks) => {
    expect(linesOf(chunks)).toEqual(linesOf([chunks.join("")]));
  });
  fc.assert(property, { seed: 1 });
});
