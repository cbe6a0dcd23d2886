// Puts the short cuts of packages/tui/src/text/simple-text.ts in front of the libraries that measure text.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SHORT_CUTS = join(import.meta.dirname, "../../packages/tui/src/text/simple-text.ts");
const FROM_SHORT_CUTS = `from ${JSON.stringify(SHORT_CUTS)};`;
const NAMESPACE = "quick-width";

/** A module that is required runs only when that line does. */
const QUICK_WIDTH = `import { simpleWidth } ${FROM_SHORT_CUTS}
export default (text, options) =>
  (typeof text === "string" && !options ? simpleWidth(text) : null) ?? require("string-width").default(text, options);`;

const SEGMENTING_FILES = /\/(ansi-tokenize\/build\/tokenize|slice-ansi\/tokenize-ansi)\.js$/;

export const simpleTextFirst = {
  name: "simple-text-first",
  setup(builder) {
    builder.onResolve({ filter: /^string-width$/, namespace: "file" }, ({ path }) => ({ path, namespace: NAMESPACE }));
    builder.onLoad({ filter: /^/, namespace: NAMESPACE }, () => ({
      contents: QUICK_WIDTH,
      resolveDir: dirname(SHORT_CUTS),
    }));
    builder.onLoad({ filter: SEGMENTING_FILES }, ({ path }) => {
      const source = readFileSync(path, "utf8").replace(/new Intl\.Segmenter\(.*\)/, "quickSegmenter");
      return { contents: `import { segmenter as quickSegmenter } ${FROM_SHORT_CUTS}\n${source}` };
    });
  },
};
