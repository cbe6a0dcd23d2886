import { defineConfig } from "vitest/config";
import tests from "./vitest.config.ts";

/** Benchmarks use the test kit, and run one at a time. They print figures, and judge none. */
export default defineConfig({
  plugins: tests.plugins,
  test: {
    include: ["packages/**/bench/*.bench.ts"],
    setupFiles: tests.test?.setupFiles,
    execArgv: ["--expose-gc"],
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 120_000,
    disableConsoleIntercept: true,
  },
});
