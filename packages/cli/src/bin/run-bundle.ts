import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

type Bundle = { exports: Partial<typeof import("../index.ts")> };
type BundleFunction = (module: Bundle, load: NodeJS.Require, folder: string, file: string) => void;

/** Runs `dist/main.js`, which is one function so that V8 can cache it. */
export function runBundle(cachedData?: Buffer): Bundle & { script: Script } {
  const filename = join(__dirname, "main.js");
  // The build writes ASCII, and Latin-1 is the quickest way to decode that.
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  const bundle: Bundle = { exports: {} };
  (script.runInThisContext() as BundleFunction)(bundle, require, __dirname, filename);
  return { ...bundle, script };
}
