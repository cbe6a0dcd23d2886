import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const skill = (name) => `---\nname: ${name}\ndescription: Does ${name}.\n---\nSteps.\n`;

async function open(options) {
  const app = await startApp(options);
  const list = async (cwd = ".") => (await app.request("skills/list", { cwds: [app.project.path(cwd)] })).data[0];
  return { app, list };
}

test("skills are found from the working folder outwards, each once", async () => {
  const { app, list } = await open({
    config: 'skills.extra_roots = ["more"]',
    files: { "sub/.codex/skills/a/SKILL.md": skill("near"), ".agents/skills/deep/b/SKILL.md": skill("far") },
    homeFiles: {
      "more/c/SKILL.md": skill("configured"),
      "../.agents/skills/d/SKILL.md": skill("shared"),
      "skills/e/SKILL.md": skill("own"),
      "../thread/f/SKILL.md": skill("extra"),
    },
  });
  symlinkSync("..", app.project.path(".agents/skills/deep/loop"));
  await app.request("skills/extraRoots/set", { extraRoots: [join(app.project.home, "thread")] });
  await app.waitFor("skills/changed");
  const { skills } = await list("sub");
  expect(skills.map(({ name, scope }) => `${name} ${scope}`).join()).toBe(
    "extra user,near repo,far repo,configured user,shared user,own user",
  );
  await expect(app.request("skills/extraRoots/set", { extraRoots: ["relative"] })).rejects.toThrow(/absolute/);
});

test("front matter is read as people write it, and a bad file hides no other", async () => {
  const texts = {
    "a/SKILL.md": "\ufeff\r\n---\r\nname: 2048\r\ndescription: >\r\n  Two\r\n  lines.\r\n--- \r\n",
    "b/skill.md": "---\ndescription: Use when: stuck\nmetadata:\n  short-description: Short\n---\n",
    "c/SKILL.md": "No front matter.",
    "d/SKILL.md": "---\nname: d\n---\n",
    "e/SKILL.md": "---\ndescription: x\nlist: [\n---\n",
  };
  const files = Object.fromEntries(Object.entries(texts).map(([name, text]) => [`.agents/skills/${name}`, text]));
  const { skills, errors } = await (await open({ files })).list();
  expect(skills).toMatchObject([
    { name: "2048", description: "Two lines." },
    { name: "b", description: "Use when: stuck", shortDescription: "Short" },
  ]);
  expect(errors.map(({ message }) => /no front matter|description|YAML/.exec(message)?.[0])).toEqual([
    "no front matter",
    "description",
    "YAML",
  ]);
});

test("a skill is switched by name or path, and the other entries keep their comments", async () => {
  const provider = '[[skills.config]]\nname = "old" # too noisy\nenabled = false';
  const { app, list } = await open({ provider, files: { ".agents/skills/ship/SKILL.md": skill("ship") } });
  const path = app.project.path(".agents/skills/ship/SKILL.md");
  const switches = [
    { name: "ship", enabled: false },
    { name: "ship", enabled: true },
    { path, enabled: false },
    { name: "ship", enabled: true },
    { path, enabled: false },
    { path, enabled: true },
  ];
  for (const change of switches) {
    expect(await app.request("skills/config/write", change)).toEqual({ effectiveEnabled: change.enabled });
    expect((await list()).skills[0].enabled).toBe(change.enabled);
  }
  expect(readFileSync(join(app.project.codexHome, "config.toml"), "utf8")).toContain(provider);
  await expect(app.request("skills/config/write", { enabled: true })).rejects.toThrow(/path or name/);
});
