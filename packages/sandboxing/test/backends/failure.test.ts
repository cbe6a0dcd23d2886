import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CODEX_BIN, needs, needsProgram, needsSandbox, sandboxBackends, until } from "@codex/testkit";
import { buildSync } from "esbuild";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { describeSandbox } from "../../src/index.ts";
import { confine, isRunning, run, workspace } from "../helpers.ts";

const backends = sandboxBackends();

beforeEach((context) => needsSandbox(context));
afterEach(() => void vi.unstubAllEnvs());

/** A program that runs `script` in the sandbox and prints its output, or why it could not. */
function agentFor(script, { root, project, codexHome }) {
  const options = { argv: ["/bin/sh", "-c", script], cwd: project, confinement: confine(project, codexHome) };
  const contents = `import { startProcess } from "../../src/index.ts";
    await startProcess({ ...${JSON.stringify(options)}, env: {}, onOutput: (chunk) => console.log(String(chunk)) })
      .then((child) => child.exited)
      .catch((error) => console.error(error.message));`;
  const outfile = join(root, "agent.mjs");
  const stdin = { contents, resolveDir: import.meta.dirname };
  const define = {
    "import.meta.dirname": JSON.stringify(dirname(CODEX_BIN)),
    "import.meta.url": JSON.stringify(CODEX_BIN),
  };
  const sqlite = ["better-sqlite3", "better-sqlite3-13"].map((name) => [name, createRequire(CODEX_BIN).resolve(name)]);
  const native = { alias: Object.fromEntries(sqlite), external: sqlite.map(([, path]) => path) };
  buildSync({ stdin, define, ...native, bundle: true, platform: "node", format: "esm", outfile });
  return outfile;
}

function descendants(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [...children, ...children.flatMap(descendants)];
}

function runWithoutNamespaces(context, place) {
  const denied = ["--unshare-user", "--disable-userns", "--dev-bind", "/", "/"];
  needs(context, spawnSync("bwrap", [...denied, "true"]).status === 0, "bubblewrap 0.8 or later");
  return String(spawnSync("bwrap", [...denied, process.execPath, agentFor("touch ran ../outside", place)]).stderr);
}

test("where no back end works, nothing runs, and the cause and the fix are named", (context) => {
  vi.stubEnv("CODEX_SANDBOX_BACKEND", "bubblewrap");
  const place = workspace();
  expect(runWithoutNamespaces(context, place)).toMatch(
    /did not run.*bwrap: .*namespace.*AppArmor.*Docker.*danger-full-access/s,
  );
  expect(readdirSync(place.project)).toEqual([".git"]);
});

test.for(backends.slice(1))("where user namespaces are denied, %s takes over", (_, context) => {
  const place = workspace();
  runWithoutNamespaces(context, place);
  expect(readdirSync(place.project)).toContain("ran");
  expect(readdirSync(place.root)).not.toContain("outside");
});

test.each(backends.slice(1))("with no bubblewrap that can be trusted, %s takes over and says why", async (backend) => {
  const { project, codexHome } = workspace();
  const report = await describeSandbox(confine(project, codexHome, { writableRoots: ["/usr", "/bin"] }), project);
  expect(report).toEqual({ backend, caveats: expect.arrayContaining([expect.stringContaining("apt install")]) });
});

test("with no bubblewrap outside the writable folders, bubblewrap runs nothing", async () => {
  vi.stubEnv("CODEX_SANDBOX_BACKEND", "bubblewrap");
  const { project, codexHome } = workspace();
  const confinement = confine(project, codexHome, { writableRoots: ["/usr", "/bin"] });
  await expect(run("touch ran", { cwd: project, confinement })).rejects.toThrow(/needs bubblewrap.*apt install/);
  expect(readdirSync(project)).toEqual([".git"]);
});

test("an unknown back end is refused", async () => {
  vi.stubEnv("CODEX_SANDBOX_BACKEND", "none");
  const { project, codexHome } = workspace();
  await expect(run("true", { confinement: confine(project, codexHome) })).rejects.toThrow(/bubblewrap or landlock/);
});

test("a system with no back end runs no command", async () => {
  const { project, codexHome } = workspace();
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("aix");
  const result = run("true", { confinement: confine(project, codexHome) });
  platform.mockRestore();
  await expect(result).rejects.toThrow(/no sandbox for aix.*did not run/);
});

test("a command that only sounds like bubblewrap is an ordinary failure", async () => {
  const { project, codexHome } = workspace();
  expect((await run("echo 'bwrap: no'; exit 1", { confinement: confine(project, codexHome) })).exitCode).toBe(1);
});

test.each(["workspaceWrite", "readOnly"])(
  "under %s, a project's bwrap at the front of PATH is not used",
  async (type) => {
    const { project, codexHome } = workspace({ "project/bin/bwrap": "#!/bin/sh\necho impostor\n" });
    chmodSync(join(project, "bin/bwrap"), 0o755);
    vi.stubEnv("PATH", `${project}/bin:${process.env.PATH}`);
    const confinement = confine(project, codexHome, { type });
    expect((await run("echo ran", { cwd: project, confinement })).stdout).toBe("ran\n");
  },
);

test.for(sandboxBackends({ withRuntime: true }))(
  "when the agent is killed, its commands in %s end, and nothing is left",
  async (backend, context) => {
    if (backend === "runtime") needsProgram(context, "socat");
    vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
    const place = workspace();
    // The agent is stopped first, so that it is not the one that takes this back.
    const script =
      "setsid /bin/sleep 20 & echo ready; until [ -e go ]; do /bin/sleep 0.01; done; /bin/mv go .codex; exec /bin/sleep 20";
    const agent = spawn(process.execPath, [agentFor(script, place)]);
    onTestFinished(() => void agent.kill("SIGKILL"));
    await once(agent.stdout, "data");
    const started = descendants(agent.pid);
    agent.kill("SIGSTOP");
    writeFileSync(join(place.project, "go"), "");
    await until(() => readdirSync(place.project).includes(".codex"), "the planted file");
    agent.kill("SIGKILL");
    await until(() => !started.some(isRunning), "the commands to end", 5000);
    expect(readdirSync(place.project)).toEqual([".git"]);
  },
);
