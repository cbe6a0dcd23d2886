// What the runtime back end has of its own. The suites that all back ends share run through it too.
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { needsProgram, runCommand, say, startApp, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeSandbox, resolveConfinement } from "../../src/index.ts";
import { windowsLaunch } from "../../src/runtime/launch.ts";
import { windowsRulesFor } from "../../src/runtime/rules.ts";
import { confine, git, run, sharedSandbox, useBackend, workspace } from "../helpers.ts";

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

  test("a command keeps the library's flags, and gets its own words and all variables but the profile's", () => {
    const wrapped = ["srt-win", "exec", "--write-root", "C:\\p", "--env", "PATH=theirs", "--", "cmd.exe", "/c", "exit"];
    const command = {
      argv: ["node.exe", "--env", "--"],
      cwd: "C:\\p",
      env: { PATH: "ours", Temp: "C:\\t", GONE: undefined },
    };
    expect(windowsLaunch(command, wrapped).argv.join(" ")).toBe(
      "srt-win exec --write-root C:\\p --env PATH=ours -- node.exe --env --",
    );
    expect(() => windowsLaunch({ ...command, argv: ["x".repeat(30_000)] }, wrapped)).toThrow("too long");
  });
});
