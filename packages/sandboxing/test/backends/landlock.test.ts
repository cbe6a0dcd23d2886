import { createSocket } from "node:dgram";
import { once } from "node:events";
import { closeSync, existsSync, linkSync, lstatSync, openSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { needsProgram, sandboxBackends, until, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { sandboxWarning } from "../../src/index.ts";
import { landlock } from "../../src/landlock/backend.ts";
import { confine, run, sharedSandbox, useBackend, workspace } from "../helpers.ts";

describe.each(sandboxBackends().filter((name) => name === "landlock"))("%s", (backend) => {
  useBackend(backend);

  test("has nothing to warn of in an ordinary project", () => {
    const { project, codexHome } = workspace();
    expect(landlock({ abi: 6, hasBroker: true }).caveats(confine(project, codexHome))).toEqual([]);
  });

  test("says what an old kernel or a missing broker leaves open", () => {
    const { project, codexHome } = workspace();
    const caveats = (features) => landlock(features).caveats(confine(project, codexHome)).join();
    expect(caveats({ abi: 5, hasBroker: true })).toContain("signals");
    expect(caveats({ abi: 6, hasBroker: false })).toMatch(/modes and times.*no host/);
  });

  test("fixes the entries beside a hidden file, says so, and leaves the rest writable", async () => {
    const { project, codexHome } = workspace({ "project/.env": "secret", "project/a": "", "project/src/a": "" });
    linkSync(join(project, ".env"), join(project, "alias"));
    const confinement = confine(project, codexHome);
    confinement.hidden.push(join(project, ".env"));
    expect(await sandboxWarning(confinement, project)).toContain(`entries directly in ${project}.`);
    const script = "echo 1 >a; echo 2 >src/new; echo 3 >new; cat .env alias a src/new new";
    expect((await run(script, { cwd: project, confinement })).stdout).toBe("1\n2\n");
  });

  test("lets a command change modes, times and attributes only where it may write", async (context) => {
    needsProgram(context, "python3");
    const { root, project, codexHome } = workspace({ outside: "", "project/in": "" });
    symlinkSync("../outside", join(project, "link"));
    const before = statSync(join(root, "outside"));
    const change = (name) => `chmod 751 ${name}; touch -c -d @1000 ${name}
      python3 -c 'import os; os.setxattr("${name}", "user.a", b"1"); print(os.getxattr("${name}", "user.a"))'
      python3 -c 'import os; os.fchmod(os.open("${name}", os.O_RDONLY), 0o750)'`;
    const script = ["in", "../outside", "link"].map(change).join("\n");
    const { stdout } = await run(`${script}; touch -h -d @2000 link`, {
      cwd: project,
      confinement: confine(project, codexHome),
    });
    expect(stdout).toBe("b'1'\n");
    expect(statSync(join(project, "in"))).toMatchObject({ mode: 0o100750, mtimeMs: 1_000_000 });
    expect(lstatSync(join(project, "link")).mtimeMs).toBe(2_000_000);
    expect(statSync(join(root, "outside"))).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
  });

  test("keeps the machine's server out of reach, though a command listens on its port at another address", async () => {
    const server = createServer((socket) => socket.end("reached")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const code = `net.createServer().listen(${port}, "127.0.0.2", () =>
      net.connect(${port}, "127.0.0.1").on("error", ({ code }) => console.log(code)).pipe(process.stdout)).unref()`;
    const confinement = { writable: [], protected: [], hidden: [], network: false };
    const result = await run("", { argv: [process.execPath, "-e", code], confinement });
    expect(result).toMatchObject({ stdout: "ECONNREFUSED\n", stderr: "" });
  });

  test("lets a command bind a UDP socket, as Gradle does, which then neither sends nor receives", async () => {
    const peer = createSocket("udp4").bind(0, "127.0.0.1");
    onTestFinished(() => void peer.close());
    await once(peer, "listening");
    const { project, codexHome } = workspace();
    const code = `const socket = dgram.createSocket("udp4").on("message", () => console.log("received"));
      socket.bind(0, () => socket.send("x", ${peer.address().port}, "127.0.0.1", (error) => {
        console.log(error?.code);
        fs.writeFileSync("new", String(socket.address().port));
        fs.renameSync("new", "port");
        const wait = setInterval(() => fs.existsSync("sent") && setImmediate(() => process.exit()), 10);
      }))`;
    const running = run("", {
      argv: [process.execPath, "-e", code],
      cwd: project,
      confinement: confine(project, codexHome),
    });
    await until(() => existsSync(join(project, "port")));
    const port = Number(readFileSync(join(project, "port"), "utf8"));
    peer.send("x", port, "127.0.0.1", () => writeFiles(project, { sent: "" }));
    expect((await running).stdout).toBe("EPIPE\n");
  });

  test("with its first version's rights, lets no file outside be emptied and no Unix socket be made", async (context) => {
    needsProgram(context, "python3");
    const { root, project, codexHome } = workspace({ outside: "kept" });
    const script = `exec 2>errors; python3 -c 'import os; os.truncate("../outside", 0)'
      python3 -c 'import os; os.open("../outside", os.O_RDONLY | os.O_TRUNC)'
      python3 -c 'import socket; socket.socket(socket.AF_UNIX)'
      python3 -c 'import socket as s; own = s.create_server(("127.0.0.1", 0)); s.create_connection(own.getsockname())'`;
    const command = { argv: ["bash", "-c", script], cwd: project, env: process.env };
    const none = openSync("/dev/null", "r+");
    onTestFinished(() => closeSync(none));
    const backend = landlock({ abi: 1, hasBroker: true });
    const streams = { files: [none, none, none], terminal: "none" } as const;
    const job = await sharedSandbox().sandbox.start(backend, command, confine(project, codexHome), streams);
    expect([await job.exited, readFileSync(join(root, "outside"), "utf8")]).toEqual([0, "kept"]);
    expect(readFileSync(join(project, "errors"), "utf8").match(/PermissionError/g)).toHaveLength(3);
  });
});
