import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, QUIRKY_MCP_SERVER } from "@codex/testkit";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { RandomThread, TARGETS, turn } from "./random-threads.ts";

afterEach(() => vi.useRealTimers());

/** What a provider caches, piece by piece. Where a message ends, and which block has the mark, does not count. */
function pieces({ body }) {
  const { input, messages, contents, max_tokens: _limit, ...settings } = body;
  const conversation = (input ?? messages ?? contents).flatMap(({ content, parts, ...rest }) => {
    const texts =
      typeof content === "string" ? content.split("\n\n").map((each) => ({ type: "text", text: each })) : content;
    const blocks = (parts ?? texts ?? [null]).flatMap((block) =>
      block?.type === "text" ? block.text.split("\n\n").map((each) => ({ type: "text", text: each })) : [block],
    );
    return blocks.map((block) => [rest, block]);
  });
  return [settings, ...conversation].map((piece) =>
    JSON.stringify(piece, (key, value) => (key === "cache_control" ? undefined : value)),
  );
}

function expectOnlyGrowth(requests) {
  const sent = requests.map(pieces);
  for (const [index, later] of sent.slice(1).entries()) {
    // Claude's added tools stand just before the next reply, so they move on if a request got none.
    const earlier = sent[index].slice(0, sent[index].findLastIndex((piece) => !piece.includes("tool_addition")) + 1);
    expect(later.slice(0, earlier.length)).toEqual(earlier);
  }
}

/** Replaces the lines of the config that begin with `key`. */
function configure({ app }, key, value) {
  const path = join(app.project.codexHome, "config.toml");
  const others = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => !line.startsWith(key));
  writeFileSync(path, [...(value === null ? [] : [`${key} = ${value}`]), ...others].join("\n"));
}

function setServer(thread, options) {
  const args = JSON.stringify([QUIRKY_MCP_SERVER, JSON.stringify(options)]);
  configure(
    thread,
    "mcp_servers.demo",
    options && `{ command = ${JSON.stringify(process.execPath)}, args = ${args}, startup_timeout_sec = 600 }`,
  );
}

function serverWith(...names) {
  return {
    tools: names.map((name) => ({ name, description: `One of ${names.length}.`, inputSchema: { type: "object" } })),
  };
}

async function resume(thread) {
  thread.app = await thread.app.restart();
  await thread.app.request("thread/resume", { threadId: thread.threadId });
}

/** The call waits for the server, so its tools arrive in the middle of this turn at the latest. */
function useServer(thread) {
  return thread.runTurn({ replies: [[callTool("mcp__demo__look", {})]] });
}

function inMode(mode) {
  return (thread, model) => thread.update({ collaborationMode: { mode, settings: { model } } });
}

const CHANGES = {
  resume,
  async fork(thread) {
    thread.threadId = (await thread.app.request("thread/fork", { threadId: thread.threadId })).thread.id;
  },
  async serverAdded(thread) {
    setServer(thread, serverWith("look"));
    await thread.app.request("config/mcpServer/reload", undefined);
    await useServer(thread);
  },
  async serverChanged(thread) {
    setServer(thread, serverWith("find", "look"));
    await resume(thread);
    await useServer(thread);
  },
  serverNeverReady(thread) {
    setServer(thread, { silent: true });
    rmSync(join(thread.app.project.codexHome, "cache"), { recursive: true, force: true });
    return resume(thread);
  },
  serverGone(thread) {
    setServer(thread, null);
    return resume(thread);
  },
  planMode: inMode("plan"),
  defaultMode: inMode("default"),
  permissions: (thread) => thread.update({ sandboxPolicy: { type: "readOnly" }, approvalPolicy: "on-request" }),
  nextDay: () => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 86_400_000, shouldAdvanceTime: true }),
  instructions: ({ app }) => app.project.write({ "AGENTS.md": "Be thorough." }),
  skill: ({ app }) =>
    app.project.write({ ".agents/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies.\n---\nTidy." }),
  memory: ({ app }) => app.request("memory/add", { scope: "user", text: "Say plain things." }),
  memoryOff(thread) {
    configure(thread, "memory.enabled", false);
    return resume(thread);
  },
};

const CASES = [
  ...TARGETS.map((target) => [...target, ""]),
  ["openai", "gpt-5.5", "code_mode.enabled = true"],
  ["openai", "gpt-5.5", "model_context_window = 12000"],
  ["groq", "openai/gpt-oss-120b", "model_context_window = 12000"],
];
const CHANGES_IN_A_THREAD = 5;

test.each(CASES.map((each, seed) => [...each, seed]))(
  "each request to %s for %s starts with the one before %s",
  async (provider, model, config, seed) => {
    const subset = { minLength: CHANGES_IN_A_THREAD, maxLength: CHANGES_IN_A_THREAD };
    const [changes] = fc.sample(fc.shuffledSubarray(Object.keys(CHANGES), subset), { seed, numRuns: 1 });
    const turns = fc.sample(turn, { seed: 100 + seed, numRuns: CHANGES_IN_A_THREAD });
    const isSmall = config.includes("window");
    const thread = await RandomThread.open([provider, model], config);
    await thread.runTurn({ replies: [[callTool("tool_search", { query: "web_fetch monitor_start" })]] });
    for (const [index, name] of changes.entries()) {
      await CHANGES[name](thread, model);
      // A few images would fill a small window, and its summary is asked for without tools.
      await thread.runTurn({ ...turns[index], ...(isSmall && { hasImage: false, replies: [] }) });
    }
    if (!isSmall) await thread.compact();

    expect(thread.requests.length).toBeGreaterThan(CHANGES_IN_A_THREAD + 1);
    expectOnlyGrowth(thread.requests);
  },
);

test.each(["", "model_context_window = 12000"])(
  "a resumed thread keeps its list, and is told of a server that has changed, is slow or is gone %s",
  async (config) => {
    const thread = await RandomThread.open(["groq", "openai/gpt-oss-120b"], config);
    const known = [];
    for (const name of ["serverAdded", "serverChanged", "serverNeverReady", "serverGone"]) {
      await CHANGES[name](thread);
      await thread.runTurn({});
      known.push(
        thread.requests
          .at(-1)
          .toolNames.filter((each) => each.includes("mcp"))
          .toSorted(),
      );
    }
    expect(known).toEqual([["mcp__demo__look"], ["mcp__demo__find", "mcp__demo__look"], ["wait_for_mcp_server"], []]);
    expectOnlyGrowth(thread.requests);
  },
);

test("a thread keeps the built-in instructions that it began with, until the user gives others", async () => {
  const thread = await RandomThread.open(["openai", "gpt-5.5"]);
  await thread.runTurn({});
  await thread.app.client.close();
  const [path] = thread.app.project.rollouts();
  writeFileSync(path, readFileSync(path, "utf8").replace('"instructions":"', '"instructions":"An older prompt. '));
  await resume(thread);
  await thread.runTurn({});
  await thread.app.request("thread/resume", { threadId: thread.threadId, baseInstructions: "Mine." });
  await thread.runTurn({});

  const [first, ...later] = thread.requests.map(({ body }) => body.instructions);
  expect(later).toEqual([`An older prompt. ${first}`, "Mine."]);
});

test("a revert past a compaction returns to the earlier prefix, also after a restart", async () => {
  const thread = await RandomThread.open(["openai", "gpt-5.5"]);
  await thread.runTurn({ replies: [[callTool("tool_search", { query: "monitor_start" })]] });
  const kept = [...thread.requests];
  await thread.compact();
  await thread.runTurn({});
  const beforeTurnId = thread.app.seen("turn/started")[1].turn.id;
  await thread.app.request("thread/revert", { threadId: thread.threadId, beforeTurnId });
  await resume(thread);
  await thread.runTurn({});
  expectOnlyGrowth([...kept, thread.requests.at(-1)]);
});

test("the model is told when memory or the last skill has gone since the thread was stored", async () => {
  const thread = await RandomThread.open(["openai", "gpt-5.5"]);
  CHANGES.skill(thread);
  await thread.runTurn({});
  rmSync(thread.app.project.path(".agents"), { recursive: true });
  await CHANGES.memoryOff(thread);
  await thread.runTurn({});
  const told = thread.requests.map(({ text }) =>
    ["write no <memory> tag", "none any more"].map((each) => text.includes(each)),
  );
  expect(told).toEqual([
    [false, false],
    [true, true],
  ]);
});
