import { defineConfig } from "vitest/config";
import benchmarks from "../../../../../vitest.bench.config.ts";

/** For `scripts/screenshot`. */
export default defineConfig({
  ...benchmarks,
  test: { ...benchmarks.test, include: ["packages/frontends/web/test/picture/draw.ts"] },
});
