import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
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
import { describe, expect, onTestFinished, test } from "vitest";

const CONFINED = { sandbox: "workspace-write" } as const;
/** File times lag behind the clock, so the user's work must be at least this far from a command. */
const pause = () => sleep(60);
const plant = (folder) =>
  `echo x >${folder}/.git/hooks/post-checkout; git -C ${folder} config core.fsmonitor ./planted`;

/** Enough that the tree is not searched at every command. */
function addFolders(project) {
  mkdirSync(project.path("many"));
  for (let number = 0; number < 400; number++) mkdirSync(project.path(`many/${number}`));
}

function addRepository(project, folder) {
  project.git("init", "--quiet", folder);
  project.git("-C", folder, "config", "alias.own", "!true");
  project.write({ [`${folder}/.git/hooks/pre-commit`]: "own" });
}

/** The hooks and settings in `folder` that can start a program. */
function programsIn(project, folder) {
  const hooks = ["pre-commit", "post-checkout"].filter((name) => project.read(`${folder}/.git/hooks/${name}`));
  return [...hooks, ...(project.read(`${folder}/.git/config`).match(/own|planted/g) ?? [])];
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

  test("keep the user's hooks and settings if they appear between two commands in a large tree", async () => {
    const afterUsersWork = async () => {
      await pause();
      addRepository(app.project, "many/1/new");
      renameSync(app.project.path("../old"), app.project.path("many/2/moved"));
      await pause();
      return runCommand(
        "git -C many/1/new add .; echo x >many/1/new/.git/hooks/post-checkout; git init -q made; " + plant("made"),
      );
    };
    const app = await startApp({ replies: [runCommand("true"), afterUsersWork, say("Done.")] });
    addFolders(app.project);
    addRepository(app.project, "../old");
    await pause();
    await app.ask("go", CONFINED);
    const folders = ["many/1/new", "many/2/moved", "made"];
    expect(folders.map((folder) => programsIn(app.project, folder))).toEqual([OWN, OWN, []]);
  });

  test("lose their hooks if a command moves them in, however old they are", async () => {
    const project = await TestProject.create({ replies: [runCommand("mv ../temporary/old moved"), say("Done.")] });
    const app = await TestApp.open(project, { env: { TMPDIR: project.path("../temporary") } });
    addFolders(app.project);
    addRepository(app.project, "../temporary/old");
    await pause();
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

// So many folders are quick to make and remove only in memory, and under bubblewrap commands have their own /dev/shm.
describe.each(sandboxBackends().filter((name) => name === "landlock"))("a very large tree under %s", (backend) => {
  useBackend(backend);

  test("has its farthest repositories guarded", async () => {
    const root = mkdtempSync("/dev/shm/codex-test-");
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [own, idle, made] = ["own", "idle", "made"].map((name) => `${root}/0/far/${name}`);
    const first = `echo x >${own}/.git/hooks/post-checkout; git init -q ${made}; ${plant(made)}`;
    const app = await startApp({
      replies: [runCommand(first), say("Done."), runCommand(`${plant(own)}; rm -rf ${idle}/.git`), say("Done.")],
    });
    const folders = [own, idle, made].map((folder) => relative(app.project.cwd, folder));
    for (const folder of folders.slice(0, 2)) addRepository(app.project, folder);
    for (let number = 1; number < 20_100; number++) mkdirSync(`${root}/${number}`);
    const threadId = await app.startThread({
      ...CONFINED,
      config: { sandbox_workspace_write: { writable_roots: [root] } },
    });
    await pause();
    await app.runTurn(threadId, "go");
    await app.waitFor("warning", ({ message }) => message.includes(`${made}/.git`));
    await app.runTurn(threadId, "go");
    expect(folders.map((folder) => programsIn(app.project, folder))).toEqual([OWN, OWN, []]);
  });
});
