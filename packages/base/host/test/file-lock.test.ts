import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { tryLock, withFileLock } from "../src/index.ts";

const newPath = () => join(tempFolder(), "locks/a");

test("shared holders admit each other, and an exclusive holder admits nobody", () => {
  const path = newPath();
  const [first, second] = [tryLock(path, "shared"), tryLock(path, "shared")];
  first.release();
  expect(tryLock(path)).toBeNull();
  second.release();
  const only = tryLock(path);
  expect([tryLock(path), tryLock(path, "shared")]).toEqual([null, null]);
  only.release();
});

test("a waiter is told once, and runs when the lock is released", async () => {
  const path = newPath();
  const held = tryLock(path);
  let waits = 0;
  const onWait = () => {
    waits++;
    held.release();
  };
  expect(await withFileLock(path, { subject: "x", onWait }, () => waits)).toBe(1);
});

test("a wait ends at its time limit or its signal", async () => {
  const path = newPath();
  const held = tryLock(path);
  const wait = (options) => withFileLock(path, { subject: "the list", ...options }, () => {});
  await expect(wait({ timeoutMs: 30 })).rejects.toThrow("Another codex process is changing the list.");
  await expect(wait({ signal: AbortSignal.abort() })).rejects.toThrow("aborted");
  held.release();
});
