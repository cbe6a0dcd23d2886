import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { TestProjectInlineConfiguration } from "vitest/config";

const root = import.meta.dirname;

/** The packages in a folder, and in the groups there. */
function packagesIn(folder: string): string[] {
  if (existsSync(join(root, folder, "package.json"))) return [folder];
  return readdirSync(join(root, folder)).flatMap((name) => packagesIn(`${folder}/${name}`));
}

const allFiles = packagesIn("packages")
  .map((path) => `${path}/test`)
  .filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map(
      (file) => `${folder}/${file.replaceAll(sep, "/")}`,
    ),
  )
  .filter((path) => path.endsWith(".test.ts"));

const read = (path: string): string => readFileSync(join(root, path), "utf8");

/** Signs of Linux's kernel or of GNU's tools in a test. */
const LINUX_ONLY =
  /\/proc\b|\/dev\/(shm|full)|bwrap|bubblewrap|landlock|\b(setsid|unshare|prlimit|flock|[gs]etfattr|sha256sum|nproc|mount) |stat -c|sed -i |timeout \d|truncate -|readlink -f/i;
/** Most tests run POSIX scripts, so on Windows only those in this list run. */
const WINDOWS_FILES = read("packages/testkit/test/windows-files.txt").split("\n");

function missingFor(path: string): string | null {
  if (process.platform === "win32") return WINDOWS_FILES.includes(path) ? null : "a POSIX system";
  return process.platform !== "linux" && LINUX_ONLY.test(read(path)) ? "Linux" : null;
}

const testFiles = allFiles.filter((path) => !missingFor(path));
const leftOut = allFiles.filter(missingFor).map((path) => ({ path, needs: missingFor(path) }));

/** Mocks, stubs and fake clocks reach into loaded modules, and into what those have cached. */
const changesItsProcess = testFiles.filter((path) => /\bvi\./.test(read(path)));

/** Loading the source anew for each file would take a quarter of the run, so most files share a process. */
export const projects: TestProjectInlineConfiguration[] = [
  { extends: true, test: { name: "isolated", include: changesItsProcess } },
  {
    extends: true,
    test: { name: "shared", include: testFiles, exclude: changesItsProcess, isolate: false, provide: { leftOut } },
  },
];
