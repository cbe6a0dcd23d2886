import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { realPath } from "@codex/host";
import { SandboxPolicy } from "@codex/protocol";
import { type Files, tempFolder, until } from "@codex/testkit";
import { expect, onTestFinished } from "vitest";
import { canWrite, type ProcessOptions, resolveConfinement, Sandbox, startProcess } from "../src/index.ts";

export { isRunning, useBackend } from "@codex/testkit";

/** A repository and a home folder, side by side in `root`. */
export function workspace(files: Files = {}) {
  const root = tempFolder({ "project/.git/HEAD": "ref: refs/heads/main\n", "home/config.toml": "", ...files });
  return { root, project: join(root, "project"), codexHome: join(root, "home") };
}

export function confine(cwd, codexHome, policy = {}) {
  return resolveConfinement(SandboxPolicy().parse({ type: "workspaceWrite", ...policy }), { cwd, codexHome, env: {} })!;
}

export async function start(script, options: Partial<ProcessOptions> = {}) {
  const output = { stdout: "", stderr: "" };
  const child = await startProcess({
    argv: ["bash", "-c", script],
    cwd: "/",
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    confinement: null,
    onOutput: (chunk, stream) => void (output[stream] += chunk.toString()),
    ...options,
  });
  onTestFinished(() => child.stop());
  const printed = (text) => until(() => output.stdout.includes(text), `the output "${text}"`, 5000);
  return { child, output, printed };
}

export async function run(script, options: Partial<ProcessOptions> = {}) {
  const { child, output } = await start(script, options);
  return { exitCode: await child.exited, ...output };
}

export const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], { cwd, stdio: "pipe" });

/** A sandbox for several commands, with the notices that it gives. It ends with the test. */
export function sharedSandbox() {
  const notices: string[] = [];
  const sandbox = new Sandbox({ onNotice: (text) => void notices.push(text) });
  onTestFinished(() => sandbox.close());
  return { sandbox, notices };
}

/** Those of `paths` that hold a command's write once it has ended. File tools must come to the same answer. */
export async function writable(cwd, confinement, paths) {
  const expected = paths.filter((path) => canWrite(confinement, realPath(join(cwd, path))));
  const script = `for path in ${paths.join(" ")}; do mkdir -p $(dirname $path); echo written >>$path; done`;
  await run(script, { cwd, confinement });
  const holdsIt = (path) => existsSync(path) && readFileSync(path, "utf8").includes("written");
  const written = paths.filter((path) => holdsIt(join(cwd, path)));
  expect(written).toEqual(expected);
  return written;
}
