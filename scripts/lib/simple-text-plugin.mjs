// Puts the short cuts of packages/tui/src/text/simple-text.ts in front of the libraries that measure text.
import { dirname, join } from "node:path";
import { patchDependency } from "./patch-dependency.mjs";

const SHORT_CUTS = join(import.meta.dirname, "../../packages/tui/src/text/simple-text.ts");
const FROM_SHORT_CUTS = `from ${JSON.stringify(SHORT_CUTS)};`;
const NAMESPACE = "quick-width";

/** A module that is required runs only when that line does. */
const QUICK_WIDTH = `import { simpleWidth } ${FROM_SHORT_CUTS}
export default (text, options) =>
  (typeof text === "string" && !options ? simpleWidth(text) : null) ?? require("string-width").default(text, options);`;

const SEGMENTING_FILES = ["ansi-tokenize/build/tokenize.js", "slice-ansi/tokenize-ansi.js"];

export const simpleTextFirst = {
  name: "simple-text-first",
  setup(builder) {
    builder.onResolve({ filter: /^string-width$/, namespace: "file" }, ({ path }) => ({ path, namespace: NAMESPACE }));
    builder.onLoad({ filter: /^/, namespace: NAMESPACE }, () => ({
      contents: QUICK_WIDTH,
      resolveDir: dirname(SHORT_CUTS),
    }));
    const prefix = `import { segmenter as quickSegmenter } ${FROM_SHORT_CUTS}\n`;
    for (const file of SEGMENTING_FILES)
      patchDependency(builder, file, /new Intl\.Segmenter\(.*\)/, "quickSegmenter", prefix);
  },
};
