// `dist/sdk.js`. It shares the command's bundle, which it loads on first use.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import type * as Sdk from "@codex/sdk";

type Bundle = { exports: { loadSdk?: () => Promise<typeof Sdk> } };
type BundleFunction = (module: Bundle, load: NodeJS.Require, folder: string, file: string) => void;

const bundle: Bundle = { exports: {} };

function runBundle(): void {
  const filename = join(__dirname, "main.js");
  const run = runInThisContext(readFileSync(filename, "latin1"), { filename }) as BundleFunction;
  run(bundle, require, __dirname, filename);
}

export const startCodex: typeof Sdk.startCodex = async (options) => {
  if (!bundle.exports.loadSdk) runBundle();
  const sdk = (await bundle.exports.loadSdk?.()) as typeof Sdk;
  return sdk.startCodex(options);
};
