// Ink and Yoga use top-level await, which a CommonJS bundle cannot hold.
import { join } from "node:path";
import { patchDependency } from "./patch-dependency.mjs";

const YOGA_STAND_IN = join(import.meta.dirname, "../../packages/tui/src/terminal/yoga.ts");
/** Both serve React's developer tools. */
const INK_AWAITS = /await (import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g;

export const inkWithoutTopLevelAwait = {
  name: "ink-without-top-level-await",
  setup(builder) {
    builder.onResolve({ filter: /^yoga-layout$/ }, () => ({ path: YOGA_STAND_IN }));
    // Given `fetch`, Yoga would load all of it to read its own code from a data URL.
    patchDependency(builder, "yoga-wasm-base64-esm.js", /typeof fetch\b/g, '"undefined"');
    patchDependency(builder, "ink/build/reconciler.js", INK_AWAITS, "({})");
  },
};
