import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestProjectInlineConfiguration } from "vitest/config";

const root = import.meta.dirname;

const testFiles = readdirSync(join(root, "packages"))
  .filter((name) => existsSync(join(root, "packages", name, "test")))
  .flatMap((name) => {
    const folder = `packages/${name}/test`;
    return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`);
  })
  .filter((path) => path.endsWith(".test.ts"));

/** Mocks, stubs and fake clocks reach into loaded modules, and into what those have cached. */
const changesItsProcess = testFiles.filter((path) => /\bvi\./.test(readFileSync(join(root, path), "utf8")));

/** Loading the source anew for each file would take a quarter of the run, so most files share a process. */
export const projects: TestProjectInlineConfiguration[] = [
  { extends: true, test: { name: "apart", include: changesItsProcess } },
  {
    extends: true,
    test: { name: "shared", include: ["packages/*/test/**/*.test.ts"], exclude: changesItsProcess, isolate: false },
  },
];
