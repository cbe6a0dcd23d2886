import { join } from "node:path";
import { openDatabase } from "@codex/host";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { Log } from "../src/index.ts";

test("the log keeps only its newest rows, each of a bounded length", () => {
  const home = tempFolder();
  for (let run = 0; run < 3; run++) {
    const log = new Log(home);
    for (let row = 0; row < 3000; row++) log.write("info", null, row === 2999 ? "x".repeat(50_000) : `${run}`);
    log.close();
  }
  const database = openDatabase(join(home, "agent_logs_1.sqlite"));
  const found = database
    .prepare("SELECT count(*) AS rows, min(message) AS oldest, max(length(message)) AS longest FROM logs")
    .get();
  database.close();
  expect(found).toEqual({ rows: 5000, oldest: "1", longest: 2000 });
});
