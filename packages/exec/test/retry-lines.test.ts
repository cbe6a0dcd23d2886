import { httpError, runCodex, say, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

test("the wait after a 429 is one line of the log", async () => {
  const replies = [httpError(429, "Slow down", { headers: { "retry-after": "3" } }), say("Over.")];
  const { stderr } = await runCodex(await TestProject.create({ replies }), ["exec", "go"]);
  expect(stderr.match(/Waiting to try again.*/g)).toEqual(["Waiting to try again: 3 s"]);
});
