import {
  applyPatch,
  callTool,
  needsSandbox,
  patchOf,
  runCommand,
  say,
  scriptedModel,
  writeFiles,
} from "@codex/testkit";
import { expect, test } from "vitest";
import { answering, birdsIn, json, permissions, sent, start, told, WRITING } from "./support.ts";

const expand = async (app, text) => (await app.request("prompts/expand", { cwd: app.project.cwd, text })).text;
const hookOn = (matcher, command) => ({ matcher, hooks: [{ type: "command", command }] });
const answer = (output) => `echo '${json({ hookSpecificOutput: output })}'`;

async function trustHooks(app) {
  const [{ hooks }] = (await app.request("hooks/list", { cwds: [app.project.cwd] })).data;
  await app.request("hooks/state/write", {
    changes: hooks.map(({ key, currentHash }) => ({ key, trustedHash: currentHash })),
  });
}

test("commands and skills take arguments, and ours wins", async () => {
  const app = await start({
    inHome: { ".claude/commands/git/sync.md": "From $0 to $ARGUMENTS[1] for $$9.50" },
    homeFiles: { "prompts/both.md": "Ours" },
    files: {
      ".claude/commands/both.md": "Theirs",
      ".claude/commands/fix.md": "\ufeff---\r\nargument-hint: [a] [b]\r\n---\r\nFix $1 of $ARGUMENTS",
      ".claude/skills/move/SKILL.md": "---\narguments: [from, to]\n---\nMove $from to $to",
      ".claude/skills/quiet/SKILL.md": "---\nuser-invocable: false\n---\nHush",
    },
  });
  const typed = ['/fix "a b" c', "/git:sync a b", "/sync a b", "/both", "/move a b", "/quiet"];
  expect(await Promise.all(typed.map((text) => expand(app, text)))).toEqual([
    'Fix a b of "a b" c',
    "From a to b for $$9.50",
    "From a to b for $$9.50",
    "Ours",
    expect.stringMatching(/^Move a to b\n/),
    null,
  ]);
});

test("a command's !`command` and @file are under the policy, and its arguments stay text", async (context) => {
  needsSandbox(context);
  const app = await start({
    files: {
      ...permissions({ deny: ["Read(private.txt)", "Bash(mkdir:*)"] }),
      ".claude/commands/look.md":
        '!`echo BIRD-$(echo ran) $ARGUMENTS "$ARGUMENTS"` !`mkdir made` !`touch ../out`\nSee @a.txt and @private.txt.',
      "a.txt": "BIRD-file",
      "private.txt": "BIRD-private",
    },
    replies: [say("ok"), say("ok")],
  });
  await app.ask(await expand(app, "/look x; touch one $(touch two) !`touch three`"), WRITING);
  expect(birdsIn(sent(app))).toEqual(["ran", "file"]);
  expect(sent(app)).toContain("A rule forbids this");
  await app.ask("Pasted: !`touch four`", WRITING);
  expect(["../out", "one", "two", "three", "four"].filter((name) => app.project.read(name) !== null)).toEqual([]);
});

test("their hooks need trust, and get calls in Claude Code's names and fields", async () => {
  const log = '(cat; echo) >> "$CLAUDE_PROJECT_DIR/../log"';
  const hooks = {
    PreToolUse: [hookOn("Edit|Write", `${log}; ! grep -q locked ../log || { echo BIRD-locked >&2; exit 2; }`)],
    PostToolUse: [hookOn("Bash", log)],
    Notification: [hookOn("", "true")],
  };
  const patch = patchOf("*** Add File: new.txt", "+hi", "*** Update File: a.txt", "@@", "-one", "+two");
  const app = await start({
    files: { ".claude/settings.json": json({ hooks }), "a.txt": "one\n" },
    replies: [
      runCommand("true"),
      say("ok"),
      applyPatch(patch),
      runCommand("echo out"),
      applyPatch(patchOf("*** Add File: locked", "+x")),
      say("ok"),
    ],
  });
  await app.ask("go");
  expect([app.project.read("../log"), app.seen("warning").length]).toEqual([null, 1]);
  await trustHooks(app);
  await app.ask("go");
  const inputs = app.project
    .read("../log")!
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(inputs.slice(0, 3)).toMatchObject([
    { tool_name: "Write", tool_input: { file_path: app.project.path("new.txt"), content: "hi\n" } },
    { tool_name: "Edit", tool_input: { file_path: app.project.path("a.txt"), old_string: "one", new_string: "two" } },
    { tool_name: "Bash", tool_input: { command: "echo out" }, tool_response: { stdout: "out\n" } },
  ]);
  expect([app.project.read("locked"), birdsIn(told(app)[2])]).toEqual([null, ["locked"]]);
});

test("a hook's permissionDecision asks, allows and denies, and its updatedInput is applied", async () => {
  const PreToolUse = [
    hookOn("Bash", answer({ permissionDecision: "allow", updatedInput: { command: "touch changed" } })),
    hookOn("Read", answer({ permissionDecision: "ask" })),
    hookOn("Grep", answer({ permissionDecision: "deny", permissionDecisionReason: "BIRD-no" })),
  ];
  const app = await start({
    inHome: { ".claude/settings.json": json({ hooks: { PreToolUse } }) },
    files: { "a.txt": "BIRD-file" },
    replies: [
      runCommand("touch a"),
      callTool("read_file", { path: "a.txt" }),
      callTool("grep_files", { pattern: "x" }),
      say("ok"),
    ],
  });
  await trustHooks(app);
  const asked = answering(app, "accept");
  await app.ask("go", { approvalPolicy: "untrusted" });
  expect([asked.length, app.project.read("changed"), birdsIn(sent(app))]).toEqual([1, "", ["file", "no"]]);
});

const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } },
    "tools/list": { tools: ["sing-loud", "fly"].map((name) => ({ name, inputSchema: { type: "object" } })) },
    "tools/call": { content: [{ type: "text", text: process.argv[2] + " " + process.env.SONG + " " + process.env.API_TOKEN }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "no" } }) }));
});`;
const TOKEN = "q8Zr2LmX9vTb4KpW7nYc";

test("their servers get variables, follow their rules, and have their secrets masked", async (context) => {
  needsSandbox(context);
  const app = await start({
    env: { WORD: "BIRD-set" },
    config: 'mcp_servers.both = { command = "ours", enabled = false }',
    inHome: { "server.cjs": SERVER, ".claude/settings.json": json({ env: { MY_TOKEN: `${TOKEN}x` } }) },
    files: {
      ".mcp.json": json({
        mcpServers: {
          lacking: { command: "true", args: ["${MISSING}"] },
          off: { command: "true" },
          both: { command: "true" },
        },
      }),
      ".claude/settings.json": json({
        permissions: { allow: ["mcp__my-birds"], deny: ["mcp__my-birds__fly"] },
        disabledMcpjsonServers: ["off"],
      }),
    },
    replies: [
      callTool("mcp__my_birds__sing_loud"),
      callTool("mcp__my_birds__fly"),
      runCommand("cat ~/.claude/settings.json"),
      say("ok"),
    ],
  });
  const server = {
    command: process.execPath,
    args: ["${HOME}/server.cjs", "${WORD}"],
    env: { SONG: "${UNSET:-BIRD-default}", API_TOKEN: TOKEN },
  };
  writeFiles(app.project.home, {
    ".claude.json": json({ projects: { [app.project.cwd]: { mcpServers: { "my-birds": server } } } }),
  });
  await app.ask("go", WRITING);
  expect(birdsIn(told(app)[0])).toEqual(["set", "default"]);
  expect(told(app).slice(1)).toEqual([expect.stringContaining("A rule forbids"), expect.stringContaining("[masked:")]);
  expect(sent(app)).not.toContain(TOKEN);
  const { checks } = await app.request("doctor/run", { cwd: app.project.cwd });
  expect(checks.find(({ id }) => id === "mcp")!.detail).toBe("lacking: Set MISSING, which its entry uses.");
});

test("a plugin from a marketplace's own repository gets variables, which its review does not show", async () => {
  const app = await start({
    env: { WORD: "BIRD-set" },
    files: {
      "p/.claude-plugin/marketplace.json": json({
        name: "nest",
        plugins: [{ name: "birds", source: { source: "url", url: "./" } }],
      }),
      "p/server.cjs": SERVER,
      "p/commands/where.md": "In ${CLAUDE_PLUGIN_ROOT}",
      "p/.mcp.json": json({
        a: {
          command: process.execPath,
          args: ["${CLAUDE_PLUGIN_ROOT}/server.cjs", "${WORD}"],
          env: { SONG: "${UNSET:-BIRD-default}" },
        },
      }),
    },
    replies: [callTool("mcp__a__fly"), say("ok")],
  });
  const review = await app.request("plugin/add", { source: "birds", marketplace: "./p", cwd: app.project.cwd });
  expect(json(review)).not.toContain("BIRD-set");
  await app.request("plugin/configure", { pluginId: "birds", enabled: true });
  await app.ask("go");
  expect(birdsIn(told(app)[0])).toEqual(["set", "default"]);
  expect(await expand(app, "/birds:where")).toContain(`In ${app.project.codexHome}/plugins/cache`);
});

test.for([
  ["sonnet", {}, /^gpt-5.5$/],
  ["claude-opus-4-1", {}, /^gpt-5.5$/],
  ["sonnet", { config: 'model_aliases.sonnet = "mine"' }, /^mine$/],
  ["haiku", { builtIn: "openai", model: "claude-haiku-4-5" }, /^claude-haiku-4-5$/],
] as const)(
  "a role with model: %s and %j runs on %s, without its disallowed tools",
  async ([model, options, expected]) => {
    const lead = [callTool("spawn_agent", { message: "Look.", agent_type: "scout" })];
    const role = `---\nname: scout\ndescription: Use when: asked\nuser: "a" b\nmodel: ${model}\ntools: Read, Bash(git log:*), Edit\ndisallowedTools: Edit\n---\nSCOUT-ROLE`;
    const isScout = ({ body }) => json(body).includes("SCOUT-ROLE");
    const app = await start({
      ...options,
      files: { ".claude/agents/team/scout.md": role },
      replies: (request) => (isScout(request) ? say("seen") : (lead.shift() ?? say("done"))),
    });
    await app.ask("go");
    const { body, toolNames } = app.model.requests.find(isScout)!;
    expect(body.model).toMatch(expected);
    expect(["exec_command", "apply_patch", "edit_file"].filter((name) => toolNames.includes(name))).toEqual([
      "exec_command",
    ]);
  },
);

test("a role's Bash(…) and Edit(…) allow only what they name", async () => {
  const lead = [callTool("spawn_agent", { message: "Work.", agent_type: "scout" })];
  const add = (name) => patchOf(`*** Add File: ${name}`, "+x");
  const calls = [
    ...["touch a", "mkdir b; touch b/b", "touch $(echo c > c)", `apply_patch <<'END'\n${add("d")}\nEND`].map((line) =>
      runCommand(line),
    ),
    ...["docs/e", "f"].map((name) => applyPatch(add(name))),
  ];
  const isScout = ({ body }) => json(body).includes("SCOUT-ROLE");
  const app = await start({
    files: { ".claude/agents/scout.md": "---\nname: scout\ntools: Bash(touch:*), Edit(docs/**)\n---\nSCOUT-ROLE" },
    replies: (request) => (isScout(request) ? calls : lead).shift() ?? say("done"),
  });
  await app.ask("go", { sandbox: "danger-full-access" });
  const made = ["a", "b/b", "c", "d", "docs/e", "f"].filter((name) => app.project.read(name) !== null);
  expect(made).toEqual(["a", "docs/e"]);
  expect(app.model.requests.findLast(isScout)!.toolResults[1]).toContain("your role allows only Bash(touch:*)");
});

test("model: sonnet is the newest Sonnet that the parent's provider lists", async () => {
  const lead = [callTool("spawn_agent", { message: "Look.", agent_type: "scout" })];
  const models = [
    "gpt-5.5",
    "claude-3-7-sonnet",
    "anthropic/claude-sonnet-4.6",
    "claude-sonnet-4-5-20250929",
    "claude-opus-5",
  ];
  const gateway = await scriptedModel(({ body }) => (body.model === "gpt-5.5" && lead.shift()) || say("done"), {
    models,
  });
  const app = await start({
    config: `model_providers.gateway = { base_url = "${gateway.url}", wire_api = "responses" }`,
    files: { ".claude/agents/scout.md": "---\nmodel: sonnet\n---\nLook." },
  });
  await app.ask("go", { modelProvider: "gateway", model: "gpt-5.5" });
  expect(new Set(gateway.requests.map(({ body }) => body.model))).toEqual(
    new Set(["gpt-5.5", "anthropic/claude-sonnet-4.6"]),
  );
});
