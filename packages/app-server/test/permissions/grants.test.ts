import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { callTool, needsProgram, needsSandbox, runCommand, sandboxBackends, say, startApp } from "@codex/testkit";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";

const ASKING = { sandbox: "workspace-write", approvalPolicy: "on-request" } as const;
const told = (app) => app.model.requests.at(-1).toolResults;
const escalated = (cmd) => runCommand(cmd, { sandbox_permissions: "require_escalated", justification: "Why." });
const noteIn = (text) => /^.*sandbox.*/m.exec(text)?.[0];

async function start(replies, decide = "accept") {
  const app = await startApp({ replies: [...replies, say("done")], files: { "../one/a": "", "../two/a": "" } });
  const asked = [];
  for (const method of ["item/commandExecution/requestApproval", "item/fileChange/requestApproval"] as const) {
    app.client.respondTo(method, (params) => {
      asked.push(params);
      return { decision: Array.isArray(decide) ? decide.shift() : decide };
    });
  }
  const { project } = app;
  project.write({ "../home/.aws/config": "region-42", "../home/.ssh/key": "key-42" });
  vi.stubEnv("HOME", project.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const exist = (...names) => names.map((name) => project.read(name) !== null);
  const granted = () => asked.map((each) => each.additionalPermissions?.fileSystem);
  return { app, asked, exist, granted, one: project.path("../one"), two: project.path("../two") };
}

describe.for(sandboxBackends())("under %s", (backend) => {
  beforeEach((context) => {
    if (backend === "bubblewrap") needsSandbox(context);
    vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
    return () => vi.unstubAllEnvs();
  });

  test("a refused write offers that folder, once, and the command runs again with no more than that", async () => {
    const { app, exist, granted, one } = await start(
      [runCommand("touch ../one/b && { touch ../two/b 2> /dev/null; true; }"), runCommand("cd ../one && touch c")],
      ["accept", "decline"],
    );
    const { items } = await app.ask("go", ASKING);
    expect(granted()).toEqual([0, 1].map(() => ({ read: [], write: [one] })));
    expect(exist("../one/b", "../two/b", "../one/c")).toEqual([true, false, false]);
    expect(items.flatMap((item) => (item.type === "commandExecution" ? item.status : []))).toEqual([
      "completed",
      "failed",
    ]);
    expect(told(app)).toEqual([expect.stringContaining("run again"), expect.stringContaining("The user declined")]);
  });

  test("a failure says its cause, what is allowed and the flag; an ordinary one says nothing", async (context) => {
    needsProgram(context, "curl");
    const servers = [createServer().listen(0, "127.0.0.1"), createServer()];
    onTestFinished(() => servers.forEach((server) => server.close()));
    await once(servers[0], "listening");
    const { port } = servers[0].address() as AddressInfo;
    const ordinary = ["cat missing", "./log", "cat log", "ls /missing/x", "exit 1", "git checkout nothing"];
    const blocked = [
      "echo x > ../one/b",
      "mkdir -p ../one/x/y 2>&1 | tail -1",
      `python3 -c 'open("../one/b", "w")'`,
      "git config core.pager x",
      "cat ~/.ssh/key",
      `curl -sS http://127.0.0.1:${port}/`,
      `python3 -c 'import socket,sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])' ../one/sock 2>&1 | sed 's#$#: ../one/sock#'`,
    ];
    const { app, one } = await start([...ordinary, ...blocked].map((cmd) => runCommand(cmd)));
    await once(servers[1].listen(join(one, "sock")), "listening");
    app.project.write({ log: "touch: cannot touch '../one/b': Read-only file system\n" });
    await app.ask("go", { sandbox: "workspace-write" });
    expect(told(app).slice(0, ordinary.length).join()).not.toMatch(/sandbox/i);
    const write = new RegExp(`cannot be written, only ${app.project.cwd}.*--add-dir ${one}\\.$`);
    expect(told(app).slice(ordinary.length).map(noteIn)).toEqual(
      [
        write,
        write,
        write,
        /sandbox.*\.git\/config/,
        /\.ssh\/key is hidden/,
        new RegExp(`--allow-host 127.0.0.1:${port}`),
        /Unix socket/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("an approval opens one credential to a command, and no other", async () => {
    const paths = { additional_permissions: { file_system: { read: ["~/.aws"] } } };
    const both = "cat ~/.aws/config ~/.ssh/key";
    const { app, asked } = await start([runCommand(both, paths), runCommand(both)]);
    await app.ask("go", ASKING);
    expect(asked).toMatchObject([{ leavesSandbox: false, reason: expect.stringContaining("can reach the model") }]);
    expect(told(app).map((text) => text.match(/\w+-42/g))).toEqual([["region-42"], null]);
  });
});

describe("a grant", () => {
  beforeEach(needsSandbox);

  test("for the thread serves commands and file tools, until another sandbox is chosen", async () => {
    const write = (name) => callTool("write_file", { path: `../one/${name}`, content: "" });
    const replies = [runCommand("touch ../one/b"), write("c"), escalated("touch ../one/d"), say("ok"), write("e")];
    const { app, asked, exist } = await start(replies, ["acceptForSession", "decline"]);
    const threadId = await app.startThread(ASKING);
    await app.runTurn(threadId, "go");
    expect([asked.length, exist("../one/b", "../one/c", "../one/d")]).toEqual([1, [true, true, true]]);
    await app.runTurn(threadId, "go", { sandboxPolicy: { type: "workspaceWrite", excludeSlashTmp: true } });
    expect([asked.length, exist("../one/e")]).toEqual([2, [false]]);
  });

  test("does not follow a link that takes the folder's place", async () => {
    const { app, exist, one, two } = await start(
      [runCommand("touch ../one/b"), say("ok"), runCommand("touch ../two/b")],
      ["acceptForSession", "decline"],
    );
    const threadId = await app.startThread(ASKING);
    await app.runTurn(threadId, "go");
    rmSync(one, { recursive: true });
    symlinkSync(two, one);
    await app.runTurn(threadId, "go");
    expect(exist("../two/b")).toEqual([false]);
  });

  test("of an edit, for the thread, covers its folder", async () => {
    const replies = [callTool("write_file", { path: "../one/b", content: "" }), runCommand("touch ../one/c")];
    const { app, asked, exist, one } = await start(replies, "acceptForSession");
    await app.ask("go", ASKING);
    expect([asked, exist("../one/c")]).toMatchObject([[{ grantRoot: one }], [true]]);
  });

  test("is what a request to leave the sandbox becomes, where the paths are plain; no sandbox is the last choice", async () => {
    const replies = [
      escalated("cat > ../one/b <<END\nx\nEND"),
      escalated("touch ../two/b"),
      escalated("sh -c 'touch ../two/c'"),
    ];
    const { app, asked, exist, granted, one, two } = await start(replies, ["accept", "acceptWithoutSandbox", "accept"]);
    const threadId = await app.startThread(ASKING);
    await app.runTurn(threadId, "go");
    expect(granted()).toEqual([{ read: [], write: [one] }, { read: [], write: [two] }, undefined]);
    expect(asked.map(({ leavesSandbox }) => leavesSandbox)).toEqual([false, false, true]);
    expect(exist("../one/b", "../two/b", "../two/c")).toEqual([true, true, true]);
    const { data } = await app.request("thread/decisions/list", { threadId });
    expect(data.map(({ outsideSandbox }) => outsideSandbox)).toEqual([false, true, true]);
  });

  test("can be nothing: the user has the command tried in the sandbox", async () => {
    const { app, exist } = await start([escalated("sh -c 'touch in; touch ../one/b 2> /dev/null'")], "acceptInSandbox");
    await app.ask("go", ASKING);
    expect(exist("in", "../one/b")).toEqual([true, false]);
  });

  test("under read-only is the workspace, once the model asks for a command that was refused", async () => {
    const cmd = "touch b && { touch ../one/b 2> /dev/null; true; }";
    const { app, exist, granted } = await start([runCommand(cmd), escalated(cmd), runCommand("touch c")]);
    await app.ask("go", { ...ASKING, sandbox: "read-only" });
    expect(granted()).toEqual([{ read: [], write: [app.project.cwd] }]);
    expect(exist("b", "../one/b", "c")).toEqual([true, false, false]);
  });

  test("says so where it would be a way out, and is never offered for hooks or settings", async () => {
    const replies = ["touch ../one/bin/x", "touch .git/hooks/x", "touch ../two/.git/hooks/x", "touch ../two/b"].map(
      (cmd) => runCommand(cmd),
    );
    const { app, asked, one, two } = await start(replies, "decline");
    for (const folder of [join(one, "bin"), join(two, ".git/hooks")]) mkdirSync(folder, { recursive: true });
    vi.stubEnv("PATH", `${process.env.PATH}:${one}/bin`);
    onTestFinished(() => void vi.unstubAllEnvs());
    await app.ask("go", ASKING);
    expect(
      asked.map(({ additionalPermissions, reason }) => [
        dirname(additionalPermissions.fileSystem.write[0]),
        /escape/.test(reason),
      ]),
    ).toEqual([
      [one, true],
      [dirname(two), false],
    ]);
  });

  test("lets a file tool read one credential, but never our own login", async () => {
    const read = (path) => callTool("read_file", { path });
    const { app, asked } = await start([
      read("../home/.aws/config"),
      read("../home/.codex/auth.json"),
      runCommand("cat ~/.aws/config"),
    ]);
    app.project.write({ "../home/.codex/auth.json": "{}" });
    await app.ask("go", ASKING);
    expect(asked).toMatchObject([{ command: "read_file ../home/.aws/config" }]);
    expect(told(app).map((text) => text.includes("region-42"))).toEqual([true, false, false]);
    expect(told(app)[1]).toContain("do not allow reading");
  });
});
