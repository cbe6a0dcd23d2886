import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, openSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { say, tempFolder, TestApp, TestProject, until } from "@codex/testkit";
import { expect, onTestFinished } from "vitest";

const { WINDOWS_NODE, WINDOWS_CODEX, WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES } = process.env;

/** Wine's drive Z is the root folder. */
export const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
export const NODE = onWindows(WINDOWS_NODE);
const FOLDERS = [WINDOWS_NODE, process.env.WINDOWS_GIT].filter(Boolean).map(dirname);
const WINE = { WINEPREFIX, WINEDEBUG, WINEDLLOVERRIDES, WINEPATH: FOLDERS.map(onWindows).join(";") };

/** In the tests' own Wine prefix. */
export function setDefaultBrowser(command) {
  const reg = (...args) => execFileSync("wine", ["reg", ...args, "/f"], { stdio: "ignore" });
  reg("delete", "HKCR\\http\\shell\\open");
  reg("add", "HKCR\\http\\shell\\open\\command", "/ve", "/d", command);
}

/** For the chat, to which Wine gives a console on our terminal. */
export function terminalOptions(project, env, args = []) {
  // Node ends at once in a console that has no title.
  const command = ["wine", "cmd", "/c", `title codex& node ${[onWindows(WINDOWS_CODEX), ...args].join(" ")}`];
  return { command, env: { ...WINE, CODEX_HOME: onWindows(project.codexHome), ...env } };
}

export async function startOnWindows(project, args) {
  const server = createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const log = join(tempFolder(), "stderr");
  const file = openSync(log, "w");
  const bridge = [onWindows(join(import.meta.dirname, "bridge.mjs")), server.address().port, onWindows(project.home)];
  const child = spawn("wine", [WINDOWS_NODE, ...bridge, onWindows(WINDOWS_CODEX), ...args], {
    cwd: project.cwd,
    env: { ...project.env, ...WINE },
    stdio: [file, file, file],
  });
  closeSync(file);
  const ended = once(child, "exit").then(([status]) => ({ status, stderr: readFileSync(log, "utf8") }));
  const [socket] = await Promise.race([
    once(server, "connection"),
    ended.then(({ stderr }) => Promise.reject(new Error(`Windows' Node did not start. ${stderr}`))),
  ]).finally(() => server.close());
  socket.on("error", () => {});
  return { socket, ended };
}

export async function runOnWindows(project, args) {
  const { socket, ended } = await startOnWindows(project, args);
  socket.end();
  return { stdout: await text(socket), ...(await ended) };
}

export async function openOnWindows(project) {
  const { socket, ended } = await startOnWindows(project, ["app-server"]);
  const transport = (events) => {
    createInterface({ input: socket }).on("line", (line) => events.message(JSON.parse(line)));
    void ended.then(({ stderr }) => events.lost(`The app-server has ended. ${stderr}`));
    return {
      inProcess: false,
      send: (message) => void socket.write(`${JSON.stringify(message)}\n`),
      async close() {
        socket.end();
        await ended;
      },
    };
  };
  return TestApp.open(project, { transport, capabilities: { protocolExtensions: true } });
}

export const WAIT_MS = 90_000;

export async function startTurn(project, thread = {}, prepare?) {
  const app = await openOnWindows(project);
  prepare?.(app);
  const threadId = await app.startThread({ cwd: onWindows(project.cwd), ...thread });
  return { app, ...(await app.startTurn(threadId, "go")) };
}

export async function turnEnd(app) {
  return (await until(() => app.seen("turn/completed")[0], "the turn", WAIT_MS)).turn;
}

export async function makeCalls(calls, { thread, ...options } = {}) {
  const project = await TestProject.create({ ...options, replies: [...calls, say("Done.")] });
  const { app, threadId } = await startTurn(project, thread);
  expect(await turnEnd(app)).toMatchObject({ status: "completed" });
  return { project, app, threadId, told: project.model.requests.at(-1).toolResults };
}

/** Puts srt-win.go in the place of the library's program until the test ends. The result lists its calls. */
export function useStandIn() {
  const program = join(WINDOWS_CODEX, "../../../@anthropic-ai/sandbox-runtime/vendor/srt-win/x64/srt-win.exe");
  rmSync(`${program}.log`, { force: true });
  renameSync(program, `${program}.real`);
  copyFileSync(process.env.WINDOWS_STAND_IN, program);
  onTestFinished(() => renameSync(`${program}.real`, program));
  return () => readFileSync(`${program}.log`, "utf8").split("\n");
}
