import { expect, test } from "vitest";
import { outputOf } from "../src/terminal/programs.ts";

test("a program's output arrives although its child holds the pipe open, and a failure gives null", async () => {
  expect(String(await outputOf(["sh", "-c", "cat; sleep 4 &"], "text\n"))).toBe("text\n");
  expect(await outputOf(["sh", "-c", "echo some; exit 1"])).toBeNull();
  expect(await outputOf(["no-such-program"], "text")).toBeNull();
});
