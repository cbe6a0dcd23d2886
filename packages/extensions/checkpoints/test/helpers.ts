import { execFile, execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempFolder } from "@codex/testkit";
import { onTestFinished } from "vitest";
import { Recording } from "../src/record/recording.ts";
import { CheckpointStore } from "../src/store/store.ts";
import { Undoer } from "../src/undo/undo.ts";

export const LAST = { turnIds: null, all: false };
export const ALL = { turnIds: null, all: true };
/** With this config, a file of more than 1 KB is large. */
export const SMALL_LIMIT = { checkpoints: { max_file_mb: 1 / 1024 } };
export const large = (text) => text.padEnd(2000, ".");
/** Enough files for the project to be watched. */
export const FILLER = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`filler/${n}`, "x"]));

const IDENTITY = {
  GIT_AUTHOR_NAME: "T",
  GIT_AUTHOR_EMAIL: "t@example.test",
  GIT_COMMITTER_NAME: "T",
  GIT_COMMITTER_EMAIL: "t@example.test",
};
const ENV = { ...process.env, ...IDENTITY };

export const MB = 1024 * 1024;

/** Files of 1 MB that take no room on the disk. */
export function fill(folder, count) {
  mkdirSync(folder, { recursive: true });
  for (let n = 0; n < count; n++) {
    writeFileSync(join(folder, `${n}.jpg`), "");
    truncateSync(join(folder, `${n}.jpg`), MB);
  }
}

export function openStore(home) {
  const store = new CheckpointStore(home);
  onTestFinished(() => store.close());
  return store;
}

export const commandIn = (cwd, script = "./program") =>
  ({ kind: "command", script, cwd, escalate: false, justification: null }) as const;

export function project(files = {}, config = {}, home = tempFolder()) {
  const scope = { root: tempFolder(files), config };
  const { root } = scope;
  const store = openStore(home);
  let turns = 0;
  const begin = (options = {}, own = store) =>
    new Recording(own, scope, { turn: { threadId: "thread", turnId: `turn ${++turns}`, prompt: "go" }, ...options });
  /** One turn with one command, whose text is `script`. Gives what was lost. */
  async function command(work, script?) {
    const [recording, access] = [begin(), commandIn(root, script)];
    await recording.before(access);
    await work();
    await recording.after(access);
    return recording.end();
  }
  /** It blocks, so it must not write to a large file that it does not name. */
  const sh = (script) =>
    execFileSync("bash", ["-ec", script], { cwd: root, env: ENV, encoding: "utf8", stdio: "pipe" });
  const commitAll = () => sh("git init -qb main; git config gc.auto 0; sleep 0.01; git add .; git commit -qm first");
  const shell = (script) => command(() => sh(script), script);
  /** A command whose text tells nothing. */
  const program = (script) => command(() => promisify(execFile)("bash", ["-ec", script], { cwd: root }));
  return {
    ...scope,
    program,
    scope,
    home,
    store,
    begin,
    command,
    shell,
    sh,
    commitAll,
    undoer: new Undoer(store, scope),
    at: (name) => join(root, name),
  };
}

export function tree(folder) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path);
    return [stats.mode, stats.uid, stats.isDirectory() ? tree(path) : readFileSync(path, "latin1")];
  };
  const names = readdirSync(folder).filter((name) => name !== ".git" && name !== "filler");
  return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}
