import { applyPatch, callTool, itemsOf, runCommand, say, startApp, think } from "@codex/testkit";
import { expect, test } from "vitest";

const SLIPS = [
  ["an empty reply", [], /arrived empty/, /sent an empty reply/],
  ["reasoning alone", think("Hmm."), /only reasoning/, /reasoning with no answer/],
  ["thoughts alone", say("<think>Hmm."), /only reasoning/, /reasoning with no answer/],
  ["a call as text", say('<tool_call>\n{"name": "exec_command"}\n</tool_call>'), /written as text/, /call as text/],
];

test.for(SLIPS)(
  "%s is sent back with the cause, and fails the turn the third time",
  async ([, slip, note, failure]) => {
    const app = await startApp({ wire: "chat", model: "qwen3", replies: [slip, say("Done."), slip, slip, slip] });
    expect(await app.ask("go")).toMatchObject({ status: "completed", reply: "Done." });
    expect(app.model.requests[1].text).toMatch(note);
    expect(await app.ask("go")).toMatchObject({ status: "failed", error: { message: expect.stringMatching(failure) } });
    expect(app.model.requests).toHaveLength(5);
  },
);

test.for(["responses", "chat"])(
  "thoughts in a message on %s are shown as reasoning, and kept in the history",
  async (wire) => {
    const text = "<think>\nmulling\n</think>\n\nUse `<think>` tags.";
    const app = await startApp({ wire, replies: [say(text, { chunk: 3 }), say("Two.")] });
    const threadId = await app.startThread();
    const turn = await app.runTurn(threadId, "one");
    expect(turn.items.slice(1)).toMatchObject([{ content: ["\nmulling\n"] }, { text: "Use `<think>` tags." }]);
    expect(
      app
        .seen("item/agentMessage/delta")
        .map(({ delta }) => delta)
        .join(""),
    ).toBe("Use `<think>` tags.");
    await app.runTurn(threadId, "two");
    expect(app.model.requests[1].text).toContain(text);
  },
);

test("the last call of a reply that hit the output limit does not run, even if its JSON is whole", async () => {
  const write = (path) => callTool("write_file", { path, content: "half" });
  const cut = {
    kind: "raw",
    event: { type: "response.incomplete", response: { incomplete_details: { reason: "max_output_tokens" } } },
  };
  const app = await startApp({ replies: [[write("a"), write("b"), cut], say("Done.")] });
  expect(await app.ask("go")).toMatchObject({ status: "completed", reply: "Done." });
  expect([app.project.read("a"), app.project.read("b")]).toEqual(["half", null]);
  expect(app.model.requests[1].toolResults[1]).toMatch(/cut off at the output limit/);
});

test.for([1, 3])("a cycle of %i calls is pointed out, and then stopped", async (length) => {
  const app = await startApp({ replies: (_, index) => runCommand(`cat missing-${index % length}`) });
  expect(await app.ask("go")).toMatchObject({
    status: "failed",
    error: { message: expect.stringMatching(/repeating/) },
  });
  expect(app.model.requests).toHaveLength(length + 10);
  expect(app.model.requests.findIndex(({ text }) => text.includes("You are repeating"))).toBe(length + 2);
});

test.for([
  ["a call whose result changes", "repeat_limit = 2", () => runCommand("echo >> log; wc -l log")],
  ["any call, with no limit", "repeat_limit = 0", () => runCommand("true")],
  [
    "waiting on a running command",
    "repeat_limit = 2",
    ({ toolResults: [first] }) =>
      first
        ? callTool("write_stdin", { session_id: /session ID (\d+)/.exec(first)[1], yield_time_ms: 1 })
        : runCommand("sleep 60", { yield_time_ms: 1 }),
  ],
])("%s is no loop", async ([, config, reply]) => {
  const app = await startApp({ config, replies: (request, index) => (index < 5 ? reply(request) : say("Done.")) });
  expect(await app.ask("go")).toMatchObject({ status: "completed", reply: "Done." });
  expect(app.model.requests.at(-1).text).not.toContain("You are repeating");
});

const add = (name) => applyPatch(`*** Begin Patch\n*** Add File: ${name}\n+x\n*** End Patch`);
const TESTED = { "package.json": '{"scripts":{"test":"true"}}' };

test.for([
  ["code and nothing after it", TESTED, [runCommand("true"), add("a.js")], 1],
  ["code and then a command", TESTED, [add("a.js"), runCommand("true")], 0],
  ["only prose", TESTED, [add("notes.md")], 0],
  ["code in a project with no tests", {}, [add("a.js")], 0],
])("reminders of the tests after %s", async ([, files, calls, count]) => {
  const app = await startApp({ files, replies: (_, index) => calls[index] ?? say("Done.") });
  expect((await app.ask("go")).status).toBe("completed");
  expect(app.model.requests).toHaveLength(calls.length + 1 + count);
  expect(
    app.model.requests.at(-1).text.split("ran nothing afterwards. Run the tests that cover it (npm test)"),
  ).toHaveLength(count + 1);
});

test("a script of the fake provider is never sent back", async () => {
  const script = `${JSON.stringify({ calls: [{ name: "write_file", arguments: { path: "a.js", content: "x" } }] })}\n{}\n`;
  const app = await startApp({ files: { ...TESTED, "script.jsonl": script } });
  const turn = await app.ask("go", { modelProvider: "fake", model: app.project.path("script.jsonl") });
  expect(turn.status).toBe("completed");
  expect(itemsOf(turn, "fileChange")).toHaveLength(1);
});
