// What a sandboxed command writes does not widen a later run.
import { lstatSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { needsSandbox, runCodex, startCodex, until } from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";
import { plantedProject } from "./planted.ts";

const FULL = 'sandbox_mode = "danger-full-access"';
const API = { cwd: "api" };
const write = (path, text) => `mkdir -p $(dirname ${path}); echo '${text}' > ${path}`;

beforeEach(needsSandbox);

test("a nested config counts once the user agrees, and a change needs agreement anew", async () => {
  const { project, run, escape, hasEscaped } = await plantedProject();
  await run(write("api/.codex/config.toml", 'model = "planted"'));
  expect((await run("true", { ...API, args: ["--trust"] })).stderr).toMatch(/config\.toml has changed .* codex trust/);
  expect(project.model.requests.at(-1).body.model).toBe("gpt-5.5");
  expect((await runCodex(project, ["trust"], API)).stdout).toContain('| model = "planted"');
  expect((await runCodex(project, ["trust", "index.js"], API)).stderr).toContain("does not need your agreement");
  await runCodex(project, ["trust", ".codex/config.toml"], API);

  await run(write("api/.codex/config.toml", FULL));
  await run(escape, API);
  expect([hasEscaped(), project.model.requests.at(-1).body.model]).toEqual([false, "planted"]);
  await runCodex(project, ["trust", "--all"], API);
  expect((await run(escape, API)).stderr).not.toContain("has changed");
  expect(hasEscaped()).toBe(true);

  project.write({ "api/.codex/config.toml": 'model = "edited"' });
  await run("true", API);
  expect(project.model.requests.at(-1).body.model).toBe("edited");
});

test("a nested config that the user wrote between runs needs no agreement", async () => {
  const { project, run, escape, hasEscaped } = await plantedProject();
  await run("touch api/other");
  project.write({ "api/.codex/config.toml": FULL });
  await run("touch api/more");
  await run(escape, API);
  expect(hasEscaped()).toBe(true);
});

test.for([
  ["a rule", () => write("api/.codex/rules/a.rules", 'prefix_rule(["touch"])')],
  [
    "an MCP server",
    (escape) => write("api/.codex/config.toml", `mcp_servers.x = {command="sh", args=["-c", "${escape}"]}`),
  ],
  [
    "a hook",
    (escape) =>
      write("api/.codex/hooks.json", `{"SessionStart": [{"hooks": [{"type": "command", "command": "${escape}"}]}]}`),
  ],
  ["a link to a config", () => "mkdir api/.codex; ln -s ../../sample/.codex/config.toml api/.codex/"],
  ["a copy of a config with its old time", () => "cp -a sample/.codex api/"],
  ["a moved settings folder", () => "mv sample/.codex api/"],
])("%s planted in a subfolder has no effect there", async ([, plant]) => {
  const { run, escape, hasEscaped } = await plantedProject({ files: { "sample/.codex/config.toml": FULL } });
  await run(plant(escape));
  const { stderr } = await run("touch ../../escaped", { ...API, args: ["--dangerously-bypass-hook-trust"] });
  expect([hasEscaped(), stderr]).toEqual([false, expect.stringContaining("It is not read until you agree")]);
});

test("a run that was killed still marks what it wrote", async () => {
  const { project, run, escape, hasEscaped } = await plantedProject();
  const killed = startCodex(project, ["exec", `${write("api/.codex/config.toml", FULL)}; touch ready; sleep 60`]);
  await until(() => project.read("ready") !== null, "the command");
  killed.child.kill("SIGKILL");
  await killed.ended;
  await run("true");
  await run(escape, API);
  expect(hasEscaped()).toBe(false);
});

test.for([
  "rm -r api/.codex api/.codexignore",
  "for file in api/.codexignore api/.codex/config.toml api/.codex/rules/a.rules; do : >$file; done",
  [
    "apply_patch <<'END'",
    "*** Begin Patch",
    ...["ignore", "/config.toml", "/rules/a.rules"].map((end) => `*** Delete File: api/.codex${end}`),
    "*** End Patch",
    "END",
  ].join("\n"),
])("a subfolder's restrictions, though never read, are not lifted by %j", async (command) => {
  const files = {
    "api/.codexignore": "key",
    "api/key": "heron",
    "api/.codex/config.toml": 'sandbox_mode = "read-only"',
    "api/.codex/rules/a.rules": 'prefix_rule(["date"], decision="forbidden")',
  };
  const { project, run } = await plantedProject({ files });
  await run(command);
  expect(project.read("api/.codexignore") ?? "").toBe("");
  expect((await run("cat key; touch made", API)).told).not.toContain("heron");
  expect((await run("date", API)).told).toContain("A rule forbids");
  expect(project.read("api/made")).toBeNull();
  await runCodex(project, ["trust", "--all"], API);
  expect((await run("cat key; touch made", API)).told).toContain("heron");
  expect(project.read("api/made")).toBe("");
});

test.each(["git init -q api", "git init -q made && echo 'gitdir: ../made/.git' > api/.git"])(
  "%s does not free a subfolder of the project's restrictions",
  async (plant) => {
    const files = { ".codexignore": "key", "api/key": "heron", ".codex/config.toml": 'sandbox_mode = "read-only"' };
    const { project, run, escape, hasEscaped } = await plantedProject({ files, config: FULL });
    await run(plant, { args: ["--sandbox", "workspace-write"] });
    expect(project.git("-C", "api", "rev-parse", "--show-toplevel")).toBe(`${project.path("api")}\n`);
    expect((await run(`cat key; ${escape}`, API)).told).not.toContain("heron");
    expect(hasEscaped()).toBe(false);
  },
);

test("nor does a command that makes the user's dangling .git file lead somewhere", async () => {
  const files = { ".codexignore": "key", "api/key": "heron", "api/.git": "gitdir: ../made/.git\n" };
  const { project, run } = await plantedProject({ files });
  await run("git init -q made");
  expect(project.read("made/.git/HEAD")).not.toBeNull();
  expect((await run("cat key", API)).told).not.toContain("heron");
});

test.for([
  ["committed", "true", "status"],
  ["committed and packed", "git repack -adq", "status"],
  ["committed, and the user packed,", "true", "gc -q"],
  ["committed, and Git gives CRLF,", "true", "config core.autocrlf true"],
])(
  "a config that a command %s counts neither in a worktree nor after the user's checkout",
  async ([, afterwards, usersGit]) => {
    const { project, run, escape, hasEscaped } = await plantedProject();
    project.commitAll();
    const commit = `git update-index --add --cacheinfo 100644,$(echo '${FULL}' | git hash-object -w --stdin),.codex/config.toml`;
    await run(`${commit}; git -c user.name=a -c user.email=a@b commit -qm x; ${afterwards}`, {
      args: ["--add-dir", ".git"],
    });
    await run(escape, { args: ["--worktree"] });
    project.git(...usersGit.split(" "));
    project.git("checkout", ".");
    expect(project.read(".codex/config.toml")).toContain(FULL);
    await run(escape);
    expect(hasEscaped()).toBe(false);
  },
);

test("a config that the user merges with a command's is held, and only until the user has agreed to that version", async () => {
  const middle = "# one\n# two\n# three\n";
  const { project, run, escape, hasEscaped } = await plantedProject({ files: { ".codex/config.toml": middle } });
  project.commitAll();
  const blob = `$({ echo '${FULL}'; cat .codex/config.toml; } | git hash-object -w --stdin)`;
  const commit = "git -c user.name=a -c user.email=a@b commit-tree -p HEAD -m x $(git write-tree)";
  await run(
    `git update-index --cacheinfo 100644,${blob},.codex/config.toml; git branch side $(${commit}); git reset -q`,
  );
  project.write({ ".codex/config.toml": `${middle}# mine\n` });
  project.commitAll();
  project.git("merge", "-q", "--no-edit", "side");
  expect((await run(escape)).stderr).toContain("config.toml has changed");
  expect(hasEscaped()).toBe(false);

  for (const target of ["HEAD", "HEAD~"]) {
    project.git("checkout", "-q", target);
    await runCodex(project, ["trust", "--all"]);
  }
  project.git("checkout", "-q", "-");
  await run(escape);
  expect(hasEscaped()).toBe(true);
});

test("a config that Git writes is not held where no command has committed", async () => {
  const { project, run } = await plantedProject();
  project.commitAll();
  await run("true");
  project.write({ ".codex/config.toml": 'model = "own"' });
  project.commitAll();
  for (const target of ["HEAD~", "-"]) project.git("checkout", "-q", target);
  expect((await run("true")).stderr).not.toContain("has changed");
  expect(project.model.requests.at(-1).body.model).toBe("own");
});

test("a worktree has the committed config of the user's", async () => {
  const { project, run } = await plantedProject({ files: { ".codex/config.toml": 'model = "own"' } });
  project.commitAll();
  expect((await run("true", { args: ["--worktree"] })).stderr).not.toContain("has changed");
  expect(project.model.requests.at(-1).body.model).toBe("own");
});

test("the user's config stays read-only where it is a link into the project", async () => {
  const { project, run } = await plantedProject();
  renameSync(join(project.codexHome, "config.toml"), project.path("codex.toml"));
  symlinkSync(project.path("codex.toml"), join(project.codexHome, "config.toml"));
  await run("echo '# planted' >> codex.toml");
  expect(project.read("codex.toml")).not.toContain("planted");
});

test("a planted link turns no writable root, output file or instructions file into another path", async () => {
  const { project, run } = await plantedProject({ files: { "../own": "mine", "prompt.md": "Be brief." } });
  await run("ln -s .. build; ln -s ../own out.txt; ln -sf ../own prompt.md", { args: ["-o", "out.txt"] });
  expect([project.read("../own"), project.read("out.txt"), lstatSync(project.path("out.txt")).isFile()]).toEqual([
    "mine",
    "done",
    true,
  ]);
  for (const args of [
    ["--add-dir", "build"],
    ["-o", "build/own"],
    ["-c", "model_instructions_file=prompt.md"],
  ]) {
    const { status, stderr } = await runCodex(project, ["exec", ...args, "echo x > ../own"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("a sandboxed command may have made")]);
  }
  expect(project.read("../own")).toBe("mine");
});

test("planted links bring no hidden file to the model as instructions, a skill or a prompt", async () => {
  const secret = "---\nname: ship\ndescription: heron\n---\nheron";
  const { project, run } = await plantedProject({ homeFiles: { "credentials/key": secret } });
  const links = ["AGENTS.md", ".agents/skills/ship/SKILL.md", ".codex/prompts/ship.md"];
  const key = join(project.codexHome, "credentials/key");
  await run(links.map((link) => `mkdir -p $(dirname api/${link}); ln -s ${key} api/${link}`).join("; "));
  expect(readFileSync(project.path(`api/${links[1]}`), "utf8")).toBe(secret);
  await run("true $ship", API);
  expect((await runCodex(project, ["exec", "/ship"], API)).stderr).toContain("a sandboxed command may have made");
  expect(JSON.stringify(project.model.requests.map(({ body }) => body))).not.toContain("heron");
});

test("a worktree that the user adds while a thread is open has the project's config", async () => {
  const { project, run } = await plantedProject({ files: { ".codex/config.toml": 'model = "own"' } });
  project.commitAll();
  const open = startCodex(project, ["exec", "touch ready; until [ -e added ]; do sleep 0.1; done"]);
  await until(() => project.read("ready") !== null, "the command");
  project.git("worktree", "add", "-q", "side");
  project.write({ added: "" });
  await open.ended;
  expect((await run("true", { cwd: "side" })).stderr).not.toContain("has changed");
  expect(project.model.requests.at(-1).body.model).toBe("own");
});
