// Installs node-llama-cpp under the home folder: its prebuilt binary for this platform alone, with no install scripts.
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { trustedEnvironment } from "@codex/config";
import { loadExeca } from "@codex/host";
import { adviceOn, UserError } from "@codex/protocol";
import { writeJson } from "../files.ts";
import { type Job, notify, withLock } from "../job.ts";

export const RUNTIME_VERSION = "3.21.1";

/** Re-exports what we use, so that Node resolves the packages' entry points. */
export const ENTRY_FILE = "runtime.mjs";
const ENTRY_SOURCE = `export * as llama from "node-llama-cpp";\nexport * as jinja from "@huggingface/jinja";\n`;

const BUILDS: Record<string, string> = {
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "linux-arm64": "linux-arm64",
  "linux-x64": "linux-x64",
  "win32-arm64": "win-arm64",
  "win32-x64": "win-x64",
};

const NPM_FLAGS = ["--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund", "--no-update-notifier"];
export const OTHER_WAYS = adviceOn("localServer");

/** The name of this platform's prebuilt package. Throws where there is none. */
export function prebuiltName(): string {
  const platform = `${process.platform}-${process.arch}`;
  const name = BUILDS[platform];
  if (name) return name;
  throw new UserError(`The embedded model has no build for ${platform}. ${adviceOn("onlyLocalServer")}`);
}

async function runNpm(folder: string, env: NodeJS.ProcessEnv, job: Job): Promise<void> {
  const { execa } = await loadExeca();
  const npm = execa("npm", ["install", "--prefix", folder, "--global=false", "--loglevel=http", ...NPM_FLAGS], {
    cwd: folder,
    env: trustedEnvironment({ env }),
    extendEnv: false,
    stdin: "ignore",
    cancelSignal: job.signal,
    reject: false,
  });
  const label = "Installing the model runtime";
  const complaints: string[] = [];
  let packages = 0;
  for await (const line of npm.iterable({ from: "stderr" })) {
    if (/^npm (error|ERR!) /.test(line)) complaints.push(line.replace(/^npm \S+ /, ""));
    else if (line.includes(".tgz")) job.emit({ type: "progress", label, done: ++packages, total: null, unit: "steps" });
  }
  const result = await npm;
  job.signal.throwIfAborted();
  if (result.code === "ENOENT") {
    throw new UserError(`Installing the model runtime needs npm. Put npm on the PATH. ${OTHER_WAYS}`);
  }
  if (result.failed) {
    const cause = complaints.slice(0, 3).join("; ") || `exit status ${result.exitCode ?? result.signal}`;
    throw new UserError(`npm could not install the model runtime (${cause}). Check its registry. ${OTHER_WAYS}`);
  }
  job.emit({ type: "progress", label, done: packages, total: packages, unit: "steps" });
}

/** Returns the runtime's folder under `root`. That folder appears only when the installation is whole. */
export async function installRuntime(root: string, env: NodeJS.ProcessEnv, job: Job): Promise<string> {
  const build = prebuiltName();
  const folder = join(root, "runtime", `${RUNTIME_VERSION}-${build}`);
  if (existsSync(folder)) return folder;

  await withLock(join(root, "runtime"), "the model runtime", job, async () => {
    if (existsSync(folder)) return;
    notify(job, `Installing the model runtime, node-llama-cpp ${RUNTIME_VERSION} (about 85 MB), into ${folder}.`);
    const staging = `${folder}.part`;
    const removeStaging = (): Promise<void> => rm(staging, { recursive: true, force: true, maxRetries: 5 });
    await removeStaging();
    try {
      await mkdir(staging);
      const dependencies = {
        "node-llama-cpp": RUNTIME_VERSION,
        [`@node-llama-cpp/${build}`]: RUNTIME_VERSION,
        "@huggingface/jinja": "0.5.11",
      };
      writeJson(join(staging, "package.json"), { private: true, dependencies });
      await writeFile(join(staging, ENTRY_FILE), ENTRY_SOURCE);
      await runNpm(staging, env, job);
      await rename(staging, folder);
    } finally {
      await removeStaging();
    }
  });
  return folder;
}
