import { runCodex, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

test("a thread on the embedded provider reaches this package", async () => {
  const project = await TestProject.create({});
  const run = await runCodex(project, ["exec", "--oss", "--local-provider", "embedded", "-m", "no such name", "hi"]);
  expect(run.stderr).toContain('The embedded runtime has no model "no such name"');
  expect(run.status).toBe(1);
});
