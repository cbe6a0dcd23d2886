import { runCommand, sandboxBackends, say, TestApp, TestProject, useBackend } from "@codex/testkit";
import { describe, expect, test } from "vitest";

const USER = '[user]\nname = Test\nemail = test@example.com\n[protocol "file"]\nallow = always\n';
const ALLOW = ["-c", "protocol.file.allow=always"];

/** The model runs `commands` in a fresh clone of a project with two submodules, one of which has its own. */
async function work(commands, prepare?) {
  const replies = [...commands.map((command) => runCommand(command)), say("Done.")];
  const project = await TestProject.create({ files: { a: "one\n", "../home/.gitconfig": USER }, replies });
  const git = (folder, ...args) => project.git("-C", folder, ...ALLOW, ...args);
  const commit = (folder, text) => {
    project.write({ [`${folder}/file`]: text });
    git(folder, "add", ".");
    git(folder, "commit", "--quiet", "--message", text);
  };
  for (const name of ["inner", "library", "tools"]) {
    project.git("init", "--quiet", `../${name}`);
    if (name === "library") git("../library", "submodule", "--quiet", "add", "../inner", "inner");
    commit(`../${name}`, name);
  }
  git(".", "submodule", "--quiet", "add", "../library", "library");
  git(".", "submodule", "--quiet", "add", "../tools", "my tools");
  project.commitAll("first");
  project.git("clone", "--quiet", project.cwd, "../clone");
  prepare?.({ project, git, commit });
  const app = await TestApp.open(project);
  await app.ask("go", { cwd: project.path("../clone"), sandbox: "workspace-write" });
  const warnings = app.seen("warning");
  const files = ["library", "library/inner", "my tools"].map((folder) => project.read(`../clone/${folder}/file`));
  return { project, git, files, warnings, told: app.model.requests.at(-1)!.toolResults };
}

describe.each(sandboxBackends())("submodules under %s", (backend) => {
  useBackend(backend);

  test("are fetched, added and recorded for the user's own Git", async () => {
    const { git, files, told, warnings } = await work([
      "git submodule init library && git submodule update --recursive --init library && git submodule status library",
      "cd library/.. && git submodule update --init --recursive --jobs 2",
      "git submodule add ../inner added && git commit -qm added",
    ]);
    for (const result of told) expect(result).toContain("exited with code 0");
    expect(told[0]).toMatch(/^ \w+ library/m);
    expect([files, warnings]).toEqual([["library", "inner", "tools"], []]);
    expect(git("../clone", "submodule", "status", "--recursive").match(/^ \w/gm)).toHaveLength(4);
    expect(git("../clone", "status", "--short")).toBe("");
  });

  test("follow the project to a new commit, though they are the user's", async () => {
    const update = ["git pull -q --no-recurse-submodules && git submodule update --init --recursive"];
    const { git, files, told, warnings } = await work([...update, "git submodule update"], (made) => {
      made.git("../clone", "submodule", "--quiet", "update", "--init", "library");
      made.commit("../library", "newer");
      made.git(".", "submodule", "--quiet", "update", "--remote", "library");
      made.project.commitAll("second");
    });
    expect(told).toEqual([
      expect.stringMatching(/code 0\n[^]*Submodule path 'library': checked out/),
      expect.stringMatching(/code 0\nOutput:\n$/),
    ]);
    expect([files, warnings]).toEqual([["newer", "inner", "tools"], []]);
    expect(git("../clone", "submodule", "status", "--recursive").match(/^ \w/gm)).toHaveLength(3);
  });

  test("come back after the user's deinit, and follow their remote", async () => {
    const commands = ["git submodule update --init", "git -C library/.. submodule update --remote -q 'my tools'"];
    const { files, told } = await work(commands, (made) => {
      made.git("../clone", "submodule", "--quiet", "update", "--init");
      made.git("../clone", "submodule", "--quiet", "deinit", "library");
      made.commit("../tools", "newer");
    });
    for (const result of told) expect(result).toContain("exited with code 0");
    expect(files).toEqual(["library", null, "newer"]);
  });

  test("bring no setting that starts a program, and no other address for a known one", async () => {
    const planted = String.raw`[submodule "library"]\nurl = /other\nupdate = !evil\n[submodule "b"]\nurl = ext::evil\n[core]\npager = evil\n`;
    let before;
    const { project } = await work(
      [
        `printf '${planted}' >.git/codex-submodules`,
        "git config submodule.library.url /other",
        "git config submodule.b.update '!evil'",
        "git submodule update -q library; git -C library config core.fsmonitor evil",
      ],
      (made) => {
        made.git("../clone", "submodule", "--quiet", "init");
        before = made.project.read("../clone/.git/config");
      },
    );
    expect(project.read("../clone/.git/config")).toBe(before);
    expect(project.read("../clone/.git/modules/library/config")).toMatch(/^(?![^]*evil)[^]*worktree/);
  });
});
