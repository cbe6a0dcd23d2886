import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needs, needsSandbox, until } from "@codex/testkit";
import { buildSync } from "esbuild";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { confine, isRunning, run, workspace } from "./helpers.ts";

beforeEach((context) => needsSandbox(context));

/** A program that runs `script` in the sandbox and prints its output, or why it could not. */
function agentFor(script, { root, project, codexHome }) {
  const options = { argv: ["/bin/sh", "-c", script], cwd: project, confinement: confine(project, codexHome) };
  const contents = `import { startProcess } from "../src/index.ts";
    await startProcess({ ...${JSON.stringify(options)}, env: {}, onOutput: (chunk) => console.log(String(chunk)) })
      .then((child) => child.exited)
      .catch((error) => console.error(error.message));`;
  const outfile = join(root, "agent.mjs");
  const stdin = { contents, resolveDir: import.meta.dirname };
  buildSync({ stdin, bundle: true, platform: "node", format: "esm", outfile });
  return outfile;
}

function descendants(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [...children, ...children.flatMap(descendants)];
}

test("where user namespaces are denied, nothing runs, and the cause and the fix are named", (context) => {
  const denied = ["--unshare-user", "--disable-userns", "--dev-bind", "/", "/"];
  needs(context, spawnSync("bwrap", [...denied, "true"]).status === 0, "bubblewrap 0.8 or later");
  const place = workspace();
  const { stderr } = spawnSync("bwrap", [...denied, process.execPath, agentFor("touch ran", place)]);
  expect(String(stderr)).toMatch(/did not run \(bwrap: .*namespace.*AppArmor.*Docker.*danger-full-access/s);
  expect(readdirSync(place.project)).toEqual([".git"]);
});

test("with no bubblewrap outside the writable folders, nothing runs", async () => {
  const { project, codexHome } = workspace();
  const confinement = confine(project, codexHome, { writableRoots: ["/"] });
  await expect(run("touch ran", { cwd: project, confinement })).rejects.toThrow(/needs bubblewrap.*apt install/);
  expect(readdirSync(project)).toEqual([".git"]);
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
    onTestFinished(() => void vi.unstubAllEnvs());
    const confinement = confine(project, codexHome, { type });
    expect((await run("echo ran", { cwd: project, confinement })).stdout).toBe("ran\n");
  },
);

test("when the agent is killed, its commands end and its placeholders go", async () => {
  const place = workspace();
  const agent = spawn(process.execPath, [agentFor("echo ready; exec /bin/sleep 20", place)]);
  onTestFinished(() => void agent.kill("SIGKILL"));
  await once(agent.stdout, "data");
  const started = descendants(agent.pid);
  expect(readdirSync(place.project)).toContain(".codex");
  agent.kill("SIGKILL");
  await until(() => !started.some(isRunning), "the commands to end", 5000);
  expect(readdirSync(place.project)).toEqual([".git"]);
});
