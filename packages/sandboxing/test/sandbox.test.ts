import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { needsProgram, needsSandbox } from "@codex/testkit";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { canWrite, realPath } from "../src/index.ts";
import { confine, git, run, start, workspace } from "./helpers.ts";

beforeEach((context) => needsSandbox(context));

/** Those of `paths` that a command can write. File tools must come to the same answer. */
async function writable(cwd, confinement, paths) {
  const expected = paths.filter((path) => canWrite(confinement, realPath(join(cwd, path))));
  const script = `for path in ${paths.join(" ")}; do mkdir -p $(dirname $path); echo x >>$path && echo $path; done`;
  const written = (await run(script, { cwd, confinement })).stdout.split("\n").filter(Boolean);
  expect(written).toEqual(expected);
  return written;
}

describe("writing", () => {
  test("read-only allows none", async () => {
    const { project, codexHome } = workspace();
    expect(await writable(project, confine(project, codexHome, { type: "readOnly" }), ["a", "../b"])).toEqual([]);
  });

  test("workspace-write allows the project and the named roots, but not what steers Git or the agent", async () => {
    const { root, project, codexHome } = workspace({ "extra/a": "", "other/a": "" });
    symlinkSync(join(root, "other"), join(project, "link"));
    const confinement = confine(project, codexHome, { writableRoots: ["../extra", "../absent"] });
    const allowed = ["a", "sub/a", "../extra/a"];
    const denied = ["../a", "link/a", ".git/config", ".codex/a", ".agents/a", "../extra/.git/a", "../home/config.toml"];
    expect(await writable(project, confinement, [...allowed, ...denied])).toEqual(allowed);
    expect(readdirSync(project)).toEqual([".git", "a", "link", "sub"]);
    expect(readdirSync(join(root, "extra"))).toEqual(["a"]);
  });

  test("/tmp is writable unless it is excluded", async () => {
    const { project, codexHome } = workspace();
    const exitCode = async (policy) =>
      (await run('f=$(mktemp -p /tmp) && rm "$f"', { confinement: confine(project, codexHome, policy) })).exitCode;
    expect([await exitCode({}), await exitCode({ excludeSlashTmp: true })]).toEqual([0, 1]);
  });

  test("the command's working folder does not become writable", async () => {
    const { root, project, codexHome } = workspace();
    expect(await writable(root, confine(project, codexHome), ["a", "project/a"])).toEqual(["project/a"]);
  });

  test("a home folder inside the project stays read-only and in its place", async () => {
    const { project } = workspace({ "project/deep/home/config.toml": "" });
    const confinement = confine(project, join(project, "deep/home"));
    expect(await writable(project, confinement, ["deep/a", "deep/home/config.toml"])).toEqual(["deep/a"]);
    await run("mv .git moved; mv deep/home deep/moved; mv deep moved", { cwd: project, confinement });
    expect(["deep/home/config.toml", ".git/HEAD"].filter((name) => !existsSync(join(project, name)))).toEqual([]);
  });

  test("a linked workspace works, and the target of a linked .codex is protected", async () => {
    const { root, project, codexHome } = workspace({ "project/settings/config.toml": "" });
    const alias = join(root, "alias");
    symlinkSync(project, alias);
    symlinkSync("settings", join(project, ".codex"));
    const confinement = confine(alias, codexHome);
    expect(await writable(alias, confinement, ["a", ".codex/a", "settings/config.toml"])).toEqual(["a"]);
    await run("rm .codex; mkdir .codex", { cwd: alias, confinement });
    expect(readlinkSync(join(project, ".codex"))).toBe("settings");
  });
});

describe("a missing .codex", () => {
  test("stays guarded for one command when another ends", async () => {
    const { project, codexHome } = workspace();
    const options = { cwd: project, confinement: confine(project, codexHome) };
    const { child, printed } = await start("echo ready; read; mkdir -p .codex/rules", { ...options, stdin: true });
    await printed("ready");
    await run("true", options);
    child.closeInput();
    expect(await child.exited).toBe(1);
    expect(readdirSync(project)).toEqual([".git"]);
  });

  test("keeps what the user saved there while a command ran", async () => {
    const { project, codexHome } = workspace();
    const { child, printed } = await start("echo ready; sleep 600", { confinement: confine(project, codexHome) });
    await printed("ready");
    writeFileSync(join(project, ".codex/config.toml"), "mine");
    await child.stop();
    expect(readdirSync(join(project, ".codex"))).toEqual(["config.toml"]);
  });
});

describe("git commit", () => {
  test.for([
    ["repository", "repository/.git"],
    ["worktree", "worktree/.git"],
    ["worktree", "repository/.git"],
  ])("in the %s works only with a grant of %s", async ([folder, grant], context) => {
    needsProgram(context, "git");
    const { root, codexHome } = workspace();
    git(root, "init", "repository");
    git(join(root, "repository"), "commit", "--allow-empty", "-m", "first");
    git(join(root, "repository"), "worktree", "add", "../worktree");
    const cwd = join(root, folder!);
    const script = "git status -s && echo read && git -c user.name=t -c user.email=t@t commit -qm x --allow-empty";
    const commit = (writableRoots) => run(script, { cwd, confinement: confine(cwd, codexHome, { writableRoots }) });
    expect(await commit([])).toMatchObject({ stdout: "read\n", exitCode: 128 });
    expect(await commit([join(root, grant!)])).toEqual({ stdout: "read\n", stderr: "", exitCode: 0 });
  });
});

test("stored credentials and hidden paths cannot be read, through links either", async () => {
  const secrets = { "home/auth.json": "secret", "project/.env": "secret", "project/keys/a": "secret" };
  const { project, codexHome } = workspace({ ...secrets, "project/plain": "plain" });
  const confinement = confine(project, codexHome);
  confinement.hidden.push(join(project, ".env"), join(project, "keys"));
  const script =
    "ln -s .env soft; ln .env hard; mv .env moved; cat ../home/auth.json .env soft hard moved keys/a plain";
  expect((await run(script, { cwd: project, confinement })).stdout).toBe("plain");
  expect(readFileSync(join(project, ".env"), "utf8")).toBe("secret");
});

describe("with the network off", () => {
  const confinement = { writable: [], protected: [], hidden: [], network: false };
  const node = (code) => [process.execPath, "-e", code];

  test.each(["TCP", "Unix"])("a %s listener of ours is out of reach, until the network is on", async (kind) => {
    const server = createServer((socket) => socket.end("reached"));
    await once(
      kind === "TCP" ? server.listen(0, "127.0.0.1") : server.listen(join(workspace().root, "s")),
      "listening",
    );
    onTestFinished(() => void server.close());
    const address = server.address();
    const target = kind === "TCP" ? { host: "127.0.0.1", port: (address as AddressInfo).port } : { path: address };
    const argv = node(
      `net.connect(${JSON.stringify(target)}).on("error", () => console.log("no")).pipe(process.stdout)`,
    );
    expect((await run("", { argv, confinement })).stdout).toBe("no\n");
    expect((await run("", { argv, confinement: { ...confinement, network: true } })).stdout).toBe("reached");
  });

  test("a command can talk to a server of its own", async () => {
    const argv = node(`const server = net.createServer((socket) => { socket.end("own"); server.close(); });
      server.listen(0, "127.0.0.1", () => net.connect(server.address().port, "127.0.0.1").pipe(process.stdout));`);
    expect((await run("", { argv, confinement })).stdout).toBe("own");
  });

  test("Node captures the output of its children", async () => {
    const argv = node(`process.stdout.write(child_process.execFileSync(process.execPath, ["-p", "6 * 7"]))`);
    expect((await run("", { argv, confinement })).stdout).toBe("42\n");
  });

  test("Python's asyncio and multiprocessing work", async (context) => {
    needsProgram(context, "python3");
    const code = "import asyncio, multiprocessing as m; m.Pipe(); m.Lock(); print(asyncio.run(asyncio.sleep(0, 42)))";
    expect(await run(`python3 -c '${code}'`, { confinement })).toMatchObject({ stdout: "42\n", exitCode: 0 });
  });
});
