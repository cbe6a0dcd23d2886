import { execFileSync } from "node:child_process";
import { medianMs, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { Recording } from "../src/record/recording.ts";
import { CheckpointStore } from "../src/store/store.ts";
import { Undoer } from "../src/undo/undo.ts";

const MB = 1024 * 1024;

function heapMb(): number {
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / MB;
}

test.for([10_000, 100_000, 250_000])("checkpoints of %i tracked files, beside git status", async (count) => {
  const nameOf = (n: number): string => `package${n % 50}/folder${n % (count / 20)}/file${n}.ts`;
  const project = await TestProject.create({ files: { ".gitignore": "dist/\n" } });
  for (let n = 0; n < count; n++) project.write({ [nameOf(n)]: `${nameOf(n)}\n`.repeat(40) });
  project.git("config", "gc.auto", "0");
  // So that the objects go straight into one pack.
  project.git("-c", "core.bigFileThreshold=1", "add", ".");
  project.git("commit", "-qm", "first");
  const scope = { root: project.cwd, config: {} };
  const access = {
    kind: "command",
    script: "./program",
    cwd: project.cwd,
    escalate: false,
    justification: null,
  } as const;
  let edits = 0;
  const turn = async (store: CheckpointStore): Promise<void> => {
    const recording = new Recording(store, scope, { turn: { threadId: "thread", turnId: String(edits), prompt: "" } });
    await recording.before(access);
    project.write({ [nameOf(edits++)]: "edited" });
    await recording.after(access);
    await recording.end();
  };
  const inNewProcess = async (): Promise<void> => {
    const store = new CheckpointStore(project.codexHome);
    await turn(store).finally(() => store.close());
  };

  const status = await medianMs(5, () => project.git("status", "--short"));
  const [store, empty] = [new CheckpointStore(project.codexHome), heapMb()];
  const first = await medianMs(1, () => turn(store));
  const memory = heapMb() - empty;
  const later = await medianMs(9, () => turn(store));
  const fresh = await medianMs(3, inNewProcess);
  const undoer = new Undoer(store, scope);
  const undo = await medianMs(3, () => undoer.undo({ turnIds: null, all: false }, {}));
  const disk = Number.parseInt(execFileSync("du", ["-sk", project.codexHome], { encoding: "utf8" }));
  console.log(
    `${count} files: git status ${status} ms; a turn with one command ${first} ms the first time, ${fresh} ms in a new process, ` +
      `${later} ms after that; undo ${undo} ms; ${Math.round(memory)} MB of memory, ${disk} KB on disk`,
  );
  expect(project.read(nameOf(edits - 1))).toBe(`${nameOf(edits - 1)}\n`.repeat(40));
  store.close();
});
