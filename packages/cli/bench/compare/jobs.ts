// Each job checks that the program really did the work.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createInterface } from "node:readline";
import { applyPatch, patchOf, type Replies, runCommand, say, type Step, type TestProject } from "@codex/testkit";
import { buggyProject, fixingModel } from "./bug-fix.ts";
import { launch } from "./launch.ts";
import { type Cost, costOf, createProject, exec, LAST_WORDS } from "./program.ts";

/** By the label of their row. */
export type Figures = Record<string, [value: number, unit: string]>;
type Job = (executable: string) => Promise<Figures>;

interface ServerMessage {
  id?: string;
  method?: string;
  result?: { thread?: { id: string } };
  error?: unknown;
}

const STEPS = 30;
const THREADS = 40;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

function timeAndMemory(label: string, { ms, mb }: Cost): Figures {
  return { [`${label}: time`]: [ms, "ms"], [`${label}: memory`]: [mb, "MB"] };
}

function afterOneCommand(command: string): Replies {
  return ({ toolResults }) =>
    toolResults.length === 0 ? runCommand(command, { yield_time_ms: 30_000 }) : say(LAST_WORDS);
}

function bugFix(label: string, tests: number, seconds: number): Job {
  return async (executable) => {
    const project = await createProject({ files: buggyProject(tests, seconds), replies: fixingModel() });
    await exec(executable, project);
    const sizes = project.model.requests.map(({ body }) => Buffer.byteLength(JSON.stringify(body)));
    return {
      [`${label}: requests`]: [sizes.length, ""],
      [`${label}: input`]: [sizes.reduce((sum, size) => sum + size) / 1024, "KB"],
    };
  };
}

/** The mean time from one request to the next. */
async function timeSteps(
  executable: string,
  steps: Step[],
  files = {},
): Promise<{ project: TestProject; stepMs: number }> {
  const times: number[] = [];
  const replies: Replies = (_, index) => {
    times.push(performance.now());
    return steps[index] ?? say(LAST_WORDS);
  };
  const project = await createProject({ files, replies });
  await exec(executable, project);
  return { project, stepMs: (times[steps.length] - times[0]) / steps.length };
}

/** It takes long to make, so all runs of a program share one. */
const largeRepositories = new Map<string, TestProject>();

async function largeRepository(executable: string): Promise<TestProject> {
  const known = largeRepositories.get(executable);
  if (known) return known;
  // Nothing in this command tells which files it changes, so undo has to look at all of them.
  const project = await createProject({
    files: { "build.cjs": 'require("fs").writeFileSync("built", String(Math.random()));\n' },
    replies: afterOneCommand(`${process.execPath} build.cjs`),
  });
  const files = range(50_000).map(
    (index) => `M 644 inline part${index % 250}/file${index}\ndata <<END\n${index}\nEND\n`,
  );
  const input = `commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n${files.join("")}`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: project.cwd, env: project.env, input });
  project.git("reset", "--quiet", "--hard");
  await exec(executable, project);
  largeRepositories.set(executable, project);
  return project;
}

export const JOBS: Record<string, Job> = {
  "slow tests": bugFix("Fixing a bug under 1,000 tests that take 12 s", 1000, 12),
  "quick tests": bugFix("Fixing a bug under 10 instant tests", 10, 0),

  async reply(executable) {
    const project = await createProject({ replies: () => say(LAST_WORDS) });
    await exec(executable, project); // The first run in a home folder makes its databases.
    return timeAndMemory("A run with one reply", await exec(executable, project));
  },

  async commands(executable) {
    const { project, stepMs } = await timeSteps(
      executable,
      range(STEPS).map((step) => runCommand(`echo step ${step} | tr s S`)),
    );
    assert.match(project.model.requests.at(-1)?.toolResults.at(-1) ?? "", new RegExp(`Step ${STEPS - 1}`));
    return { "A step with a sandboxed command": [stepMs, "ms"] };
  },

  async patches(executable) {
    const edit = (line: number): Step =>
      applyPatch(patchOf("*** Update File: list", "@@", `-item ${line}.`, `+edited ${line}.`));
    const list = range(5000)
      .map((line) => `item ${line}.\n`)
      .join("");
    const { project, stepMs } = await timeSteps(
      executable,
      range(STEPS).map((step) => edit(step * 150)),
      { list },
    );
    assert.equal(project.read("list")?.match(/edited/g)?.length, STEPS);
    return { "A step with a patch to a file of 5,000 lines": [stepMs, "ms"] };
  },

  async resume(executable) {
    const earlier = range(1000).map((index) => say(`Note ${index}. ${"Some more words. ".repeat(25)}`));
    const project = await createProject({ replies: [[...earlier, say(LAST_WORDS)], say(LAST_WORDS)] });
    await exec(executable, project);
    const { ms } = await exec(executable, project, "resume", "--last");
    assert.match(project.model.requests[1].text, /Note 0\.[^]*Note 999\./);
    return { "Resuming a thread of 1,000 messages": [ms, "ms"] };
  },

  async flood(executable) {
    const command = runCommand("yes 'one line of a very long log' | head -c 200000000; echo END | rev", {
      yield_time_ms: 30_000,
    });
    const project = await createProject({ replies: [command, say(LAST_WORDS)] });
    const cost = await exec(executable, project);
    assert.match(project.model.requests[1].toolResults[0], /DNE/);
    return timeAndMemory("A command that prints 200 MB", cost);
  },

  async threads(executable) {
    const project = await createProject({ replies: afterOneCommand("echo END | rev") });
    const server = launch(executable, ["app-server"], project);
    server.stderr.resume();
    const send = (method: string, params: object, id?: string): void =>
      void server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    async function runAll(): Promise<void> {
      let running = THREADS;
      send("initialize", { clientInfo: { name: "compare", version: "0" } }, "initialize");
      for await (const line of createInterface(server.stdout)) {
        const message = JSON.parse(line) as ServerMessage;
        assert.ifError(message.error);
        const threadId = message.result?.thread?.id;
        if (threadId) send("turn/start", { threadId, input: [{ type: "text", text: "Do the job." }] }, threadId);
        if (message.method === "turn/completed" && --running === 0) return;
        if (message.id !== "initialize") continue;
        send("initialized", {});
        for (const index of range(THREADS)) send("thread/start", { cwd: project.cwd }, `thread ${index}`);
      }
    }
    const cost = await costOf(server, runAll());
    server.stdin.end();
    assert.equal(project.model.requests.filter(({ toolResults }) => toolResults[0]?.includes("DNE")).length, THREADS);
    return timeAndMemory(`${THREADS} threads at once in the app-server`, cost);
  },

  async "large repository"(executable) {
    const project = await largeRepository(executable);
    const before = project.read("built");
    const { ms } = await exec(executable, project);
    assert.notEqual(project.read("built"), before);
    return { "A run with one build command among 50,000 files": [ms, "ms"] };
  },
};
