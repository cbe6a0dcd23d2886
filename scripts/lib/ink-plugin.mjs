// Ink and Yoga use top-level await, which a CommonJS bundle cannot hold.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const YOGA_STAND_IN = join(import.meta.dirname, "../../packages/tui/src/terminal/yoga.ts");
/** Both serve React's developer tools. */
const INK_AWAITS = /await (import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g;

export const inkWithoutTopLevelAwait = {
  name: "ink-without-top-level-await",
  setup(builder) {
    builder.onResolve({ filter: /^yoga-layout$/ }, () => ({ path: YOGA_STAND_IN }));
    // Given `fetch`, Yoga would load all of it to read its own code from a data URL.
    builder.onLoad({ filter: /\/yoga-wasm-base64-esm\.js$/ }, ({ path }) => ({
      contents: `const fetch = undefined;\n${readFileSync(path, "utf8")}`,
    }));
    builder.onLoad({ filter: /\/ink\/build\/reconciler\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(INK_AWAITS, "({})"),
    }));
  },
};
