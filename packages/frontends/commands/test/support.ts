import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, runCodex, say, scriptedModel, tempFolder, TestProject, until } from "@codex/testkit";
import { onTestFinished } from "vitest";

export const accountsFile = (project) => join(project.codexHome, "credentials/accounts.json");
export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
export const lastKey = (project) => project.model.requests.at(-1).headers.authorization;

/** A project whose provider `test` has no key yet, and that can reach no browser, keyring or local server of the machine's. */
export async function keylessProject(options = {}) {
  const project = await TestProject.create({ replies: () => say("hi"), ...options });
  delete project.env.TEST_MODEL_KEY;
  project.env.BROWSER = "true";
  project.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${project.home}/no-bus`;
  project.env.CODEX_OSS_BASE_URL = (await scriptedModel([], { models: [] })).url;
  return project;
}

export function storeKey(project, key, ...flags) {
  return runCodex(project, ["login", "--with-api-key", ...flags], { input: key });
}

/** The files below `folder` that hold `text`. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    return statSync(path).isFile() && readFileSync(path).includes(text);
  });
}

/** Gives the project an unlocked gnome-keyring on a D-Bus of its own. */
export async function startKeyring(context, project) {
  for (const program of ["dbus-daemon", "gnome-keyring-daemon", "secret-tool"]) needsProgram(context, program);
  // No service folder is named, so the bus starts nothing by itself.
  const folder = tempFolder({
    "bus.conf": `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
      <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`,
  });
  const address = `unix:path=${folder}/bus`;
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DBUS_SESSION_BUS_ADDRESS: address };
  const start = (program, args) => {
    const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "ignore"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  };
  const bus = start("dbus-daemon", [`--config-file=${folder}/bus.conf`, `--address=${address}`, "--print-address"]);
  await once(bus.stdout, "data");
  start("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"]).stdin.end("password");
  const tool = (...args) => spawnSync("secret-tool", args, { env, input: "x", encoding: "utf8" });
  await until(() => tool("store", "--label=ready", "ready", "yes").status === 0 || null, "the keyring");
  project.env.DBUS_SESSION_BUS_ADDRESS = address;
  return {
    countItems: () => tool("search", "--all", "service", "codex-agent").stdout.match(/^label = /gm)?.length ?? 0,
  };
}
