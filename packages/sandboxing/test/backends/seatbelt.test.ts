// All of the macOS back end but Seatbelt itself. A script takes the place of sandbox-exec: it saves its arguments and
// confines nothing.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { needsProgram, runCommand, say, startApp, tempFolder, until } from "@codex/testkit";
import { build } from "esbuild";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { toolCaches } from "../../src/caches/tools.ts";
import { chooseBackend } from "../../src/choose-backend.ts";
import { atPath, Quarantine } from "../../src/revert/safe-writes.ts";
import { findSeatbelt, seatbelt } from "../../src/seatbelt/backend.ts";
import { confine, git, isRunning, run, sharedSandbox, start, workspace } from "../helpers.ts";

vi.mock("../../src/choose-backend.ts");

const STAND_IN = `#!/bin/sh
printf '%s\\n' "$@" >"$0.arguments"
mark=$(printf '%s\\n' "$2" | sed -n 's/^(allow mach-lookup (global-name "CODEX_JOB_\\(.......\\).*/\\1/p')
[ -z "$mark" ] || ulimit -t $((0x1$mark))
while [ "$1" != -- ]; do shift; done
shift
exec "$@"`;
/** Starts a process in a session of its own, prints its pid, and goes on for `ms`. */
const detach = ({ env = "process.env", ms = 0 } = {}) =>
  `"${process.execPath}" -e 'const child = require("child_process").spawn("/bin/sleep", ["60"], { detached: true, stdio: "ignore", env: ${env} }); child.unref(); setTimeout(() => console.log(String(child.pid)), ${ms})'`;

let program;
const lastArguments = () => readFileSync(`${program}.arguments`, "utf8");

beforeEach((context) => {
  for (const name of ["ps", "netstat", "lsof"]) needsProgram(context, name);
  program = join(tempFolder({ "sandbox-exec": STAND_IN }), "sandbox-exec");
  chmodSync(program, 0o755);
  vi.mocked(chooseBackend).mockResolvedValue(seatbelt({ program }));
});

function thread(files = {}) {
  const { project, codexHome, root } = workspace(files);
  git(project, "init", "-q");
  const { sandbox, notices } = sharedSandbox();
  const env = { PATH: process.env.PATH, HOME: root };
  return {
    project,
    codexHome,
    sandbox,
    notices,
    options: { cwd: project, env, sandbox, confinement: confine(project, codexHome) },
  };
}

function pretendMac() {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
}

test("the probe refuses a program that confines nothing", async () => {
  expect(await findSeatbelt(program)).toEqual({ problem: expect.stringContaining("can write a protected file") });
});

test("Git commits with its settings protected, and caches are private", async () => {
  const { project, codexHome, options } = thread({ "project/a": "a" });
  const commit = "git add a && git -c user.name=t -c user.email=t@example.invalid commit -qm one";
  const { stdout, exitCode } = await run(`${commit} && git config core.createObject && echo $CARGO_HOME`, options);
  expect([exitCode, String(git(project, "log", "--format=%s"))]).toEqual([0, "one\n"]);
  expect(stdout).toMatch(new RegExp(`^rename\n${codexHome}/sandbox/projects/.*/caches/cargo\n$`));
  const paths = lastArguments().match(/(?<=^PATH_\d+=).*/gm);
  expect(paths).toEqual(
    expect.arrayContaining(["config", "hooks", "objects"].map((name) => join(project, ".git", name))),
  );
});

test("a new .codex is taken out, and a new repository loses its hooks", async () => {
  const { project, notices, options } = thread();
  await run("mkdir .codex; touch .codex/config.toml; git init -q new; echo true >new/.git/hooks/pre-commit", options);
  await options.sandbox.release();
  expect([".codex", "new/.git/hooks/pre-commit"].filter((path) => existsSync(join(project, path)))).toEqual([]);
  expect(notices.join()).toContain(".codex");
});

test("by default a command reaches only its own proxy, and can neither listen nor have a certificate checked", async () => {
  const { options } = thread();
  const { stdout } = await run("echo $http_proxy", {
    ...options,
    confinement: { ...options.confinement, allowedDomains: [] },
  });
  const rules = lastArguments().match(/^.*(network[-*]|trustd).*$/gm);
  expect(rules).toContain(`(allow network-outbound (remote tcp "localhost:${new URL(stdout).port}"))`);
  expect(rules.filter((rule) => !/remote tcp "localhost:29\d{3}"/.test(rule))).toEqual([]);
});

test("with a shared loopback, the user's server and other sandboxes' proxies are closed, and the thread's own is open", async (context) => {
  vi.mocked(chooseBackend).mockResolvedValue(seatbelt({ program, isShared: true }));
  needsProgram(context, "curl");
  const users = createServer((_, response) => response.end("listed")).listen(0, "127.0.0.1");
  onTestFinished(() => void users.close());
  await once(users, "listening");
  const { sandbox, options } = thread();
  const serve = `require("net").createServer((s) => s.end()).listen(0, "127.0.0.1", function () { console.log(String(this.address().port)) })`;
  const { output, printed } = await start(`"${process.execPath}" -e '${serve}'`, options);
  await printed("\n");
  const [own, foreign] = [Number(output.stdout), users.address().port];

  const confinement = { ...options.confinement, allowedDomains: [`127.0.0.1:${foreign}`] };
  const { stdout } = await run(`curl -s 127.0.0.1:${foreign}; echo " $http_proxy"`, { ...options, confinement });
  const [, proxy] = /^listed http:\/\/127.0.0.1:(\d+)\n$/.exec(stdout);
  const isClosed = (port) => lastArguments().includes(`(deny network-outbound (remote tcp "localhost:${port}"))`);
  expect([foreign, 29_207, own, proxy].map(isClosed)).toEqual([true, true, false, false]);

  await until(async () => (await sandbox.listeningPorts()).includes(own), "the server's port");
  (await sandbox.connect(own)).destroy();
  await expect(sandbox.connect(foreign)).rejects.toThrow("Nothing in the sandbox listens");
});

test("through the app-server, a job outlasts its turn, and the next turn finds it", async () => {
  const commands = [`${detach()} >pid`, "kill -0 $(cat pid) && echo alive"];
  const app = await startApp({ replies: commands.flatMap((command) => [runCommand(command), say("Done.")]) });
  const threadId = await app.startThread({ sandbox: "workspace-write" });
  await app.runTurn(threadId, "start it");
  await app.runTurn(threadId, "check it");
  expect(app.model.requests.at(-1).toolResults.at(-1)).toContain("alive");
  expect(lastArguments()).toContain(`=${app.project.cwd}\n`);
  await app.request("thread/archive", { threadId });
  await until(() => !isRunning(app.project.read("pid")), "the end of the job");
});

test("a command gets its terminal", async () => {
  const { stdout } = await run("echo mine >/dev/tty", { ...thread().options, terminal: { columns: 80, rows: 24 } });
  expect(stdout).toBe("mine\r\n");
});

test.for([
  ["at once", {}],
  ["later, with no variables", { env: "{}", ms: 3000 }],
])("a detached child that is orphaned %s ends with its command", async ([, how]) => {
  const { sandbox, options } = thread();
  const { child, output } = await start(detach(how), options);
  await child.exited;
  expect([isRunning(output.stdout), child.hasLeftovers(), sandbox.hasJobs]).toEqual([true, true, true]);
  await child.stop();
  await until(() => !isRunning(output.stdout) && !sandbox.hasJobs, "the end of the job");
});

test("closing the sandbox ends a detached child", async () => {
  const { sandbox, options } = thread();
  const { stdout } = await run(detach(), options);
  expect(isRunning(stdout)).toBe(true);
  await sandbox.close();
  expect(isRunning(stdout)).toBe(false);
});

const AGENT = `import { startProcess } from "./start-process.ts";
import { runInForeground } from "./run-in-foreground.ts";
const [how, script, cwd] = process.argv.slice(2);
const command = { argv: ["sh", "-c", script], cwd, env: process.env };
const confinement = { writable: [cwd], protected: [cwd + "/.codex"], hidden: [], network: false };
if (how === "foreground") runInForeground(command, confinement);
else startProcess({ ...command, confinement, onOutput: (chunk) => process.stdout.write(chunk) });`;

async function buildAgent() {
  const folder = tempFolder();
  const contents = `import { seatbelt } from "./seatbelt/backend.ts";
export const chooseBackend = () => seatbelt(${JSON.stringify({ program })}), probeEarly = () => {};`;
  const setup = (bundler) => bundler.onLoad({ filter: /choose-backend\.ts$/ }, () => ({ contents }));
  await build({
    stdin: { contents: AGENT, resolveDir: join(import.meta.dirname, "../../src") },
    bundle: true,
    platform: "node",
    outfile: join(folder, "agent.cjs"),
    logLevel: "error",
    external: ["*.node", "koffi"],
    define: {
      "import.meta.url": JSON.stringify(import.meta.url),
      "import.meta.dirname": JSON.stringify(join(import.meta.dirname, "../../../../dist")),
    },
    plugins: [{ name: "backend", setup }],
  });
  return join(folder, "agent.cjs");
}

test.for(["thread", "foreground"])(
  "when the agent is killed, a %s command ends and is cleaned up after",
  async (how) => {
    const cwd = tempFolder();
    const script = `echo $$ $(${detach()}); while [ ! -e go ]; do sleep 0.1; done; mkdir .codex; sleep 60`;
    const agent = spawn(process.execPath, [await buildAgent(), how, script, cwd], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void agent.kill("SIGKILL"));
    const pids = String(await once(agent.stdout, "data"))
      .trim()
      .split(" ");
    expect(pids.map(isRunning)).toEqual([true, true]);
    agent.kill("SIGSTOP");
    symlinkSync(".", join(cwd, "go"));
    await until(() => existsSync(join(cwd, ".codex")), "the command's change");
    agent.kill("SIGKILL");
    await until(() => !pids.some(isRunning) && !existsSync(join(cwd, ".codex")), "the clean-up");
  },
);

test("a child that drops its variables and is orphaned at once is found by its profile, and no other process is", async (context) => {
  needsProgram(context, "cc");
  needsProgram(context, "prlimit");
  const cwd = tempFolder();
  const library = join(tempFolder(), "sandbox-check.so");
  execFileSync("cc", ["-shared", "-fPIC", "-o", library, join(import.meta.dirname, "sandbox-check.c")]);
  const others = await start("echo $$; exec sleep 60", thread().options);
  await others.printed("\n");
  const agent = spawn(process.execPath, [await buildAgent(), "foreground", `${detach({ env: "{}" })} >pid`, cwd], {
    env: { ...process.env, LD_PRELOAD: library },
    stdio: ["ignore", "ignore", "inherit"],
  });
  await once(agent, "exit");
  const pid = readFileSync(join(cwd, "pid"), "utf8");
  expect(Number(pid)).toBeGreaterThan(1);
  await until(() => !isRunning(pid), "the end of the child");
  expect(isRunning(others.output.stdout)).toBe(true);
});

test("with no /proc, the agent's writes follow no link", () => {
  const root = tempFolder({ "outside/file": "kept" });
  symlinkSync("outside", join(root, "folder"));
  const before = process.cwd();
  pretendMac();
  const seen = atPath(join(root, "folder/file"), new Quarantine(undefined), (route) => [
    process.cwd(),
    existsSync(route),
  ]);
  expect([seen, process.cwd()]).toEqual([[join(root, "folder"), false], before]);
});

test("on macOS, tools that keep their caches in ~/Library get private ones", () => {
  pretendMac();
  const inLibrary = toolCaches("/Users/u", {}, () => false).filter(({ folder }) => folder.includes("/Library/"));
  const variables = inLibrary.flatMap(({ redirect }) => Object.keys(redirect("/own")));
  expect(variables).toEqual(
    expect.arrayContaining(["GOCACHE", "PIP_CACHE_DIR", "PNPM_HOME", "CLANG_MODULE_CACHE_PATH"]),
  );
});

test("on macOS, a command with no sandbox keeps the order of its output", async () => {
  pretendMac();
  vi.resetModules();
  const { startProcess } = await import("../../src/start-process.ts");
  const seen = { stdout: "", stderr: "" };
  const child = await startProcess({
    argv: ["sh", "-c", "for n in 1 2 3; do echo out$n; echo err$n >&2; done"],
    cwd: "/",
    env: process.env,
    confinement: null,
    mergeOutput: true,
    onOutput: (chunk, stream) => void (seen[stream] += chunk),
  });
  await child.exited;
  expect(seen).toEqual({ stdout: "out1\nerr1\nout2\nerr2\nout3\nerr3\n", stderr: "" });
});
