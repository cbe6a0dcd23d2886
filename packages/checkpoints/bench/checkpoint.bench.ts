import { medianMs, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { CheckpointStore } from "../src/store.ts";

test("a checkpoint of 50,000 files, beside git status", async () => {
  const names = Array.from({ length: 50_000 }, (_, n) => `package${n % 50}/folder${n % 2500}/file${n}.ts`);
  const project = await TestProject.create({
    files: Object.fromEntries(names.map((name) => [name, `${name}\n`.repeat(40)])),
  });
  project.write({ ".gitignore": "dist/\n*.log\n" });
  project.git("config", "gc.auto", "0");
  project.commitAll();
  const scope = { root: project.cwd, config: {} };
  const store = new CheckpointStore(project.codexHome);
  let edits = 0;
  const afterEdit = (work: () => unknown) => () => {
    project.write({ [String(names[edits++])]: "edited" });
    return work();
  };
  const first = await medianMs(1, () => store.scan(scope));
  const status = await medianMs(
    9,
    afterEdit(() => project.git("status", "--short")),
  );
  const later = await medianMs(
    9,
    afterEdit(() => store.scan(scope)),
  );
  const fresh = await medianMs(
    5,
    afterEdit(() => new CheckpointStore(project.codexHome).scan(scope)),
  );
  console.log(`git status ${status} ms; scan ${later} ms, in a new process ${fresh} ms, the first ever ${first} ms`);
  expect(store.listed(project.path(String(names[0])), project.cwd)).toMatch(/^file/);
});
