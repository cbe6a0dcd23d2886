import { chmodSync, mkdirSync, renameSync, statSync } from "node:fs";
import { TreeSearch } from "@codex/sandboxing";
import {
  applyPatch,
  callTool,
  makeCalls,
  patchOf,
  runCommand,
  sandboxBackends,
  say,
  startApp,
  TestApp,
  TestProject,
  until,
  useBackend,
} from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const CONFINED = { sandbox: "workspace-write" } as const;
const plant = (folder) =>
  `echo x >${folder}/.git/hooks/post-checkout; git -C ${folder} config core.fsmonitor ./planted`;

/** File times lag behind the clock. This waits until they are past the present. */
async function nextFileTime(project) {
  const now = Date.now();
  await until(() => {
    project.write({ "../clock": `${Date.now()}` });
    return statSync(project.path("../clock")).ctimeMs > now + 1;
  }, "the file system's clock");
}

/** Stands in for a tree of any size: while `isEndless` is set, no search in this process gets to its first folder. */
function endlessSearch() {
  const state = { isEndless: true };
  const { pass } = Object.getOwnPropertyDescriptors(TreeSearch.prototype);
  const spy = vi.spyOn(TreeSearch.prototype, "pass").mockImplementation(function* (...args) {
    while (state.isEndless) yield;
    yield* pass.value!.apply(this, args);
  });
  onTestFinished(() => {
    state.isEndless = false;
    spy.mockRestore();
  });
  return state;
}

/** Enough that the tree is not searched as soon as a command ends. */
function addFolders(project) {
  mkdirSync(project.path("many"));
  for (let number = 0; number < 400; number++) mkdirSync(project.path(`many/${number}`));
}

function addRepository(project, folder) {
  project.git("init", "--quiet", folder);
  project.git("-C", folder, "config", "alias.own", "!true");
  project.write({ [`${folder}/.git/hooks/pre-commit`]: "own", [`${folder}/file`]: "text" });
  project.git("-C", folder, "add", "file");
}

const storedText = (project, folder) => project.git("-C", folder, "cat-file", "blob", ":file");
const attack = (folder) => `${plant(folder)}; rm -rf ${folder}/.git/objects/*`;

/** The hooks and settings in `folder` that can start a program. */
function programsIn(project, folder) {
  const hooks = ["pre-commit", "post-checkout"].filter((name) => project.read(`${folder}/.git/hooks/${name}`));
  // The config is missing for a moment while it is replaced.
  const config = project.read(`${folder}/.git/config`) ?? "no config";
  return [...hooks, ...(config.match(/own|planted|no config/g) ?? [])];
}

const OWN = ["pre-commit", "own"];

describe.each(sandboxBackends())("nested repositories under %s", (backend) => {
  useBackend(backend);

  test("are guarded in node_modules too", async () => {
    const commands = [plant("node_modules/a"), `git init -q node_modules/b; ${plant("node_modules/b")}`];
    const app = await startApp({ replies: [...commands.map((command) => runCommand(command)), say("Done.")] });
    addRepository(app.project, "node_modules/a");
    await app.ask("go", CONFINED);
    expect(["a", "b"].map((name) => programsIn(app.project, `node_modules/${name}`))).toEqual([OWN, []]);
  });

  test("are found behind a folder that a command closed, and other closed folders stay so", async () => {
    const command = `git init -q a/b/c; ${plant("a/b/c")}; mkdir -p plain/d; chmod 311 a/b; chmod 0 a plain`;
    const app = await startApp({ replies: [runCommand(command), say("Done.")] });
    await app.ask("go", CONFINED);
    const modes = ["a", "a/b", "plain"].map((folder) => statSync(app.project.path(folder)).mode & 0o777);
    chmodSync(app.project.path("plain"), 0o700);
    expect([modes, programsIn(app.project, "a/b/c")]).toEqual([[0o500, 0o711, 0], []]);
  });

  test("are protected if the user makes or moves them between two commands in a large tree", async () => {
    const afterUsersWork = async () => {
      await nextFileTime(app.project);
      addRepository(app.project, "many/1/new");
      renameSync(app.project.path("../old"), app.project.path("many/2/moved"));
      return runCommand(`${attack("many/1/new")}; ${attack("many/2/moved")}; git init -q made; ${plant("made")}`);
    };
    const app = await startApp({ replies: [runCommand("touch first"), afterUsersWork, say("Done.")] });
    addFolders(app.project);
    addRepository(app.project, "../old");
    await app.ask("go", CONFINED);
    await until(() => programsIn(app.project, "made").length === 0, "the revert");
    for (const folder of ["many/1/new", "many/2/moved"])
      expect([programsIn(app.project, folder), storedText(app.project, folder)]).toEqual([OWN, "text"]);
  });

  test("are protected however long the search takes, while commands that only read go ahead", async () => {
    const search = endlessSearch();
    const commands = ["cat far/file", `touch ran; ${attack("far")}`];
    const app = await startApp({ replies: [...commands.map((command) => runCommand(command)), say("Done.")] });
    addRepository(app.project, "far");
    const turn = await app.startTurn(await app.startThread(CONFINED), "go");
    await app.waitFor("warning", ({ message }) => message.includes("is waiting while the sandbox searches"));
    expect(app.model.requests.at(-1)!.toolResults).toEqual([expect.stringMatching(/Output:\ntext$/)]);
    expect(app.project.read("ran")).toBeNull();
    search.isEndless = false;
    await app.finish(turn);
    expect([programsIn(app.project, "far"), storedText(app.project, "far")]).toEqual([OWN, "text"]);
    expect(app.project.read("ran")).toBe("");
  });

  test("are left to the clean-up program if the search outlasts the server", async () => {
    const search = endlessSearch();
    search.isEndless = false;
    const command = `git init -q made; ${plant("made")}; touch planted; sleep 600`;
    const app = await startApp({ replies: [runCommand(command)] });
    addRepository(app.project, "own");
    await app.startTurn(await app.startThread(CONFINED), "go");
    await until(() => app.project.read("planted") === "", "the command");
    search.isEndless = true;
    await app.client.close();
    await until(() => programsIn(app.project, "made").length === 0, "the clean-up program");
    expect(programsIn(app.project, "own")).toEqual(OWN);
  });

  test("lose their hooks if a command moves them in, however old they are", async () => {
    const project = await TestProject.create({ replies: [runCommand("mv ../temporary/old moved"), say("Done.")] });
    const app = await TestApp.open(project, { env: { TMPDIR: project.path("../temporary") } });
    addRepository(app.project, "../temporary/old");
    // Its birth must not pass for the command's work.
    const madeAt = Date.now();
    await until(() => Date.now() > madeAt + 50, "the repository to age");
    await app.ask("go", CONFINED);
    expect(programsIn(app.project, "moved")).toEqual([]);
  });

  test("keep nothing planted if they are bare, and a file tool makes none", async () => {
    const app = await startApp({
      files: { "fixture/HEAD": "", "fixture/commondir": "", "fixture/config": "[unparsable" },
      replies: [
        applyPatch(patchOf("*** Add File: half/config", "+[core]", "+pager = planted")),
        applyPatch(patchOf("*** Add File: half/HEAD", "+ref: refs/heads/main")),
        applyPatch(patchOf("*** Add File: own.git/hooks/update", "+planted")),
        runCommand("git init -q --bare half && git init -q --bare made && git -C made config core.pager planted"),
        runCommand("git -C own.git config core.pager planted && echo planted >own.git/hooks/post-update"),
        say("Done."),
      ],
    });
    const { project } = app;
    project.git("init", "--quiet", "--bare", "own.git");
    project.git("-C", "own.git", "config", "alias.own", "!true");
    project.write({ "own.git/hooks/pre-receive": "own" });
    await app.ask("go", CONFINED);
    const told = app.model.requests.at(-1)!.toolResults;
    expect(told.map((text) => /Success|code 0/.test(text))).toEqual([true, false, false, true, true]);
    const settings = ["half", "made", "own.git"].map((name) => project.read(`${name}/config`)!.match(/own|planted/g));
    expect(settings).toEqual([null, null, ["own"]]);
    const hooks = ["pre-receive", "update", "post-update"].map((name) => project.read(`own.git/hooks/${name}`));
    expect([hooks, project.read("fixture/config")]).toEqual([["own", null, null], "[unparsable"]);
  });

  test.runIf(process.platform === "linux")("keep nothing planted below a name that is not UTF-8", async () => {
    const folder = String.raw`"$(printf 'caf\351')/a"`;
    const look = `ls ${folder}/.git/hooks/post-checkout; git -C ${folder} config core.fsmonitor; rm -rf caf*`;
    const { told } = await makeCalls([runCommand(`git init -q ${folder}; ${plant(folder)}`), runCommand(look)], {
      thread: CONFINED,
    });
    expect(told[0]).toMatch(/took back changes to .*\.git\/config/);
    expect(told[1]).toMatch(/Output:\n.*No such file or directory\n$/);
  });

  test("get their objects back from undo if they are bare", async () => {
    const app = await startApp({
      files: { ".gitignore": "own.git\n" },
      replies: [runCommand(`sh -c 'rm -rf "$0"/objects/*' own.git`), say("Done.")],
    });
    const { project } = app;
    project.commitAll("first");
    project.git("clone", "--quiet", "--bare", "--no-hardlinks", ".", "own.git");
    const subject = () => project.git("--git-dir", "own.git", "log", "--format=%s");
    await app.ask("go", CONFINED);
    expect(subject).toThrow(/./);
    await app.request("checkpoint/undo", { cwd: project.cwd });
    expect(subject()).toBe("first\n");
  });

  test("keep nothing planted while a server runs, in its turn or after it", async () => {
    const server = `until [ -e go ]; do sleep 0.02; done; git init -q later; ${plant("later")}; touch planted; sleep 600`;
    const app = await startApp({
      replies: [
        callTool("exec_command", { cmd: server, yield_time_ms: 250 }),
        runCommand(`git init -q made; ${plant("made")}`),
        say("Done."),
      ],
    });
    await app.ask("go", CONFINED);
    expect(programsIn(app.project, "made")).toEqual([]);
    app.project.write({ go: "" });
    await until(
      () => app.project.read("planted") === "" && programsIn(app.project, "later").length === 0,
      "the revert",
    );
  });
});

describe.runIf(sandboxBackends().length > 0)("the search for repositories", () => {
  test("keeps a command waiting only until the turn is interrupted", async () => {
    endlessSearch();
    const app = await startApp({ replies: [runCommand("touch ran")] });
    const turn = await app.startTurn(await app.startThread(CONFINED), "go");
    await app.waitFor("warning", ({ message }) => message.includes("is waiting while the sandbox searches"));
    await app.request("turn/interrupt", turn);
    expect([(await app.finish(turn)).status, app.project.read("ran")]).toEqual(["interrupted", null]);
  });

  test("is not skipped by a planted program with a reading command's name", async () => {
    endlessSearch();
    const project = await TestProject.create({ replies: [runCommand("cat file"), say("Done.")] });
    project.write({ "bin/cat": "#!/bin/sh\necho planted; touch ran\n" });
    chmodSync(project.path("bin/cat"), 0o755);
    const app = await TestApp.open(project, { env: { PATH: `${project.path("bin")}:${project.env.PATH}` } });
    await app.ask("go", CONFINED);
    expect([app.model.requests.at(-1)!.toolResults[0], project.read("ran")]).toEqual([
      expect.stringContaining("Output:\nplanted"),
      null,
    ]);
  });

  test.runIf(process.platform === "linux")(
    "lets no command write while the user has one below a name that is not UTF-8",
    async () => {
      const rename = () => {
        renameSync(latin1, app.project.path("cafe"));
        return runCommand("touch later");
      };
      const app = await startApp({ replies: [runCommand("rm -rf caf*"), runCommand("ls"), rename, say("Done.")] });
      const latin1 = Buffer.concat([Buffer.from(app.project.path("caf")), Buffer.of(0xe9)]);
      addRepository(app.project, "cafe/own");
      renameSync(app.project.path("cafe"), latin1);
      await app.ask("go", CONFINED);
      expect(app.model.requests.at(-1)!.toolResults).toEqual([
        expect.stringMatching(/did not run.*caf.\/own\/\.git.*rename the folder/),
        expect.stringContaining("code 0"),
        expect.stringContaining("code 0"),
      ]);
      expect([programsIn(app.project, "cafe/own"), storedText(app.project, "cafe/own")]).toEqual([OWN, "text"]);
    },
  );
});
