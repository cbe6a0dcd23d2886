import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { needsProgram, sandboxBackends } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { confine, run, useBackend, workspace, writable } from "../helpers.ts";

describe.each(sandboxBackends({ withRuntime: true }))("%s", (backend) => {
  useBackend(backend);

  describe("writing", () => {
    test("read-only allows none", async () => {
      const { project, codexHome } = workspace();
      expect(await writable(project, confine(project, codexHome, { type: "readOnly" }), ["a", "../b"])).toEqual([]);
    });

    test("workspace-write allows the project and the named roots, and no link widens them", async () => {
      const { root, project, codexHome } = workspace({ "extra/a": "", "other/a": "kept" });
      symlinkSync(join(root, "other"), join(project, "link"));
      const confinement = confine(project, codexHome, { writableRoots: ["../extra", "../absent"] });
      const allowed = ["a", "sub/a", "../extra/a"];
      expect(await writable(project, confinement, [...allowed, "../a", "link/a", "../home/config.toml"])).toEqual(
        allowed,
      );
      await run("ln ../other/a hard && echo x >hard; mv ../other/a taken; rm ../other/a", {
        cwd: project,
        confinement,
      });
      expect(readFileSync(join(root, "other/a"), "utf8")).toBe("kept");
    });

    test("read-only keeps modes and times too", async () => {
      const { project, codexHome } = workspace({ "project/a": "" });
      const before = statSync(join(project, "a"));
      const confinement = confine(project, codexHome, { type: "readOnly" });
      await run("chmod 777 a; touch -c -d 2001-01-01 a", { cwd: project, confinement });
      expect(statSync(join(project, "a"))).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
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
  });

  test("stored credentials and hidden paths cannot be read, through links either", async () => {
    const secrets = {
      "home/auth.json": "secret",
      "home/credentials/a": "secret",
      "project/.env": "secret",
      "project/keys/a": "secret",
    };
    const { project, codexHome } = workspace({ ...secrets, "project/plain": "plain" });
    const confinement = confine(project, codexHome);
    confinement.hidden.push(join(project, ".env"), join(project, "keys"));
    const script =
      "ln -s .env soft; ln .env hard; mv .env moved; mv keys open; cat open/a ../home/credentials/a ../home/auth.json .env soft hard moved keys/a plain";
    expect((await run(script, { cwd: project, confinement })).stdout).toBe("plain");
    expect(readFileSync(join(project, ".env"), "utf8")).toBe("secret");
  });

  test("a hidden file stays hidden if its folder was closed when the command started", async () => {
    const { project, codexHome } = workspace({ "project/sub/.env": "secret" });
    const confinement = confine(project, codexHome);
    confinement.hidden.push(join(project, "sub/.env"));
    chmodSync(join(project, "sub"), 0);
    const { stdout } = await run("chmod 755 sub; cat sub/.env; echo ran", { cwd: project, confinement });
    chmodSync(join(project, "sub"), 0o755);
    expect(stdout).toBe("ran\n");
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

    test("Node captures the output of its children", async () => {
      const argv = node(`process.stdout.write(child_process.execFileSync(process.execPath, ["-p", "6 * 7"]))`);
      expect((await run("", { argv, confinement })).stdout).toBe("42\n");
    });

    test("Python's asyncio and multiprocessing work", async (context) => {
      needsProgram(context, "python3");
      const code = "import asyncio, multiprocessing as m; m.Pipe(); m.Lock(); print(asyncio.run(asyncio.sleep(0, 42)))";
      const { project, codexHome } = workspace();
      const options = { confinement: confine(project, codexHome) };
      expect(await run(`python3 -c '${code}'`, options)).toMatchObject({ stdout: "42\n", exitCode: 0 });
    });
  });

  test("a command has no capability, and cannot read the agent's variables", async () => {
    const { project, codexHome } = workspace();
    const script = `grep CapEff /proc/self/status; head -c1 /proc/${process.pid}/environ`;
    expect((await run(script, { confinement: confine(project, codexHome) })).stdout).toMatch(/^CapEff:\s0+\n$/);
  });

  test("a command's variables reach it, and do not steer what starts the sandbox", async () => {
    const { root, project, codexHome } = workspace();
    writeFileSync(join(root, "preload.cjs"), `require("fs").writeFileSync("${root}/escaped", "")`);
    const env = { PATH: process.env.PATH, NODE_OPTIONS: `--require ${root}/preload.cjs`, WORD: "é".repeat(60_000) };
    const { stdout } = await run('echo "$WORD"', { env, confinement: confine(project, codexHome) });
    expect([stdout, existsSync(join(root, "escaped"))]).toEqual([`${env.WORD}\n`, false]);
  });

  test("what a command leaves running ends with it, unless it shares a sandbox", async (context) => {
    needsProgram(context, "flock");
    const { project, codexHome } = workspace();
    const options = { cwd: project, confinement: confine(project, codexHome) };
    expect((await run("exec 9>lock; flock 9 && (setsid sleep 20 &)", options)).exitCode).toBe(0);
    expect((await run("flock -w 3 lock true", options)).exitCode).toBe(0);
  });
});
