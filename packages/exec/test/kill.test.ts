import { expect, test } from "vitest";
import { killRun } from "./kill-run.ts";

test(
  "killed at any moment, a thread keeps all that was reported, and no file is half-written",
  { timeout: 120_000 },
  async () => {
    expect(await killRun(8)).toBeGreaterThan(0);
  },
);
