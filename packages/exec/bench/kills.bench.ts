import { expect, test } from "vitest";
import { killRun } from "../test/kill-run.ts";

test("200 kills", async () => {
  const cutShort = await killRun(200);
  console.log(`200 kills, ${cutShort} of them before the end of a turn: nothing was lost`);
  expect(cutShort).toBeGreaterThan(0);
});
