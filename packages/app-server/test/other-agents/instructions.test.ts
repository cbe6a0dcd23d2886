import { callTool, say } from "@codex/testkit";
import { expect, test } from "vitest";
import { birdsIn, json, permissions, sent, start, told } from "./support.ts";

const SKILL = (name, text) => `---\nname: ${name}\ndescription: ${text}\n---\nSteps.`;
const news = (app) => app.seen("configWarning").flatMap(({ level, summary }) => (level === "info" ? [summary] : []));

test("their instructions are read where a folder has none of ours, each text once", async () => {
  const app = await start({
    inHome: { ".claude/CLAUDE.md": "BIRD-home", ".gemini/GEMINI.md": "BIRD-gemini" },
    files: {
      "CLAUDE.md": "\ufeffBIRD-root. See @docs/a.md, `@docs/b.md` and @someone.\r\n",
      "GEMINI.md": "@CLAUDE.md",
      "CLAUDE.local.md": "BIRD-local",
      "docs/a.md": "BIRD-included",
      "docs/b.md": "BIRD-quoted",
      ".claude/rules/all.md": "BIRD-rule",
      ".claude/rules/web.md": "---\r\npaths:\r\n  - web/**\r\n---\r\nBIRD-scoped",
      "web/CLAUDE.md": "BIRD-beside",
      "web/AGENTS.md": "BIRD-ours",
      "api/GEMINI.md": "BIRD-nested",
    },
    replies: [[callTool("list_dir", { path: "web" }), callTool("list_dir", { path: "api" })], say("ok")],
  });
  await app.ask("go");
  expect(birdsIn(sent(app, 0))).toEqual(["home", "gemini", "root", "included", "local", "rule"]);
  expect(sent(app, 0).match(/BIRD-root/g)).toHaveLength(1);
  expect(sent(app, 0)).toContain("before you work on: web/**");
  expect(birdsIn(sent(app)).slice(6).sort()).toEqual(["nested", "ours"]);
});

test("their skills are offered, also with loose front matter, and ours wins", async () => {
  const app = await start({
    inHome: { ".claude/skills/own/SKILL.md": "# BIRD-own\nRun ${CLAUDE_SKILL_DIR}/x.sh, then !`date`." },
    files: {
      ".claude/skills/loose/SKILL.md": '---\r\ndescription: "BIRD-loose" when: asked\r\nuser: "hi\r\n---\r\nSteps.',
      ".claude/skills/ship/SKILL.md": SKILL("ship", "BIRD-theirs"),
    },
    homeFiles: { "skills/ship/SKILL.md": SKILL("ship", "BIRD-ours") },
    replies: [callTool("read_skill", { name: "own" }), say("ok")],
  });
  await app.ask("go");
  expect(birdsIn(sent(app, 0)).sort()).toEqual(["loose", "ours", "own"]);
  expect(told(app)[0]).toContain(`${app.project.home}/.claude/skills/own/x.sh`);
  expect(told(app)[0]).toContain("Run those first");
});

test("what was found is said once for each set of files, and doctor says what is left out", async () => {
  const app = await start({
    trusted: false,
    files: {
      "CLAUDE.md": "Hi.",
      ".mcp.json": "{}",
      ".claude/settings.json": json({ statusLine: {}, permissions: { deny: ["Paint(red)"] } }),
    },
  });
  await app.startThread();
  const again = await app.restart();
  await again.startThread();
  expect([news(app), news(again)]).toEqual([
    [expect.stringMatching(/: CLAUDE.md, .claude\/settings.json. Found .mcp.json, to be used once you trust/)],
    [],
  ]);
  app.project.write({ ".claude/commands/empty.md": "", "AGENTS.md": "Ours." });
  await again.startThread();
  expect(news(again)).toEqual([expect.stringContaining(".claude/commands")]);
  const { checks } = await again.request("doctor/run", { cwd: app.project.cwd });
  const { detail } = checks.find(({ id }) => id === "other agents")!;
  for (const text of ["takes its place", ".mcp.json is not read", "statusLine", "Paint(red)", "empty.md"])
    expect(detail).toContain(text);
});

test("one key turns it all off", async () => {
  const app = await start({
    config: "features.other_agents = false",
    files: {
      "CLAUDE.md": "BIRD-rule",
      ".claude/skills/a/SKILL.md": SKILL("a", "BIRD-skill"),
      ".claude/agents/a.md": SKILL("heron", "Role"),
      ".claude/commands/a.md": "Go.",
      "a.txt": "BIRD-file",
      ...permissions({ deny: ["Read(a.txt)"] }),
    },
    replies: [callTool("read_file", { path: "a.txt" }), say("ok")],
  });
  await app.ask("go");
  const { cwd } = app.project;
  expect([birdsIn(sent(app)), news(app), (await app.request("prompts/list", { cwd })).data]).toEqual([
    ["file"],
    [],
    [],
  ]);
  expect(json(await app.request("agent/roles/list", { cwd }))).not.toContain("heron");
});

test("a broken .mcp.json is named as the thread opens", async () => {
  const app = await start({ files: { ".mcp.json": "```json\n{}\n```" }, replies: [say("ok")] });
  await app.ask("go");
  expect(json(app.seen("configWarning"))).toContain(".mcp.json is not a valid JSON object");
});
