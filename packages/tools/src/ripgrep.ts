import { createRequire } from "node:module";
import { lazy } from "@codex/protocol";

/** The ripgrep that comes with the install, or null if this platform's optional package is missing. */
export const bundledRipgrep = lazy((): string | null => {
  try {
    // An ES module, which `require` loads from Node 20.19 on.
    return (createRequire(import.meta.url)("@vscode/ripgrep") as { rgPath: string }).rgPath;
  } catch {
    return null;
  }
});
