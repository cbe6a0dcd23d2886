import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { needsProgram, tempFolder, until } from "@codex/testkit";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../helpers.ts";

const AGENT = `import { startProcess } from "./start-process.ts";
import { runInForeground } from "./run-in-foreground.ts";
const [how, script] = process.argv.slice(2);
const command = { argv: ["sh", "-c", script], cwd: "/", env: process.env };
setInterval(() => {}, 1000);
if (how === "foreground") runInForeground(command, {});
else startProcess({ ...command, confinement: {}, onOutput: (chunk) => process.stdout.write(chunk) });`;

/** Stands in for Seatbelt, which only macOS has. */
const WRAPPING_BACKEND = "export const chooseBackend = () => ({ wrap: (command) => command }), probeEarly = () => {};";

async function buildAgent() {
  const outfile = join(tempFolder(), "agent.cjs");
  const setup = (bundler) => bundler.onLoad({ filter: /choose-backend\.ts$/ }, () => ({ contents: WRAPPING_BACKEND }));
  await build({
    stdin: { contents: AGENT, resolveDir: join(import.meta.dirname, "../../src") },
    bundle: true,
    platform: "node",
    outfile,
    logLevel: "error",
    external: ["*.node", "koffi"],
    define: { "import.meta.url": JSON.stringify(import.meta.url) },
    plugins: [{ name: "backend", setup }],
  });
  return outfile;
}

test.for([
  ["a command, with a child in another session", "thread", "setsid sleep 60 & echo $$ $!; wait"],
  ["a job that outlasted its command", "thread", "sleep 60 & echo $!"],
  ["a command on the user's terminal", "foreground", "sleep 60 & echo $$ $!; wait"],
])("a wrapping back end ends %s when the agent is killed", async ([, how, script], context) => {
  needsProgram(context, "pgrep");
  const agent = spawn(process.execPath, [await buildAgent(), how, script], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void agent.kill("SIGKILL"));
  const pids = String(await once(agent.stdout, "data"))
    .trim()
    .split(" ")
    .map(Number);
  const hasWatchdog = () => spawnSync("pgrep", ["-P", String(agent.pid), "-f", "codex-watchdog"]).status === 0;
  await until(hasWatchdog, "the watchdog");
  expect(pids.filter(isRunning)).toEqual(pids);
  agent.kill("SIGKILL");
  await until(() => !pids.some(isRunning), "the end of the command");
});
