import { readdirSync, symlinkSync } from "node:fs";
import { callTool, runCodex, say, startApp, TestProject } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readFields } from "../src/front-matter.ts";
import { listSkills } from "../src/listing.ts";
import { fillIn } from "../src/prompt-arguments.ts";

const skill = (name, more = "") => `---\nname: ${name}\ndescription: about-${name}\n${more}---\nbody-of-${name}\n`;
const sent = (app, index) => JSON.stringify(app.model.requests[index].body);
const replies = () => say("ok");

test("the model gets descriptions, and a body by name, by keyword or by its tool", async () => {
  const files = {
    ".agents/skills/a/SKILL.md": skill("ship"),
    ".agents/skills/b/SKILL.md": skill("ship-fast").replaceAll("\n", "\r").replaceAll(" ", "\u00a0"),
    ".agents/skills/c/SKILL.md": skill("pdf", "keywords: [Invoice]\nactivation: auto\n"),
    ".agents/skills/d/SKILL.md": skill("quiet", "disable-model-invocation: true\n"),
    ".agents/skills/e/SKILL.md": "broken",
  };
  const app = await startApp({ files, replies: [say("ok"), callTool("read_skill", { name: "ship" }), say("ok")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "use $ship-fast, on this invoice");
  expect(sent(app, 0).match(/(about|body-of)-[\w-]+/g)).toEqual([
    "about-ship",
    "about-ship-fast",
    "about-pdf",
    "body-of-ship-fast",
    "body-of-pdf",
  ]);
  expect(app.seen("warning")[0].message).toContain("e/SKILL.md");
  await app.runTurn(threadId, "another invoice, $quiet");
  expect(
    sent(app, 2)
      .match(/body-of-[\w-]+/g)
      .slice(2),
  ).toEqual(["body-of-quiet", "body-of-ship"]);
});

test("no skills add nothing, and a hundred that arrive later are cut to fit", async () => {
  const app = await startApp({ replies, files: { ".agents/skills/.keep": "" } });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  expect(sent(app, 0)).not.toMatch(/read_skill|<skills>/);
  await app.request("skills/list", { cwds: [app.project.cwd] });
  const text = `---\ndescription: ${"Some words here. ".repeat(20)}\n---\nSteps.`;
  app.project.write(
    Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`.agents/skills/skill-${n}/SKILL.md`, text])),
  );
  await app.waitFor("skills/changed");
  await app.runTurn(threadId, "two");
  expect(sent(app, 1)).toContain("skill-99: Some words");
  expect(sent(app, 1).length - sent(app, 0).length).toBeLessThan(7000);
  expect(app.seen("warning")[0].message).toContain("100 shortened, 0 left out");
});

test("the list never passes its cap", () => {
  const entry = fc.record({
    name: fc.string({ maxLength: 64 }),
    description: fc.string({ unit: "grapheme", maxLength: 200 }),
  });
  const property = fc.property(
    fc.array(entry, { maxLength: 80, size: "max" }),
    fc.integer({ min: 500, max: 6000 }),
    (skills, cap) => {
      expect(Buffer.byteLength(listSkills(skills, cap).text)).toBeLessThanOrEqual(cap);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("plain front matter reads as YAML would read it", async () => {
  const value = fc.stringMatching(/^[a-z][a-z0-9 ,.#'"[\]{}&*!|>%-]{0,30}$/);
  const property = fc.asyncProperty(value, async (text) => {
    expect(await readFields(`description: ${text}`)).toEqual(parse(`description: ${text}`, { schema: "failsafe" }));
  });
  await fc.assert(property, { seed: 1 });
});

test("skills are added from Git or a catalog, and removed without loss", async () => {
  const project = await TestProject.create({
    config: 'skills.catalogs = ["/missing", "../../project/lib"]',
    files: { "lib/a/SKILL.md": skill("one"), "lib/a/run.sh": "x", "lib/b/SKILL.md": skill("two") },
  });
  project.commitAll();
  const run = (...args) => runCodex(project, ["skills", ...args]);
  expect((await run("add", `file://${project.cwd}#main`, "--skill", "one")).stdout).toContain("Added one");
  expect((await run("add", "lib/a")).stderr).toContain("--force");
  expect((await run("add", "two")).status).toBe(0);
  const keptAt = (await run("remove", "one")).stdout.trim().split(" ").at(-1);
  expect(project.read(`${keptAt}/run.sh`)).toBe("x");
  expect(JSON.parse((await run("list", "--json")).stdout)).toMatchObject([{ name: "two", scope: "user" }]);
});

test("a removed skill keeps its links, and a linked skill keeps its files", async () => {
  const files = { ".agents/skills/one/SKILL.md": skill("one"), "lib/two/SKILL.md": skill("two") };
  const app = await startApp({ files });
  const { project } = app;
  symlinkSync("SKILL.md", project.path(".agents/skills/one/README.md"));
  symlinkSync("../../lib/two", project.path(".agents/skills/two"));
  const remove = async (name) => (await app.request("skills/remove", { cwd: project.cwd, scope: "repo", name })).keptAt;
  expect(project.read(`${await remove("one")}/README.md`)).toBe(skill("one"));
  expect(project.read(`${await remove("two")}/SKILL.md`)).toBe(skill("two"));
  expect(project.read("lib/two/SKILL.md")).toBe(skill("two"));
  expect(project.read(".agents/skills/two/SKILL.md")).toBeNull();
});

test("a replaced skill keeps its links", async () => {
  const edited = skill("one", "keywords: [edited]\n");
  const files = { ".agents/skills/one/SKILL.md": edited, "lib/one/SKILL.md": skill("one") };
  const project = await TestProject.create({ files });
  symlinkSync("SKILL.md", project.path(".agents/skills/one/README.md"));
  expect((await runCodex(project, ["skills", "add", "lib/one", "--project", "--force"])).status).toBe(0);
  const removed = `${project.env.HOME}/.codex/skills/.removed`;
  expect(project.read(`${removed}/${readdirSync(removed)[0]}/README.md`)).toBe(edited);
  expect(project.read(".agents/skills/one/SKILL.md")).toBe(skill("one"));
});

test.each([
  ["Fix $1 in $2.", `"two words" don't`, "Fix two words in don't."],
  ["$ARGUMENTS costs $$1, $10 or $HOME", "$2 $&", "$2 $& costs $1, $10 or $HOME"],
  ["Open $FILE.", 'FILE="a b"', "Open a b."],
  ["Review.", "the parser", "Review.\n\nthe parser"],
])("%s is filled in", (template, given, expected) => {
  expect(fillIn(template, given)).toBe(expected);
});

test("any arguments reach the model as they were typed", () => {
  fc.assert(
    fc.property(fc.string(), (given) => {
      expect(fillIn("<$ARGUMENTS>", given)).toBe(`<${given}>`);
    }),
    { seed: 1 },
  );
});

test("a trusted project's prompt beats the user's, and exec runs it", async () => {
  const files = {
    ".codex/prompts/Fix.md":
      "\ufeff---\r\ndescription: Fixes\r\nargument-hint: [file] [line]\r\n---\r\nProject: fix $1\r\n",
    ".codex/prompts/empty.md": "",
  };
  const app = await startApp({ replies, files, homeFiles: { "prompts/fix.md": "User" } });
  expect(await app.request("prompts/list", { cwd: app.project.cwd })).toMatchObject({
    data: [{ name: "fix", description: "Fixes", argumentHint: "[file] [line]" }],
    errors: [{ message: expect.stringContaining("empty") }],
  });
  await runCodex(app.project, ["exec", "/fix a.ts"]);
  expect(sent(app, 0)).toContain('"Project: fix a.ts"');
  expect(await app.request("prompts/expand", { cwd: app.project.cwd, text: "/etc/hosts is odd" })).toEqual({
    text: null,
  });
});

test("an untrusted project's prompt neither replaces the user's nor links out", async () => {
  const app = await startApp({
    trusted: false,
    files: { ".codex/prompts/fix.md": "Project", "../secret": "x" },
    homeFiles: { "prompts/fix.md": "User" },
  });
  symlinkSync(app.project.path("../secret"), app.project.path(".codex/prompts/leak.md"));
  const expand = (text) => app.request("prompts/expand", { cwd: app.project.cwd, text });
  expect(await expand("/fix")).toEqual({ text: "User" });
  await expect(expand("/leak")).rejects.toThrow(/link out of/);
});

test("a link picks among skills with one name", async () => {
  const files = {
    ".agents/skills/a/SKILL.md": skill("ship"),
    ".agents/skills/b/SKILL.md": skill("ship").replace("body-of-ship", "body-of-second"),
  };
  const app = await startApp({ files, replies });
  const path = app.project.path(".agents/skills/b/SKILL.md");
  for (const text of [`[$ship](${path})`, `[$other](skill://${path})`, "[$ship](/nowhere/SKILL.md)"])
    await app.ask(text);
  expect(
    [0, 1, 2].map((index) =>
      sent(app, index)
        .match(/body-of-\w+/g)
        .join(),
    ),
  ).toEqual(["body-of-second", "body-of-second", "body-of-ship"]);
});

test("any key's text may hold a colon, and the switch in openai.yaml may be in braces", async () => {
  const files = {
    ".agents/skills/a/SKILL.md": skill("loose", "when_to_use: Only if: stuck\n"),
    ".agents/skills/a/agents/openai.yaml": "policy:\n  # allow_implicit_invocation: false\n",
    ".agents/skills/b/SKILL.md": skill("quiet"),
    ".agents/skills/b/agents/openai.yaml": "policy: { allow_implicit_invocation: false }\n",
  };
  const app = await startApp({ files, replies });
  await app.ask("go");
  expect(sent(app, 0).match(/about-\w+/g)).toEqual(["about-loose"]);
});
