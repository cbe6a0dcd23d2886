import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { lazy } from "@codex/protocol";

/** Where Node would find the package from `folder`. Loading Node's own resolver would add 3 ms to the first command. */
function findPackage(name: string, folder: string): string | null {
  const candidate = join(folder, "node_modules", name);
  if (existsSync(candidate)) return realpathSync.native(candidate);
  return dirname(folder) === folder ? null : findPackage(name, dirname(folder));
}

/** The ripgrep that comes with the install, or null if this platform's optional package is missing. */
export const bundledRipgrep = lazy((): string | null => {
  const wrapper = findPackage("@vscode/ripgrep", import.meta.dirname);
  const binaries = wrapper && findPackage(`@vscode/ripgrep-${process.platform}-${process.arch}`, wrapper);
  return binaries && join(binaries, "bin", "rg");
});
