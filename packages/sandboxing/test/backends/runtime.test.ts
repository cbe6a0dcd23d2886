// What the runtime back end has of its own. The suites that all back ends share run through it too.
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { needsProgram, runCommand, say, startApp, tempFolder, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { canEdit, canRead, describeSandbox, resolveConfinement } from "../../src/index.ts";
import { acceptedGaps, gapsOf, saveAcceptedGaps, unacceptedGaps } from "../../src/runtime/gaps.ts";
import { windowsLaunch } from "../../src/runtime/launch.ts";
import { privateHome } from "../../src/runtime/private-home.ts";
import { windowsRulesFor } from "../../src/runtime/rules.ts";
import { confine, git, run, sharedSandbox, start, useBackend, workspace } from "../helpers.ts";

describe("on Linux", () => {
  useBackend("runtime");

  test("the model and the user are told of the limits, and only an allowed host is reached", async (context) => {
    needsProgram(context, "curl");
    const server = createServer((request, response) => response.end(request.url)).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address();
    const app = await startApp({
      config: 'sandbox_workspace_write.allowed_domains = ["localhost"]',
      replies: [runCommand(`curl -s localhost:${port}/listed; curl -s 127.0.0.1:${port}/direct; true`), say("done")],
    });
    await app.ask("go", { sandbox: "workspace-write" });
    expect(JSON.stringify(app.model.requests[0].body)).toContain("Background jobs end with their command");
    expect(app.seen("warning")[0].message).toContain("The sandbox here is runtime");
    expect(app.model.requests[1].toolResults[0]).toMatch(/Output:\n\/listed(?!\/direct)/);
  });

  test("the folders that the library opens by itself stay read-only", async () => {
    const { project, codexHome } = workspace();
    writeFiles(process.env.HOME, { ".npm/_logs/old": "" });
    await run("touch ~/.npm/_logs/new", { cwd: project, confinement: confine(project, codexHome) });
    expect(readdirSync(join(process.env.HOME, ".npm/_logs"))).toEqual(["old"]);
  });

  test("Git's objects, large and small, survive being overwritten in place", async () => {
    const { project, codexHome } = workspace({ "project/small": "text", "project/large": randomBytes(2_000_000) });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "first"]]) git(project, ...args);
    const script = "for file in .git/objects/??/*; do chmod u+w $file; echo x >$file; chmod u-w $file; done";
    await run(script, { cwd: project, confinement: confine(project, codexHome) });
    expect(String(git(project, "fsck", "--no-progress"))).toBe("");
  });

  test("a hidden file that appears between two commands is hidden from the second", async () => {
    const { project, codexHome } = workspace();
    const confinement = { ...confine(project, codexHome), hidden: [join(project, "key")] };
    const options = { cwd: project, confinement, sandbox: sharedSandbox().sandbox };
    await run("true", options);
    expect(existsSync(join(project, "key"))).toBe(false);
    writeFileSync(join(project, "key"), "classified");
    expect((await run("cat key; echo ran", options)).stdout).toBe("ran\n");
  });

  /** As an editor saves it. */
  function replace(path, text) {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  }

  test.for([
    ["is replaced", { "project/key": "old" }],
    ["appears", {}],
  ])("a running command is ended when a hidden file %s, and the next cannot read it", async ([, files]) => {
    const { project, codexHome } = workspace(files);
    const { sandbox, notices } = sharedSandbox();
    const confinement = { ...confine(project, codexHome), hidden: [join(project, "key")] };
    const { child, printed } = await start("echo ready; sleep 600", { cwd: project, confinement, sandbox });
    await printed("ready");
    replace(join(project, "key"), "classified");
    expect(await child.exited).toBe(137);
    expect(notices).toEqual([expect.stringContaining("ended its running commands")]);
    expect((await run("cat key; echo ran", { cwd: project, confinement, sandbox })).stdout).toBe("ran\n");
  });

  test("a running command's change to a protected file that the user has replaced is put back", async () => {
    const { project, codexHome } = workspace({ "project/.mcp.json": "old" });
    const options = { cwd: project, confinement: confine(project, codexHome), sandbox: sharedSandbox().sandbox };
    const script = "echo ready; until [ -e go ]; do sleep 0.05; done; echo planted >.mcp.json && echo written";
    const { child, printed, output } = await start(script, options);
    await printed("ready");
    replace(join(project, ".mcp.json"), "the user's");
    // This looks at once, as the watcher soon would.
    await options.sandbox.release();
    writeFileSync(join(project, "go"), "");
    await child.exited;
    expect([output.stdout, readFileSync(join(project, ".mcp.json"), "utf8")]).toEqual([
      "ready\nwritten\n",
      "the user's",
    ]);
  });

  test("a writable folder inside a protected one is named as a limit", async () => {
    const { project, codexHome } = workspace({ "project/.agents/skills/a": "" });
    const confinement = confine(project, codexHome, { writableRoots: [".agents/skills"] });
    expect((await describeSandbox(confinement, project)).caveats.at(-1)).toMatch(/\.agents\/skills stays read-only/);
  });
});

describe("for Windows", () => {
  function rules(type, cwd = "user/project") {
    const files = ["project/.git/HEAD", "project/sub/a", "project/.codex/x", ".codex/auth.json", ".ssh/id", ".netrc"];
    const { root } = workspace(Object.fromEntries(files.map((name) => [`user/${name}`, ""])));
    const home = join(root, "user");
    const place = { cwd: join(root, cwd), codexHome: join(home, ".codex"), env: { HOME: home } };
    const found = windowsRulesFor(resolveConfinement({ type, writableRoots: [] }, place), place.cwd, home);
    return JSON.parse(JSON.stringify(found).replaceAll(home, "~"));
  }

  test("the project is granted, and neither the temporary folder nor what the account cannot read gets a rule", () => {
    expect(rules("workspaceWrite")).toEqual({
      write: ["~/project"],
      protect: expect.arrayContaining(["~/project/.codex", "~/project/.git"]),
      read: [],
      hide: ["~/.netrc"],
    });
    expect(rules("readOnly", "user/project/sub")).toEqual({
      write: [],
      protect: [],
      read: ["~/project"],
      hide: ["~/.netrc"],
    });
  });

  test.for(["workspaceWrite", "readOnly"])("under %s the home folder is refused as a project", (type) => {
    expect(() => rules(type, "user")).toThrow("cannot open your whole home folder");
  });

  test("a command keeps the library's flags, and gets its own words and all variables but those for folders closed to it", () => {
    const wrapped = ["srt-win", "exec", "--write-root", "C:\\p", "--env", "PATH=theirs", "--", "cmd.exe", "/c", "exit"];
    const command = {
      argv: ["node.exe", "--env", "--"],
      cwd: "C:\\p",
      env: { PATH: "ours", Temp: "/user/t", TEMP: "/own/t", GOPATH: "/user/go", GONE: undefined },
    };
    expect(windowsLaunch(command, wrapped, ["/own"]).argv.join(" ")).toBe(
      "srt-win exec --write-root C:\\p --env PATH=ours --env TEMP=/own/t -- node.exe --env --",
    );
    expect(() => windowsLaunch({ ...command, argv: ["x".repeat(30_000)] }, wrapped, [])).toThrow("too long");
  });

  function useTemporaryFolder() {
    const folder = tempFolder();
    vi.stubEnv("TMPDIR", folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    return folder;
  }

  test("each project has a home folder of its own, which is granted though the temporary folder is not", () => {
    const { root, project, codexHome } = workspace();
    const temporary = useTemporaryFolder();
    const [one, again, other] = ["one", "one", "other"].map((name) => privateHome(name, {}));
    expect([again.folders, readdirSync(temporary).length]).toEqual([one.folders, 2]);
    for (const name of ["USERPROFILE", "HOME", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"])
      expect([other.variables[name].startsWith(other.folders[0]), existsSync(other.variables[name])]).toEqual([
        true,
        true,
      ]);
    const confinement = { ...confine(project, codexHome), writable: [project, temporary, ...one.folders] };
    expect(windowsRulesFor(confinement, project, join(root, "user")).write).toEqual([project, ...one.folders]);
  });

  test("no folder is made through a link that a command left in its home folder", () => {
    const outside = tempFolder();
    useTemporaryFolder();
    const data = join(privateHome("one", {}).folders[0], "AppData");
    rmSync(data, { recursive: true });
    symlinkSync(outside, data);
    privateHome("one", {});
    expect(readdirSync(outside)).toEqual([]);
  });

  test("only the gaps that are stored by name count as accepted", () => {
    const [stateFolder, closed, open] = [tempFolder(), { isLoopbackOpen: false }, { isLoopbackOpen: true }];
    const all = ["network", "shared-account", "other-users", "open-folders", "replaced-files"];
    expect([unacceptedGaps(closed, stateFolder), unacceptedGaps(closed, undefined)]).toEqual([all, all]);
    saveAcceptedGaps(stateFolder, gapsOf(closed));
    expect([unacceptedGaps(closed, stateFolder), unacceptedGaps(open, stateFolder)]).toEqual([[], ["loopback"]]);
    for (const [text, accepted] of [
      ['\uFEFF{"version": 1, "accepted": ["network", "all", "*"]}\r\n', ["network"]],
      ['{"version": 1, "accepted": true}', []],
      ["{", []],
    ]) {
      writeFileSync(join(stateFolder, "accepted-gaps.json"), text);
      expect(acceptedGaps(stateFolder)).toEqual(accepted);
    }
  });

  test("neither a command nor a file tool can accept a gap, even if the agent's home folder is writable", async () => {
    const { project, codexHome } = workspace();
    mkdirSync(join(codexHome, "sandbox"));
    const confinement = confine(project, codexHome, { writableRoots: [codexHome] });
    const file = join(confinement.stateFolder, "accepted-gaps.json");
    expect([canRead(confinement, file), canEdit(confinement, file)]).toEqual([false, false]);
    expect(windowsRulesFor(confinement, project, "/home/user").hide).toContain(confinement.stateFolder);
    await run(`echo '{"version": 1, "accepted": ["network"]}' | tee ${file} ${codexHome}/open`, {
      cwd: project,
      confinement,
    });
    expect([existsSync(join(codexHome, "open")), acceptedGaps(confinement.stateFolder)]).toEqual([true, []]);
  });
});
