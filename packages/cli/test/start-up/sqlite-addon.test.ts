import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SQLITE_PACKAGE } from "@codex/host";
import { CODEX_BIN, say, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

const MODULES = join(CODEX_BIN, "../../node_modules");

const IS_PREBUILT = SQLITE_PACKAGE === "better-sqlite3-13";

/** An install as npm leaves it when it skips the install scripts, or on a system for which there is no binary. */
function installWithoutAddon() {
  const root = join(realpathSync(tempFolder()), "it's $HOME");
  cpSync(dirname(CODEX_BIN), join(root, "dist"), { recursive: true, filter: (path) => basename(path) !== "cache" });
  const sqlite = join(root, "node_modules", SQLITE_PACKAGE);
  mkdirSync(sqlite, { recursive: true });
  cpSync(join(MODULES, SQLITE_PACKAGE, "package.json"), join(sqlite, "package.json"));
  cpSync(join(MODULES, SQLITE_PACKAGE, "lib"), join(sqlite, "lib"), { recursive: true });
  for (const name of readdirSync(MODULES).filter((each) => each !== SQLITE_PACKAGE))
    symlinkSync(join(MODULES, name), join(root, "node_modules", name));
  return { bin: join(root, "dist/codex.js"), sqlite };
}

function run(bin, project, args) {
  return new Promise((resolve) => {
    const options = { cwd: project.cwd, env: project.env };
    const child = execFile(process.execPath, [bin, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end("key\n");
  });
}

/** The words that a shell makes of the command in `text`. */
function suggestedCommand(text) {
  const command = /Run: (.*)/.exec(text)[1];
  return execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trim()
    .split("\n");
}

test.each([[["exec", "go"]], [["login", "--with-api-key"]]])(
  "without SQLite's addon, %j names the command that builds it",
  async (args) => {
    const { bin, sqlite } = installWithoutAddon();
    const { status, stderr } = await run(bin, await TestProject.create(), args);
    expect([status, suggestedCommand(stderr)]).toEqual([
      1,
      ["npm", "run", IS_PREBUILT ? "build-release" : "install", "--prefix", sqlite],
    ]);
  },
);

test.each(["is missing", "does not load"])("doctor reports a fault where the addon %s", async (state) => {
  const { bin, sqlite } = installWithoutAddon();
  if (state === "does not load") {
    mkdirSync(join(sqlite, "build/Release"), { recursive: true });
    writeFileSync(join(sqlite, "build/Release/better_sqlite3.node"), "made for another machine");
  }
  const { status, stdout } = await run(bin, await TestProject.create({ replies: [say("OK")] }), ["doctor", "--json"]);
  const check = JSON.parse(stdout).checks.find(({ id }) => id === "sqlite");
  expect([status, check.status, suggestedCommand(check.fix).at(-1)]).toEqual([1, "fault", sqlite]);
});
