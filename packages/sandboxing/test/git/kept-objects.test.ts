import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import { KeptObjects } from "../../src/git/kept-objects.ts";
import { Quarantine } from "../../src/revert/safe-writes.ts";

/** Spoils the file again and again, until its input closes. */
const SPOILER = `
const fs = require("node:fs");
const [path, how] = process.argv.slice(1);
const spoil = {
  empties: () => (fs.chmodSync(path, 0o644), fs.truncateSync(path)),
  replaces: () => (fs.writeFileSync(path + ".draft", "x"), fs.renameSync(path + ".draft", path)),
}[how];
process.stdin.resume().on("end", () => process.exit());
(function repeat() {
  for (let count = 0; count < 50; count++) try { spoil(); } catch {}
  setImmediate(repeat);
})();
console.log("started");
`;

test.for([
  ["empties", 200_000],
  ["replaces", 200_000],
  ["replaces", 1_100_000],
])("a pack comes back whole when a command %s it during the checks (%d bytes)", async ([how, size]) => {
  const content = "p".repeat(size);
  const folder = tempFolder({ "pack/pack-1.pack": content });
  const [path, holder, quarantine] = [join(folder, "pack/pack-1.pack"), {}, new Quarantine(tempFolder())];
  const objects = KeptObjects.hold(folder, holder, { isWritable: true });
  onTestFinished(() => objects.close(holder));

  const spoiler = spawn(process.execPath, ["-e", SPOILER, path, how]);
  onTestFinished(() => void spoiler.kill());
  await once(spoiler.stdout, "data");
  for (let check = 0; check < 200; check++) objects.restore(quarantine);
  spoiler.stdin.end();
  await once(spoiler, "exit");

  objects.restore(quarantine);
  expect(readFileSync(path, "utf8") === content).toBe(true);
});
