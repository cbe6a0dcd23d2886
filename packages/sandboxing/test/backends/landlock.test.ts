import { execFileSync, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { closeSync, existsSync, linkSync, lstatSync, openSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { needsProgram, sandboxBackends, until, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { sandboxWarning } from "../../src/index.ts";
import { landlock } from "../../src/landlock/backend.ts";
import { confine, isRunning, run, sharedSandbox, useBackend, workspace } from "../helpers.ts";

const FEATURES = { abi: 6, hasBroker: true, canReadCallers: true };

/** Runs `script` as on a kernel with fewer features, and gives what it printed. */
async function runWith(features, script, { root, project, codexHome }, terminal = "none") {
  const files = [openSync("/dev/null", "r"), ...["out", "errors"].map((name) => openSync(join(root, name), "w"))];
  onTestFinished(() => files.forEach((file) => closeSync(file)));
  const command = { argv: ["bash", "-c", script], cwd: project, env: process.env };
  const backend = landlock({ ...FEATURES, ...features });
  const job = await sharedSandbox().sandbox.start(backend, command, confine(project, codexHome), { files, terminal });
  await job.exited;
  return readFileSync(join(root, "out"), "utf8");
}

/** A program of the user's, outside the sandbox. */
function startBystander() {
  const bystander = spawn("sleep", ["60"], { detached: true, stdio: "ignore" });
  onTestFinished(() => void bystander.kill());
  return bystander;
}

describe.each(sandboxBackends().filter((name) => name === "landlock"))("%s", (backend) => {
  useBackend(backend);

  test("has nothing to warn of in an ordinary project", () => {
    const { project, codexHome } = workspace();
    expect(landlock(FEATURES).caveats(confine(project, codexHome))).toEqual([]);
  });

  test("says what an old kernel or a missing broker takes away", () => {
    const { project, codexHome } = workspace();
    const caveats = (features) =>
      landlock({ ...FEATURES, ...features })
        .caveats(confine(project, codexHome))
        .join();
    expect(caveats({ abi: 5 })).toBe("");
    expect(caveats({ canReadCallers: false })).toMatch(/mode or times.*no host/);
    expect(caveats({ abi: 5, hasBroker: false })).toMatch(/mode or times.*no host.*kill fails/);
  });

  test("with no broker, changes no mode or time outside, and still writes in the project", async () => {
    const place = workspace({ outside: "" });
    const before = statSync(join(place.root, "outside"));
    const script = "chmod 777 ../outside; touch -d @1000 ../outside; echo written >a; cat a";
    expect(await runWith({ hasBroker: false }, script, place)).toBe("written\n");
    expect(statSync(join(place.root, "outside"))).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
  });

  test.for([{ abi: 5 }, { abi: 5, hasBroker: false }])("with %j, lets no signal out", async (features, context) => {
    needsProgram(context, "python3");
    const { pid } = startBystander();
    const attempts = [
      `os.kill(${pid}, 15)`,
      `os.killpg(${pid}, 15)`,
      `signal.pidfd_send_signal(os.pidfd_open(${pid}), 15)`,
      `fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, ${pid})`,
      `resource.prlimit(${pid}, resource.RLIMIT_CPU, (0, 0))`,
      `sys.exit(ctypes.CDLL(None).tgkill(${pid}, ${pid}, 15))`,
      `sys.exit(ctypes.CDLL(None).sigqueue(${pid}, 15, 0))`,
      "resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
    ];
    const script = attempts.map(
      (code) => `python3 -c 'import ctypes, fcntl, os, resource, signal, sys; ${code}' && echo done || echo refused`,
    );
    expect(await runWith(features, script.join("\n"), workspace())).toBe(`${"refused\n".repeat(7)}done\n`);
    expect(isRunning(pid)).toBe(true);
  });

  test("before signals were scoped, lets a command signal its own processes, groups and threads", async (context) => {
    needsProgram(context, "python3");
    const script = `sleep 30 & kill $!; wait $!; echo $?
      set -m; sleep 30 & kill -- -$!; wait $!; echo $?
      python3 -c 'import signal; signal.raise_signal(signal.SIGUSR1)'; echo $?`;
    expect(await runWith({ abi: 5 }, script, workspace())).toBe("143\n143\n138\n");
  });

  test("sends a signal for a group that reaches outside only to the command's own processes", async () => {
    // With the user's terminal, the command shares a group with the sandbox's helpers.
    const script = "trap 'echo got' WINCH; kill -WINCH 0; echo $?";
    expect(await runWith({ abi: 5 }, script, workspace(), "inherited")).toBe("got\n0\n");
    expect(await runWith({ abi: 5, hasBroker: false }, script, workspace(), "inherited")).toBe("1\n");
    expect(await runWith({ abi: 5, hasBroker: false }, script, workspace())).toBe("got\n0\n");
  });

  test.for([
    ["-M 4096", "-m"],
    ["-S 1", "-s"],
    ["-Q", "-q"],
  ])("lets a command use only its own System V objects, made with ipcmk %s", async ([make, kind], context) => {
    needsProgram(context, "ipcmk");
    const id = execFileSync("sh", ["-c", `ipcmk ${make}`], { encoding: "utf8" }).match(/\d+/)[0];
    onTestFinished(() => void execFileSync("ipcrm", [kind, id]));
    const script = `ipcrm ${kind} ${id}; echo $?; own=$(ipcmk ${make}) && ipcrm ${kind} \${own##* }; echo $?`;
    expect(await runWith({}, script, workspace())).toBe("1\n0\n");
    expect(await runWith({ hasBroker: false }, script, workspace())).toBe("1\n1\n");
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
    const backend = landlock({ ...FEATURES, abi: 1 });
    const streams = { files: [none, none, none], terminal: "none" } as const;
    const job = await sharedSandbox().sandbox.start(backend, command, confine(project, codexHome), streams);
    expect([await job.exited, readFileSync(join(root, "outside"), "utf8")]).toEqual([0, "kept"]);
    expect(readFileSync(join(project, "errors"), "utf8").match(/PermissionError/g)).toHaveLength(3);
  });
});
