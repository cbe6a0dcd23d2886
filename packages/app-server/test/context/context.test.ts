import { readFileSync } from "node:fs";
import {
  callTool,
  httpError,
  itemsOf,
  type RecordedRequest,
  runCommand,
  say,
  startApp,
  type Step,
  think,
  TINY_PNG,
  usage,
} from "@codex/testkit";
import { expect, test } from "vitest";

const WINDOW = "model_context_window = 32000";
const asksForSummary = ({ text }: RecordedRequest) => text.includes("about to be replaced by a summary");
const tokensIn = ({ body }: RecordedRequest) => Math.ceil(JSON.stringify(body).length / 3.3);
const overflow = (message = "too long") => httpError(400, message, { code: "context_length_exceeded" });
const imagesIn = ({ body }: RecordedRequest) => JSON.stringify(body).match(/(?<=base64,)[^"]+/g) ?? [];
const picture = (number: number) => Buffer.concat([TINY_PNG, Buffer.from([number])]);

test("old bulky output goes before anything is summarised, and stays gone after a restart", async () => {
  const bulky = (number: number) => runCommand(`seq ${number}000 ${number}999 | sed s/$/-padding/`);
  const first = await startApp({ replies: (_, index) => (index < 6 ? bulky(index + 1) : say("done")), config: WINDOW });
  const threadId = await first.startThread();
  const turn = await first.runTurn(threadId, "go");
  const results = first.model.requests[6]!.toolResults;
  expect([
    itemsOf(turn, "contextCompaction"),
    results[0]?.includes("Cut to save room"),
    results[5]?.includes("6500-padding"),
  ]).toEqual([[], true, true]);
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "more");
  expect(app.model.requests[7]?.toolResults).toEqual(results);
});

test("in mid-turn the request and the last exchange stay word for word, and a finished task is marked as such", async () => {
  const replies = [
    say("X is done."),
    [say("x".repeat(4000)), runCommand("echo OLDER")],
    [runCommand("echo NEWEST"), usage({ input: 30_000 })],
    say("SUMMARY"),
    say("done"),
  ];
  const app = await startApp({ replies, config: `${WINDOW}\ncompact_model = "cheap"` });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "Task X");
  expect((await app.runTurn(threadId, "Task  Y,\n  exactly")).reply).toBe("done");
  expect(app.model.requests.map(({ body }) => body.model).slice(2)).toEqual(["gpt-5.5", "cheap", "gpt-5.5"]);
  expect(app.model.requests[4]?.text).toMatch(
    /\nTask {2}Y,\n {2}exactly\n<conversation_summary>[^]*been answered:\n\n> Task X[^]*SUMMARY[^]*NEWEST\n$/,
  );
  expect(app.model.requests[4]?.text).not.toContain("OLDER");
});

test("an overflow is compacted and retried, and the window that it names is kept", async () => {
  const replies = [
    say("x".repeat(9000)),
    overflow("This model's maximum context length is 20000 tokens."),
    say("SUMMARY"),
    say("done"),
  ];
  const app = await startApp({ replies, model: "unknown" });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect((await app.runTurn(threadId, "two")).reply).toBe("done");
  expect(app.model.requests[3]?.text).toMatch(/SUMMARY[^]*\ntwo$/);
  expect(await app.request("thread/context/read", { threadId })).toMatchObject({
    window: 20_000,
    windowSource: "server",
  });
});

test("three compactions that free too little end the turn, and the thread goes on", async () => {
  let isFull = false;
  const work = (): Step[] => [say("fine"), ...(isFull ? [runCommand("true")] : [])];
  const app = await startApp({
    replies: (request) =>
      asksForSummary(request) ? say("wordy ".repeat(20_000)) : [...work(), usage({ input: isFull ? 30_000 : 100 })],
    config: WINDOW,
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  isFull = true;
  const turn = await app.runTurn(threadId, "two");
  expect([turn.error?.message, itemsOf(turn, "contextCompaction").length]).toEqual([
    expect.stringContaining("3 compactions in a row"),
    3,
  ]);
  isFull = false;
  expect((await app.runTurn(threadId, "three")).reply).toBe("fine");
});

test("a message too long for the window fails its turn and no later one", async () => {
  const app = await startApp({
    replies: (request) => (tokensIn(request) > 32_000 ? overflow() : say("fine")),
    config: WINDOW,
  });
  const threadId = await app.startThread();
  expect((await app.runTurn(threadId, "word ".repeat(60_000))).error?.codexErrorInfo).toBe("contextWindowExceeded");
  expect((await app.runTurn(threadId, "short")).reply).toBe("fine");
});

test.for([
  ["context.images_kept = 5", [3, 4, 5, 6, 7]],
  ['context.image_pruning = "none"', [0, 1, 2, 3, 4, 5, 6, 7]],
  ['context = { image_pruning = "sparse", image_interval = 3 }', [0, 3, 6, 7]],
] as const)("images are pruned by `%s`", async ([config, kept]) => {
  const files = Object.fromEntries(Array.from({ length: 8 }, (_, number) => [`${number}.png`, picture(number)]));
  const app = await startApp({
    replies: (_, index) => (index < 8 ? callTool("view_image", { path: `${index}.png` }) : say("done")),
    files,
    config,
  });
  await app.ask("look");
  expect(imagesIn(app.model.requests[8]!)).toEqual(kept.map((number) => picture(number).toString("base64")));
});

test("an image that compactions keep is stored once", async () => {
  const first = await startApp({ replies: () => say("ok"), files: { "a.png": picture(1) } });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "", { input: [{ type: "localImage", path: "a.png" }] });
  for (const index of [1, 2]) {
    await first.request("thread/compact/start", { threadId });
    await first.finishTurnAt(index);
  }
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "more");
  expect([
    imagesIn(app.model.requests[3]!).length,
    readFileSync(app.project.rollouts()[0]!, "utf8").match(/base64,/g)?.length,
  ]).toEqual([1, 1]);
});

test("an image or reasoning that the provider rejects is dropped", async () => {
  const badImage = httpError(400, "Invalid image data");
  const replies = [
    [think("Hm."), callTool("view_image", { path: "a.png" })],
    badImage,
    httpError(400, "The encrypted content could not be verified"),
    say("done"),
  ];
  const app = await startApp({ replies, files: { "a.png": TINY_PNG } });
  expect((await app.ask("look")).reply).toBe("done");
  expect(JSON.stringify(app.model.requests[3]?.body.input)).not.toMatch(/base64|encrypted_content/);
  expect(app.seen("warning").map(({ message }) => message)).toEqual([
    expect.stringContaining("without the earlier reasoning"),
    expect.stringContaining("without one image"),
  ]);
});

test("an 8k window gets a small prompt, few tools, and the rest through tool_search", async () => {
  const replies = [callTool("tool_search", { query: "search files for a pattern" }), say("ok")];
  const app = await startApp({
    replies,
    config: "model_context_window = 8192",
    files: { "AGENTS.md": "rule ".repeat(5000) },
  });
  await app.ask("go");
  const [first, second] = app.model.requests;
  expect(first?.toolNames.filter((name) => name !== "web_search")).toEqual([
    "read_file",
    "edit_file",
    "write_file",
    "exec_command",
    "tool_search",
    "call_tool",
  ]);
  expect(JSON.stringify(first?.body.tools)).not.toMatch(/"yield_time_ms"|"replace_all"/);
  expect(tokensIn(first!)).toBeLessThan(3000);
  expect(second?.toolNames).toContain("grep_files");
  expect(app.seen("warning")).toMatchObject([{ message: expect.stringMatching(/AGENTS\.md.*window/) }]);
});

test("many client tools are listed by name, and run whether or not they were loaded", async () => {
  const dynamicTools = Array.from({ length: 40 }, (_, number) => ({
    name: `tool_${number}`,
    description: "Does it.",
    inputSchema: {},
  }));
  const app = await startApp({ replies: [callTool("tool_7"), say("ok")] });
  app.client.respondTo("item/tool/call", () => ({ success: true, contentItems: [{ type: "inputText", text: "RAN" }] }));
  await app.ask("go", { dynamicTools });
  expect(app.model.requests.map(({ toolNames }) => toolNames.filter((name) => name.startsWith("tool_")))).toEqual([
    ["tool_search"],
    ["tool_search", "tool_7"],
  ]);
  expect(app.model.requests[1]?.toolResults).toEqual(["RAN"]);
});

test("AGENTS.md includes files of the project, and no others", async () => {
  const files = {
    "AGENTS.md": "@docs/a.md\r\n```\n@docs/b.md\n```\n@../secret.md\n@gone.md\n@someone",
    "docs/a.md": "A-RULE\n@b.md",
    "docs/b.md": "B-RULE\n@a.md",
    "../secret.md": "SECRET",
  };
  const app = await startApp({ replies: [say("ok")], files });
  await app.ask("go");
  expect(app.model.requests[0]?.text.match(/\w-RULE|SECRET/g)).toEqual(["A-RULE", "B-RULE"]);
  expect(app.seen("warning").map(({ message }) => /loop|outside|no such/.exec(message)?.[0])).toEqual([
    "loop",
    "outside",
    "no such",
  ]);
});

test("the context's sources add up to the provider's count", async () => {
  const app = await startApp({
    replies: [runCommand("seq 2000 | cat"), [say("ok"), usage({ input: 6000 })]],
    files: { "AGENTS.md": "Rule." },
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  const { used, sources, windowSource } = await app.request("thread/context/read", { threadId });
  expect([used, windowSource, sources.toSorted((a, b) => b.tokens - a.tokens)[0]?.name]).toEqual([
    6000,
    "catalog",
    "Tool results",
  ]);
  expect(Math.abs(sources.reduce((sum, { tokens }) => sum + tokens, 0) - used)).toBeLessThan(10);
});
