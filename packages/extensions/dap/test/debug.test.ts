import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import {
  callTool,
  isRunning,
  makeCalls,
  needs,
  needsProgram,
  needsSandbox,
  tempFolder,
  until,
  writeFiles,
} from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const python = ["/usr/bin/python3", "python3"].find((name) => spawnSync(name, ["-c", "import debugpy"]).status === 0);
const needsDebugpy = (context) => needs(context, python !== undefined, "Python with debugpy");
const adapter = (more = "") =>
  `dap_servers.python = { command = "${python}", args = ["-m", "debugpy.adapter"${more ? `, ${more}], transport = "tcp"` : "]"} }`;
const debug = (action, rest = {}) => callTool("debug", { action, ...rest });
const sandboxed = { sandbox: "workspace-write" } as const;

const PROGRAM = `def f(n):
    pair = [n, n * 11111]
    return pair

for i in range(9):
    f(i)
try:
    open(".git/config", "a")
except OSError as error:
    print(error.strerror)
`;

test("debugpy stops, steps and evaluates, with the program in the sandbox", async (context) => {
  needsDebugpy(context);
  needsSandbox(context);
  const calls = [
    debug("launch", { program: "main.py", breakpoints: [{ path: "main.py", line: 6, condition: "i == 6" }] }),
    debug("step_into"),
    debug("step_over"),
    debug("stack"),
    debug("evaluate", { expression: "pair[1] + 1" }),
    debug("evaluate", { expression: "nope" }),
    debug("variables", { frame: 1 }),
    debug("step_out"),
    debug("set_breakpoints", { breakpoints: [] }),
    debug("continue"),
    debug("stack"),
  ];
  const { told } = await makeCalls(calls, { files: { "main.py": PROGRAM }, config: adapter(), thread: sandboxed });
  const expected = [
    /^Stopped \(breakpoint\) in <module> at main.py:6 {2}f\(i\)\n[^]*i = 6/,
    /in f at main.py:2/,
    /main.py:3[^]*pair = \[6, 66666\] \[reference \d+\]/,
    /^#0 f at main.py:3.*\n#1 <module> at main.py:6/,
    /^66667$/,
    /NameError/,
    /i = 6/,
    /in <module> at main.py:[56]/,
    /Breakpoints: 0/,
    /exited with code 0[^]*Read-only file system/,
    /No program is being debugged/,
  ];
  expect(told).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("a TCP adapter works on the sandbox's own loopback, and a running program can be paused", async (context) => {
  needsDebugpy(context);
  needsSandbox(context);
  const calls = [
    debug("launch", { program: "a.py", breakpoints: [{ path: "a.py", line: 1 }] }),
    debug("continue", { timeout_ms: 200 }),
    debug("pause"),
    debug("disconnect"),
  ];
  const files = { "a.py": "import time\nwhile True:\n    time.sleep(0.01)\n" };
  const { told } = await makeCalls(calls, { files, config: adapter('"--port", "{port}"'), thread: sandboxed });
  expect(told.join("\n")).toMatch(/a.py:1[^]*is running[^]*Stopped \(pause\)[^]*Disconnected/);
});

test("attaching needs full access, and leaves the program running", async (context) => {
  needsDebugpy(context);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as { port: number };
  probe.close();
  const path = join(tempFolder(), "a.py");
  const source = `import debugpy, time\ndebugpy.listen(${port})\nprint("up", flush=True)\nwhile True:\n    time.sleep(0.01)\n`;
  writeFiles(join(path, ".."), { "a.py": source });
  const child = spawn(python!, [path], { stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  const attach = debug("attach", { port, breakpoints: [{ path, line: 5 }] });
  expect((await makeCalls([attach], { thread: sandboxed })).told[0]).toContain("outside the sandbox");
  const { told } = await makeCalls([attach, debug("disconnect")]);
  expect(told).toEqual([expect.stringContaining("a.py:5"), "Disconnected."]);
  expect(isRunning(child.pid!)).toBe(true);
});

async function debugC(launch) {
  const folder = tempFolder();
  writeFiles(folder, { "a.c": "int main(void) {\n  int n = 6 * 11111;\n  return n % 7;\n}\n" });
  execFileSync("gcc", ["-g", "a.c", "-o", "app"], { cwd: folder });
  const breakpoints = [{ path: join(folder, "a.c"), line: 3 }];
  const calls = [
    debug("launch", { ...launch, program: join(folder, "app"), breakpoints }),
    debug("evaluate", { expression: "n + 1" }),
    debug("continue"),
  ];
  return (await makeCalls(calls, { thread: sandboxed })).told.join("\n");
}
const C_SESSION = /a.c:3[^]*n = 66666\n[^]*66667\nThe program exited with code 5/;

test("lldb is found on PATH and debugs C in the sandbox", async (context) => {
  for (const program of ["lldb", "gcc"]) needsProgram(context, program);
  needsSandbox(context);
  expect(await debugC({})).toMatch(C_SESSION);
});

test("gdb debugs C in the sandbox, and a breakpoint that it binds late is not called unbound", async (context) => {
  const version = /(\d+)\.\d/.exec(spawnSync("gdb", ["--version"], { encoding: "utf8" }).stdout ?? "")?.[1];
  needs(context, Number(version) >= 14, "gdb 14 or newer");
  needsProgram(context, "gcc");
  needsSandbox(context);
  const told = await debugC({ adapter: "gdb" });
  expect(told).toMatch(C_SESSION);
  expect(told).not.toContain("not bound");
});

test("Delve builds a package in a subfolder, and its tests, in the sandbox", { timeout: 150_000 }, async (context) => {
  for (const program of ["go", "dlv"]) needsProgram(context, program);
  needsSandbox(context);
  const files = {
    "app/go.mod": "module demo\n",
    "app/main.go": "package main\nfunc main() { show(6) }\n",
    "app/show.go": "package main\nfunc show(n int) {\n\tprintln(n * 11111)\n}\n",
    "app/show_test.go": 'package main\nimport "testing"\nfunc TestShow(*testing.T) { show(7) }\n',
  };
  const breakpoints = [{ path: "app/show.go", line: 3 }];
  const calls = [
    debug("launch", { program: "app", breakpoints }),
    debug("continue"),
    debug("launch", { program: "app/show_test.go", breakpoints }),
  ];
  const env = { TMPDIR: tempFolder() };
  vi.stubEnv("TMPDIR", env.TMPDIR);
  onTestFinished(() => void vi.unstubAllEnvs());
  const builds = () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("codex-"));
  const { app, told } = await makeCalls(calls, { files, env, thread: sandboxed, waitMs: 140_000 });
  expect(told.join("\n")).toMatch(/app\/show.go:3[^]*n = 6\n[^]*66666[^]*app\/show.go:3[^]*n = 7/);
  expect(builds()).toHaveLength(1);
  await app.client.close();
  expect(builds()).toEqual([]);
});

test("a rule forbids a launch, and a broken or missing adapter is explained", async () => {
  const config = `dap_servers.a = { command = "sh", args = ["-c", "echo broken >&2; exit 3"], extensions = [".a"] }
dap_servers.b = { command = "no-such-adapter", extensions = [".b"] }
dap_servers.c = { command = "touch", args = ["ran"], extensions = [".c"] }`;
  const homeFiles = { "rules/a.rules": 'prefix_rule(pattern=["touch"], decision="forbidden")' };
  const files = { "x.a": "", "x.b": "", "x.c": "", "x.d": "" };
  const calls = Object.keys(files).map((program) => debug("launch", { program }));
  const { app, told } = await makeCalls(calls, { config, files, homeFiles });
  expect(told.join("\n")).toMatch(
    /code 3: broken\n.*no-such-adapter was not found.*\nA rule forbids.*\nNo debug adapter/,
  );
  expect(app.project.read("ran")).toBeNull();
});

test("the program ends with its thread", async (context) => {
  needsDebugpy(context);
  const files = { "a.py": "import os\nos.getpid()\n" };
  const launch = debug("launch", { program: "a.py", breakpoints: [{ path: "a.py", line: 2 }] });
  const { app, told } = await makeCalls([launch, debug("evaluate", { expression: "os.getpid()" })], {
    files,
    config: adapter(),
  });
  expect(isRunning(told[1]!)).toBe(true);
  await app.client.close();
  await until(() => !isRunning(told[1]!), "the program's end");
});
