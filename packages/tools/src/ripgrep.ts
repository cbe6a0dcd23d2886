import { createRequire } from "node:module";
import { lazy } from "@codex/protocol";

/** The ripgrep that comes with the install, or null if this platform's optional package is missing. */
export const bundledRipgrep = lazy((): string | null => {
  try {
    // The package exports this path, but as an ES module, whose loader would add 6 ms to the first command.
    const fromPackage = createRequire(createRequire(import.meta.url).resolve("@vscode/ripgrep"));
    return fromPackage.resolve(`@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg`);
  } catch {
    return null;
  }
});
