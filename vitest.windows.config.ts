// For scripts/test-windows, which sets up Wine and the installed package.
import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

export default defineConfig({
  plugins: base.plugins,
  test: {
    include: ["packages/cli/test/windows/*.wine.ts"],
    // Neither Debian nor conda-forge has a Git for Windows.
    exclude: process.env.WINDOWS_GIT ? [] : ["**/git.wine.ts"],
    setupFiles: base.test?.setupFiles,
    testTimeout: 120_000,
    // One file replaces a program in the installed package.
    fileParallelism: false,
  },
});
