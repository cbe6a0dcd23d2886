import { createRequire } from "node:module";
import { programFiles } from "@codex/host";
import { lazy } from "@codex/protocol";

/** The ripgrep that comes with the install, or null if this platform's optional package is missing. */
export const bundledRipgrep = lazy((): string | null => {
  try {
    const wrapper = createRequire(import.meta.url).resolve("@vscode/ripgrep");
    return createRequire(wrapper).resolve(
      `@vscode/ripgrep-${process.platform}-${process.arch}/bin/${programFiles("rg")[0]}`,
    );
  } catch {
    return null;
  }
});
