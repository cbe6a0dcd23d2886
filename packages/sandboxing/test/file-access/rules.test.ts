import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandboxBackends, tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canRead, canWrite } from "../../src/index.ts";
import { overruled } from "../../src/runtime/rules.ts";
import { run, useBackend } from "../helpers.ts";

const FOLDERS = ["a", "a/b", "a/b/c", "a/b/c/d", "a/e", "f"];
const FILES = FOLDERS.map((folder) => `${folder}/file`);

describe.each(sandboxBackends({ withRuntime: true }))("%s", (backend) => {
  useBackend(backend);

  test("allows a command just what the closest rule says, however the rules nest", async () => {
    const some = fc.subarray([...FOLDERS, ...FILES], { maxLength: 3 });
    const rules = fc.record({ writable: some, protected: some, hidden: some, readable: some });
    const property = fc.asyncProperty(rules, async (given) => {
      const cwd = tempFolder(Object.fromEntries(FILES.map((file) => [file, `${file}\n`])));
      const lists = Object.entries(given).map(([kind, paths]) => [kind, paths.map((path) => join(cwd, path))]);
      const confinement = { ...Object.fromEntries(lists), network: false };
      fc.pre(backend !== "runtime" || overruled(confinement).length === 0);
      const script = `cat ${FILES.join(" ")}; for file in ${FILES.join(" ")}; do echo written >>$file; done`;
      const { stdout } = await run(script, { cwd, confinement });
      const written = FILES.filter(
        (file) => existsSync(join(cwd, file)) && readFileSync(join(cwd, file), "utf8").includes("written"),
      );
      expect(stdout.split("\n").filter(Boolean)).toEqual(FILES.filter((file) => canRead(confinement, join(cwd, file))));
      expect(written).toEqual(FILES.filter((file) => canWrite(confinement, join(cwd, file))));
    });
    const hiddenAndReadable = { writable: [], protected: [], hidden: ["a", "a/b"], readable: ["a/b"] };
    await fc.assert(property, { examples: [[hiddenAndReadable]], seed: 1, numRuns: backend === "runtime" ? 12 : 60 });
  });
});
