import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { TestProjectInlineConfiguration } from "vitest/config";

const packagesFolder = join(import.meta.dirname, "packages");

/** One test project for each package that has a `test` folder. */
export const projects: TestProjectInlineConfiguration[] = readdirSync(packagesFolder)
  .filter((name) => existsSync(join(packagesFolder, name, "test")))
  .map((name) => ({
    extends: true,
    test: { name, include: [`packages/${name}/test/**/*.test.ts`] },
  }));
