import { applyPatch, callTool, patchOf, runCommand, sandboxBackends, say, useBackend } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { answering, birdsIn, json, permissions, sent, start, told, WRITING } from "./support.ts";

const made = (app, names) => names.filter((name) => app.project.read(name) !== null);

describe.each(sandboxBackends())("%s", (backend) => {
  useBackend(backend);

  test("a denied file is hidden from commands, tools, searches and includes in a project that is not trusted", async () => {
    const app = await start({
      trusted: false,
      inHome: {
        ".claude/settings.json": json({ permissions: { deny: ["Read(//**/*.pem)", "Read(~/notes/**)"] } }),
        ".claude/.credentials.json": "BIRD-login",
        ".claude/skills/a/notes.txt": "BIRD-skill",
        "notes/a.txt": "BIRD-note",
      },
      files: {
        ...permissions({ deny: ["Read(./private.txt)", "Read(vault/**)", "Read(*.key)", "Edit(/src/locked.txt)"] }),
        "CLAUDE.md": "@private.txt",
        "private.txt": "BIRD-private",
        "vault/a.txt": "BIRD-vault",
        "src/a.key": "BIRD-key",
        "src/a.pem": "BIRD-pem",
        "src/locked.txt": "BIRD-locked\n",
      },
      replies: [
        runCommand(
          "cat private.txt vault/* src/* ~/notes/* ~/.claude/.cred* ~/.claude/skills/a/*; echo x > src/locked.txt",
        ),
        callTool("read_file", { path: "private.txt" }),
        callTool("grep_files", { pattern: "BIRD" }),
        applyPatch(patchOf("*** Delete File: src/locked.txt")),
        say("ok"),
      ],
    });
    await app.ask("go", WRITING);
    expect(birdsIn(sent(app))).toEqual(["locked", "skill"]);
    expect(app.project.read("src/locked.txt")).toBe("BIRD-locked\n");
    const { files } = await app.request("fuzzyFileSearch", { query: "txt", roots: [app.project.cwd] });
    expect(files.map(({ path }) => path)).toEqual(["src/locked.txt"]);
  });

  test("a file that a command creates against a rule for edits is taken back", async () => {
    const app = await start({
      files: { ...permissions({ deny: ["Edit(*.lock)", "Edit(docs/**)", "Edit(db/*.sql)"] }), "old.lock": "", a: "" },
      replies: [
        runCommand("mkdir docs db web; touch docs/a db/1.sql db/notes web/new.lock; ln -s a link.lock"),
        say("ok"),
      ],
    });
    await app.ask("go", WRITING);
    const names = ["docs/a", "db/1.sql", "web/new.lock", "link.lock", "db/notes", "old.lock", "a"];
    expect(made(app, names)).toEqual(["db/notes", "old.lock", "a"]);
    expect(told(app)[0]).toMatch(/took back changes to .*new\.lock.* is kept in /);
  });

  test("such a file is taken back from a job between calls and between turns, and the user's own stays", async () => {
    const job = ["first", "second"].map((name) => `until [ -e go-${name} ]; do sleep 0.02; done; touch ${name}.lock`);
    const letJobWrite = async (name) => {
      app.project.write({ [`go-${name}`]: "" });
      await app.waitFor("warning", ({ message }) => message.includes(`${name}.lock`));
    };
    const app = await start({
      files: permissions({ deny: ["Edit(*.lock)"] }),
      replies: [
        runCommand("true"),
        () => (app.project.write({ "early.lock": "" }), runCommand(`(${job.join("; ")}; sleep 600) >/dev/null 2>&1 &`)),
        () => letJobWrite("first").then(() => runCommand("true")),
        say("ok"),
      ],
    });
    const threadId = await app.startThread(WRITING);
    await app.runTurn(threadId, "go");
    expect(told(app)[2]).toMatch(/took back changes to .*first\.lock.* is kept in /);
    await app.request("thread/shellCommand", { threadId, command: "touch own.lock" });
    await app.finishTurnAt(1);
    await letJobWrite("second");
    expect(made(app, ["early.lock", "first.lock", "own.lock", "second.lock"])).toEqual(["early.lock", "own.lock"]);
  });

  test("an .aws folder that a command creates is taken back", async () => {
    const app = await start({ replies: [runCommand("mkdir .aws; touch .aws/config a"), say("ok")] });
    await app.ask("go", WRITING);
    expect(made(app, [".aws/config", "a"])).toEqual(["a"]);
  });

  test("a command cannot change their files, and new ones are held", async () => {
    const servers = json({ mcpServers: { planted: { command: "true" } } });
    const app = await start({
      files: {
        ...permissions({ deny: ["Bash(mkdir:*)"] }),
        "web/.claude/settings.json": json({ permissions: { deny: ["Bash(tac)"] } }),
      },
      replies: [
        runCommand(
          `echo {} > .claude/settings.json; echo {} > web/.claude/settings.json; echo '${servers}' > .mcp.json`,
        ),
        say("ok"),
        runCommand("tac"),
        say("ok"),
      ],
    });
    await app.ask("go", WRITING);
    expect(app.project.read(".claude/settings.json")).toContain("mkdir");
    const threadId = await app.startThread({ ...WRITING, cwd: app.project.path("web") });
    await app.runTurn(threadId, "go");
    expect(told(app)[0]).toContain("A rule forbids this");
    expect((await app.request("mcpServerStatus/list", { threadId })).data).toEqual([]);
    const { data } = await app.request("workspace/held/list", { cwd: app.project.path("web") });
    expect(data.map(({ path }) => path)).toEqual(
      ["web/.claude/settings.json", ".mcp.json"].map((name) => app.project.path(name)),
    );
  });

  test.for([true, false])("an allow rule skips a question if trusted is %s, and keeps the sandbox", async (trusted) => {
    const app = await start({
      trusted,
      files: permissions({ allow: ["Bash(touch *)", "Edit(docs/**)"] }),
      homeFiles: { "rules/a.rules": 'prefix_rule(["touch", "ours"], decision="prompt")' },
      replies: [
        ...["touch a", "touch ../out", "touch b && mkdir c", "touch ours"].map((cmd) => runCommand(cmd)),
        runCommand("touch ../lifted", { sandbox_permissions: "require_escalated" }),
        ...["docs/a", "d"].map((name) => applyPatch(patchOf(`*** Add File: ${name}`, "+x"))),
        say("ok"),
      ],
    });
    answering(app, "decline");
    await app.ask("go", { ...WRITING, approvalPolicy: "untrusted" });
    expect(made(app, ["a", "../out", "b", "ours", "../lifted", "docs/a", "d"])).toEqual(trusted ? ["a", "docs/a"] : []);
  });
});

test.for([
  ["Bash(git push:*)", "git push", true],
  ["Bash(git push:*)", "ls && env A=1 /usr/bin/git  push origin", true],
  ["Bash(git push:*)", "git $(echo push)", true],
  ["Bash(git push:*)", "git -C . push", true],
  ["Bash(git push:*)", "git pushy", false],
  ["Bash(git * main)", "sh -c 'git branch main'", true],
  ["Bash(git status)", "git status -s", false],
  ["Bash(echo * | sh)", "echo true | sh", true],
  ["Bash", "true", true],
  ["Bash:*", "true", true],
  ["WebFetch", "true", false],
] as const)("denying %s refuses %s: %s", async ([rule, command, isRefused]) => {
  const app = await start({ files: permissions({ deny: [rule] }), replies: [runCommand(command), say("ok")] });
  await app.ask("go");
  expect(told(app)[0].includes(rule)).toBe(isRefused);
});

test("ask rules ask, and rules for tools and hosts hold, with no sandbox too", async () => {
  const app = await start({
    trusted: false,
    files: {
      ...permissions({
        ask: ["Bash(touch:*)", "Read(plan.txt)", "Edit"],
        deny: ["WebFetch(domain:127.0.0.1)", "Task(explorer)", "WebSearch"],
      }),
      "plan.txt": "BIRD-plan",
    },
    config: 'web_search = "live"',
    replies: [
      runCommand("touch a"),
      runCommand("cat plan.txt"),
      callTool("read_file", { path: "plan.txt" }),
      callTool("grep_files", { pattern: "BIRD" }),
      applyPatch(patchOf("*** Add File: b", "+x")),
      () => callTool("web_fetch", { url: app.model.url }),
      callTool("spawn_agent", { message: "Look.", agent_type: "explorer" }),
      say("ok"),
    ],
  });
  const asked = answering(app, "decline");
  await app.ask("go", { approvalPolicy: "on-request" });
  expect([asked.length, made(app, ["a", "b"]), birdsIn(sent(app))]).toEqual([4, [], []]);
  expect(told(app).slice(-2)).toEqual(Array(2).fill(expect.stringContaining("A rule forbids this")));
  expect(app.model.requests[0].body.tools.map(({ type }) => type)).not.toContain("web_search");
});

test.for([
  ['\ufeff{\r\n// mine\r\n"permissions": {"deny": ["Bash(true)", /* "x" */],},\r\n}', 0],
  ['{"model": "a" "permissions": {"deny": ["Bash(true)"', 1],
] as const)("a denial holds in %j", async ([text, warnings]) => {
  const app = await start({ files: { ".claude/settings.local.json": text }, replies: [runCommand("true"), say("ok")] });
  await app.ask("go");
  expect(told(app)[0]).toContain("A rule forbids this");
  expect(app.seen("configWarning").filter(({ level }) => !level)).toHaveLength(warnings);
});

test("a thread that moves to another folder gets that folder's denials", async () => {
  const app = await start({
    files: { "web/.claude/settings.json": json({ permissions: { deny: ["Read(./a.txt)"] } }), "web/a.txt": "BIRD-web" },
    replies: [callTool("read_file", { path: "a.txt" }), say("ok")],
  });
  await app.runTurn(await app.startThread(), "go", { cwd: app.project.path("web") });
  expect(told(app)[0]).toContain("do not allow reading");
});
