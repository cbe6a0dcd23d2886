// `dist/sdk.js`. It shares the command's bundle, which it loads on first use.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import type * as Sdk from "@codex/sdk";

type Bundle = { exports: { loadSdk?: () => Promise<typeof Sdk> } };
type BundleFunction = (module: Bundle, load: NodeJS.Require, folder: string, file: string) => void;

const bundle: Bundle = { exports: {} };

export const startCodex: typeof Sdk.startCodex = async (options) => {
  const filename = join(__dirname, "main.js");
  if (!bundle.exports.loadSdk)
    (runInThisContext(readFileSync(filename, "latin1"), { filename }) as BundleFunction)(
      bundle,
      require,
      __dirname,
      filename,
    );
  const sdk = (await bundle.exports.loadSdk?.()) as typeof Sdk;
  return sdk.startCodex(options);
};
