import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SandboxPolicy } from "@codex/protocol";
import { type Files, needsSandbox, tempFolder, until } from "@codex/testkit";
import { beforeEach, expect, onTestFinished, vi } from "vitest";
import { canWrite, type ProcessOptions, realPath, resolveConfinement, startProcess } from "../src/index.ts";

/** Makes the tests of the enclosing block use one back end. */
export function useBackend(backend) {
  beforeEach((context) => {
    if (backend === "bubblewrap") needsSandbox(context);
    vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
    return () => void vi.unstubAllEnvs();
  });
}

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

export function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

export const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], { cwd, stdio: "pipe" });

/** Those of `paths` that a command can write. File tools must come to the same answer. */
export async function writable(cwd, confinement, paths) {
  const expected = paths.filter((path) => canWrite(confinement, realPath(join(cwd, path))));
  const script = `for path in ${paths.join(" ")}; do mkdir -p $(dirname $path); echo x >>$path && echo $path; done`;
  const written = (await run(script, { cwd, confinement })).stdout.split("\n").filter(Boolean);
  expect(written).toEqual(expected);
  return written;
}
