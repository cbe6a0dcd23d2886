import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  callTool,
  itemsOf,
  makeCalls,
  patchOf,
  runCommand,
  runScript,
  say,
  startApp,
  writeFiles,
} from "@codex/testkit";
import { describe, expect, test } from "vitest";

const ENV_FILE = "PORT=4321\nPAY_KEY=made-up-secret-1\nDATABASE_URL=postgres://ada:made-up-secret-2@localhost/shop\n";
const MASKED_FILE =
  "PORT=4321\nPAY_KEY=[masked:PAY_KEY]\nDATABASE_URL=postgres://ada:[masked:DATABASE_URL:password]@localhost/shop\n";
const files = { ".env": ENV_FILE };
const allSent = (app) => JSON.stringify(app.model.requests.map(({ body }) => body));
const outputOf = (told) => told.split("\nOutput:\n")[1];

test("programs and the user get the real values, and the model gets masks and is told what they are", async () => {
  const calls = [
    runCommand("cat .env"),
    runCommand('. ./.env; echo "$DEPLOY_TOKEN ${#PAY_KEY}"'),
    callTool("read_file", { path: ".env" }),
    callTool("grep_files", { pattern: "KEY", path: ".env" }),
  ];
  const { app, told } = await makeCalls(calls, { files, env: { DEPLOY_TOKEN: "made-up-secret-3" } });
  expect(told.slice(0, 2).map(outputOf)).toEqual([MASKED_FILE, "[masked:DEPLOY_TOKEN] 16\n"]);
  expect(told.slice(2)).toEqual([
    expect.stringContaining("[masked:PAY_KEY]"),
    expect.stringContaining("[masked:PAY_KEY]"),
  ]);
  expect(allSent(app)).not.toContain("made-up");
  expect(app.model.requests.map(({ text }) => text.split("<secrets>").length - 1)).toEqual([0, 1, 1, 1, 1]);
  expect(itemsOf(await app.finishTurnAt(0), "commandExecution")[0]?.aggregatedOutput).toBe(ENV_FILE);
});

test("the config, the login profile, tools' settings and remotes are sources", async () => {
  const config = `mcp_servers.a = { enabled = false, command = "a", args = ["--api-key", "made-up-secret-1"], env = { A_TOKEN = "made-up-secret-2" } }
    mcp_servers.b = { enabled = false, url = "http://127.0.0.1:1", http_headers = { Authorization = "Bearer made-up-secret-3" } }`;
  const replies = [
    callTool("read_file", { path: "../home/.bashrc" }),
    runCommand("echo $LATE_TOKEN; cat ~/.codex/config.toml ~/.npmrc; git remote -v"),
    say("ok"),
  ];
  const app = await startApp({ replies, config, provider: 'http_headers = { x-api-key = "made-up-secret-4" }' });
  writeFiles(app.project.home, {
    ".bashrc": "export RC_TOKEN=made-up-secret-5\nexport LATE_TOKEN=$(cat ~/vault)\n",
    vault: "made-up-secret-6",
    ".npmrc": "//127.0.0.1/:_authToken=made-up-secret-7\n",
  });
  app.project.git("remote", "add", "origin", "http://ada:made-up-secret-8@127.0.0.1/shop.git");
  await app.ask("go");
  expect(app.model.requests[2]?.toolResults[1]).toMatch(/LATE_TOKEN[^]*A_TOKEN[^]*_authToken[^]*shop\.git/);
  expect(allSent(app)).not.toContain("made-up");
});

test("a file is found below the project, beside it, as Windows saves it, and when it appears or changes", async () => {
  const calls = [
    runCommand("cd api && sh start"),
    runCommand("cat ../other/.env; rm ../other/.env"),
    runCommand('mkdir web; echo "NEW_TOKEN=made-$((0))-up-secret" > web/.env.local; cut -d= -f2 web/.env.local'),
    runCommand("sed -i s/secret-1/other-one/ .e*; cat .e*; iconv -f utf-16 win/.e*"),
  ];
  const { app, told } = await makeCalls(calls, {
    files: {
      ...files,
      "api/.env": "API_SECRET=made-up-secret-3",
      "api/start": '. ./.env; echo "using $API_SECRET"',
      "../other/.env": "OTHER_SECRET=made-up-secret-4",
      "win/.env": Buffer.from("\ufeffWIN_SECRET=made-up-secret-5\r\n", "utf16le"),
    },
  });
  expect(told.slice(0, 3).map(outputOf)).toEqual([
    "using [masked:API_SECRET]\n",
    "OTHER_SECRET=[masked:OTHER_SECRET]",
    "[masked:NEW_TOKEN]\n",
  ]);
  expect(told[3]).toMatch(/PAY_KEY=\[masked:PAY_KEY#2][^]*WIN_SECRET=\[masked:WIN_SECRET]/);
  expect(allSent(app)).not.toContain("made-up");
});

test("a secret is masked where output is cut, encoded, or arrives in two calls", async () => {
  const calls = [
    runCommand(". ./.env; for i in $(seq 99); do printf $PAY_KEY; done", { max_output_tokens: 30 }),
    runCommand("base64 .env"),
    runCommand(". ./.env; printf ${PAY_KEY:0:9}; read; echo ${PAY_KEY:9}", {
      tty: true,
      login: false,
      yield_time_ms: 2000,
    }),
    ({ toolResults }) =>
      callTool("write_stdin", {
        session_id: /session ID (\d+)/.exec(toolResults[2])?.[1],
        chars: "\n",
        yield_time_ms: 5000,
      }),
  ];
  const { told } = await makeCalls(calls, { files });
  expect(told[0]).not.toMatch(/made|et-1/);
  expect(Buffer.from(outputOf(told[1]).replaceAll(/\[masked.*?]/g, ""), "base64").toString()).not.toContain("made-up");
  expect(told.slice(2).map((text) => outputOf(text).trim())).toEqual([
    "[masked:PAY_KEY:part]",
    "[masked:PAY_KEY:part]",
  ]);
});

test("instructions, messages, hooks, the user's commands, a client's tools, reviews and summaries are masked", async () => {
  const hook = [{ hooks: [{ type: "command", command: "echo hook-says; cat .env" }] }];
  const app = await startApp({
    replies: () => say("ok"),
    files: { ...files, "AGENTS.md": "Pay with made-up-secret-1." },
    homeFiles: { "hooks.json": JSON.stringify({ hooks: { UserPromptSubmit: hook } }) },
    flags: { overrides: ["bypass_hook_trust=true"] },
    capabilities: { experimentalApi: true },
  });
  const threadId = await app.startThread({
    baseInstructions: "Base made-up-secret-1",
    developerInstructions: "Developer made-up-secret-1",
    dynamicTools: [{ name: "pay", description: "Uses made-up-secret-1", inputSchema: { type: "object" } }],
  });
  await app.request("thread/shellCommand", { threadId, command: "cat .env" });
  await app.finishTurnAt(0);
  await app.runTurn(threadId, "Is made-up-secret-2 right?");
  await app.runTurn(threadId, "Again");
  const { text } = app.model.requests[1]!;
  expect(text).toMatch(/<user_shell_command>[^]*hook-says[^]*Is \[masked:DATABASE_URL:password] right/);
  expect([text.split("Pay with [masked").length, text.split("Developer [masked").length]).toEqual([2, 2]);
  await app.request("review/start", { threadId, target: { type: "custom", instructions: "Find made-up-secret-1" } });
  await app.finishTurnAt(3);
  await app.request("thread/compact/start", { threadId });
  await app.finishTurnAt(4);
  expect(app.model.requests).toHaveLength(4);
  expect(allSent(app)).not.toContain("made-up");
});

test("a sub-agent gets masks too", async () => {
  const scripts = {
    "gpt-5.5": [callTool("spawn_agent", { task_name: "a", message: "look", model: "child" }), callTool("wait_agent")],
    child: [runCommand("cat .env")],
  };
  const app = await startApp({ files, replies: ({ body }) => scripts[body.model].shift() ?? say("done") });
  await app.ask("go");
  expect(allSent(app)).toContain("PAY_KEY=[masked:PAY_KEY]");
  expect(allSent(app)).not.toContain("made-up");
});

test("a script works on the real text, and what it prints is masked", async () => {
  const script =
    'const { output } = await tools.exec_command({ cmd: "cat .env" }); text(output.length); text({ output })';
  const { told } = await makeCalls([runScript(script)], { files, model: "gpt-6.3-astra" });
  expect(told[0]).toContain(`${ENV_FILE.length}\n${JSON.stringify({ output: MASKED_FILE })}`);
});

test("a secret that comes later is masked in what was sent before, and all else stays as it was", async () => {
  const replies = [runCommand("echo later-value-1"), say("a"), say("b"), say("c"), runCommand("cat .env"), say("d")];
  const app = await startApp({ replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "try later-value-1");
  app.project.write({ ".env": ENV_FILE });
  await app.runTurn(threadId, "two");
  app.project.write({ ".env": `${ENV_FILE}LATER_TOKEN=later-value-1\n` });
  await app.runTurn(threadId, "three");
  const next = await app.restart();
  await next.request("thread/resume", { threadId });
  await next.runTurn(threadId, "four");
  const inputs = app.model.requests.map(({ body }) => body.input);
  for (const index of [0, 1, 3, 4]) expect(inputs[index + 1].slice(0, inputs[index].length)).toEqual(inputs[index]);
  const masked = JSON.stringify(inputs[2]).replaceAll("later-value-1", "[masked:LATER_TOKEN]");
  expect(inputs[3].slice(0, inputs[2].length)).toEqual(JSON.parse(masked));
  expect(JSON.stringify(inputs.slice(3))).not.toContain("later-value-1");
  expect(app.model.requests.map(({ text }) => text.split("<secrets>").length - 1)).toEqual([0, 0, 0, 1, 1, 1]);
});

test("masking can be switched off, and a thread that was stored so is masked once it is on", async () => {
  const app = await startApp({
    files,
    config: "secrets.mask = false",
    replies: [runCommand("cat .env"), say("a"), say("b")],
  });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect(outputOf(app.model.requests[1]?.toolResults[0])).toBe(ENV_FILE);
  const config = join(app.project.codexHome, "config.toml");
  writeFileSync(config, readFileSync(config, "utf8").replace("secrets.mask = false", ""));
  const next = await app.restart();
  await next.request("thread/resume", { threadId });
  await next.runTurn(threadId, "two");
  expect(outputOf(app.model.requests[2]?.toolResults[0])).toBe(MASKED_FILE);
});

test("the user can exempt a name, and a project cannot", async () => {
  const project = { ...files, ".codex/config.toml": "secrets.mask = false" };
  const { told } = await makeCalls([runCommand("cat .env")], {
    files: project,
    config: 'secrets.exempt = ["PAY_KEY"]',
  });
  expect(outputOf(told[0])).toBe(MASKED_FILE.replace("[masked:PAY_KEY]", "made-up-secret-1"));
});

describe("a mask that comes back", () => {
  const newPort = patchOf("*** Update File: .env", "@@", "-PORT=4321", "+PORT=80", " PAY_KEY=[masked:PAY_KEY]");
  const rewritten = MASKED_FILE.replace("4321", "80");

  test.for([
    ["apply_patch", applyPatch(newPort)],
    ["a patch in a command", runCommand(`apply_patch <<'EOF'\n${newPort}\nEOF`)],
    [
      "a patch that adds the file anew",
      applyPatch(
        patchOf(
          "*** Add File: .env",
          ...rewritten
            .trim()
            .split("\n")
            .map((line) => `+${line}`),
        ),
      ),
    ],
    [
      "edit_file",
      callTool("edit_file", {
        path: ".env",
        old_text: "4321\nPAY_KEY=[masked:PAY_KEY]",
        new_text: "80\nPAY_KEY=[masked:PAY_KEY]",
      }),
    ],
    ["write_file", callTool("write_file", { path: ".env", content: rewritten })],
  ])("leaves the real value in place with %s", async ([, call]) => {
    const { app } = await makeCalls([runCommand("cat .env"), call], { files });
    expect(app.project.read(".env")).toBe(ENV_FILE.replace("4321", "80"));
  });

  test("may stand on a line that changes", async () => {
    const content = MASKED_FILE.replace("localhost", "db").replace("PAY_KEY=", "export PAY_KEY=");
    const { app } = await makeCalls([runCommand("cat .e*"), callTool("write_file", { path: ".env", content })], {
      files,
    });
    expect(app.project.read(".env")).toBe(ENV_FILE.replace("localhost", "db").replace("PAY_KEY=", "export PAY_KEY="));
  });

  test.for([
    ["another file", callTool("write_file", { path: "copy", content: MASKED_FILE }), "does not hold"],
    [
      "another line",
      callTool("write_file", { path: ".env", content: `${MASKED_FILE}PUBLIC=[masked:PAY_KEY]` }),
      "to a new place",
    ],
    [
      "another name",
      callTool("write_file", { path: ".env", content: MASKED_FILE.replace("PAY_KEY=", "PUBLIC=") }),
      "to a new place",
    ],
    ["a here-document", runCommand(`cat > .env <<'EOF'\n${rewritten}EOF`), 'as with "$PAY_KEY"'],
  ])("is refused for %s", async ([, call, reason]) => {
    const { app, told } = await makeCalls([call], { files });
    expect(told[0]).toContain(reason);
    expect([app.project.read(".env"), app.project.read("copy")]).toEqual([ENV_FILE, null]);
  });

  test("is refused after a resume with masking switched off", async () => {
    const write = callTool("write_file", { path: ".env", content: rewritten });
    const app = await startApp({ files, replies: [runCommand("cat .env"), say("a"), write, say("b")] });
    const threadId = await app.startThread();
    await app.runTurn(threadId, "one");
    const next = await app.restart();
    await next.request("thread/resume", { threadId, config: { "secrets.mask": false } });
    await next.runTurn(threadId, "two");
    expect(app.model.requests[3]?.toolResults[1]).toContain("No file was changed");
    expect(app.project.read(".env")).toBe(ENV_FILE);
  });

  test("is refused after a resume in which its variable is no longer set", async () => {
    const write = callTool("write_file", { path: "copy", content: "[masked:DEPLOY_TOKEN]" });
    const docs = callTool("write_file", { path: "docs", content: "[masked:SOME_EXAMPLE]" });
    const replies = [runCommand("echo $DEPLOY_TOKEN"), say("a"), write, docs, say("b")];
    const app = await startApp({ replies, env: { DEPLOY_TOKEN: "made-up-secret-3" } });
    const threadId = await app.startThread();
    await app.runTurn(threadId, "one");
    const next = await app.restart();
    await next.request("thread/resume", { threadId });
    await next.runTurn(threadId, "two");
    expect([app.project.read("copy"), app.project.read("docs")]).toEqual([null, "[masked:SOME_EXAMPLE]"]);
  });
});
