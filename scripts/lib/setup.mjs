// Installs what a checkout needs. All output goes to standard error, which keeps `codex exec`'s own output clean.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function run(program, args, env = {}) {
  return spawnSync(program, args, { cwd: root, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] }).status === 0;
}

function pnpm(...args) {
  // An outer `npm install -g` or `npm pack --dry-run` passes its options down in these variables.
  const outer = { npm_config_global: "false", npm_config_dry_run: "false", npm_config_json: "false" };
  const npx = ["npx", "--yes", manifest.packageManager, ...args];
  // On Windows npx is a batch file.
  const [program, ...rest] = process.platform === "win32" ? ["cmd.exe", "/d", "/c", ...npx] : npx;
  return run(program, rest, { ...outer, CI: "true" });
}

export function checkNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20))
    fail(`codex needs Node 20.20 or later, and this is ${process.version}.`);
}

export function installPackages() {
  const lock = readFileSync(join(root, "pnpm-lock.yaml"), "utf8");
  const installed = join(root, "node_modules", ".installed-lock");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  console.error("Installing packages…");
  if (!pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--reporter=append-only")) {
    fail("The packages could not be installed. See the message above.");
  }
  writeFileSync(installed, lock);
}

/** Only Node 20 needs this. Later versions load a binary that comes with better-sqlite3 13. */
export function installSqlite() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return;
  const loads = () =>
    spawnSync(process.execPath, ["-e", 'require("better-sqlite3")(":memory:")'], { cwd: root }).status === 0;
  if (loads()) return;
  console.error(
    "Setting up SQLite. Where its binary cannot be downloaded it is compiled, which takes about two minutes…",
  );
  pnpm("rebuild", "better-sqlite3@12", "--reporter=silent");
  if (!loads())
    fail(
      "SQLite could not be downloaded or compiled. Use Node 22, allow github.com, or install python3, make and g++.",
    );
}

export function build() {
  if (!run(process.execPath, ["scripts/lib/build.mjs"])) fail("The build failed. See the message above.");
}
