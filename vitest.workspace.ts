import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestProjectInlineConfiguration } from "vitest/config";

const root = import.meta.dirname;

/** The packages in a folder, and in the groups there. */
function packagesIn(folder: string): string[] {
  if (existsSync(join(root, folder, "package.json"))) return [folder];
  return readdirSync(join(root, folder)).flatMap((name) => packagesIn(`${folder}/${name}`));
}

const testFiles = packagesIn("packages")
  .map((path) => `${path}/test`)
  .filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
  )
  .filter((path) => path.endsWith(".test.ts"));

/** Mocks, stubs and fake clocks reach into loaded modules, and into what those have cached. */
const changesItsProcess = testFiles.filter((path) => /\bvi\./.test(readFileSync(join(root, path), "utf8")));

/** Loading the source anew for each file would take a quarter of the run, so most files share a process. */
export const projects: TestProjectInlineConfiguration[] = [
  { extends: true, test: { name: "isolated", include: changesItsProcess } },
  {
    extends: true,
    test: { name: "shared", include: testFiles, exclude: changesItsProcess, isolate: false },
  },
];
