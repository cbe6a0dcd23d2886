import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { readBorrowed } from "../src/bin/read-borrowed.ts";

test("each file is read whole, with nothing of the one before", () => {
  const path = join(tempFolder(), "file");
  for (const text of ["", "a".repeat(100), "bb", "c".repeat(200), "d".repeat(100_000), ""]) {
    writeFileSync(path, text);
    expect(readBorrowed(path).toString()).toBe(text);
  }
});
