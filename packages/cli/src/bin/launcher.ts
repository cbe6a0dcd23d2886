// `dist/codex.js`. It runs the bundle from V8's code cache, which spares each start the parsing and compiling.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** The bundle's hash, put in by the build. V8 checks little more than a source's length. */
declare const BUILD_ID: string;

type Bundle = { exports: { main?: (args: string[]) => Promise<never> } };
type BundleFunction = (module: Bundle, load: NodeJS.Require, folder: string, file: string) => void;

const args = process.argv.slice(2);
/** A cache holds the functions that ran, and those differ by command. */
const command = ["exec", "app-server"].find((name) => args.includes(name)) ?? "other";
const bundleFile = join(__dirname, "main.js");
const cacheFile = join(__dirname, "cache", `${BUILD_ID}-${process.versions.v8}-${process.arch}-${command}.bin`);

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

function saveCache(script: Script): void {
  try {
    const draft = `${cacheFile}.${process.pid}`;
    mkdirSync(dirname(cacheFile), { recursive: true });
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cacheFile);
  } catch {
    // An installation that cannot be written starts a little slower.
  }
}

const cachedData = readCache();
// The build writes ASCII, and Latin-1 is the quickest way to decode that.
const script = new Script(readFileSync(bundleFile, "latin1"), { filename: bundleFile, cachedData });
const onlyAsks = args.some((arg) => ["-h", "--help", "-V", "--version"].includes(arg));
if ((!cachedData || script.cachedDataRejected) && !onlyAsks) {
  process.on("exit", (status) => status === 0 && saveCache(script));
}

const bundle: Bundle = { exports: {} };
(script.runInThisContext() as BundleFunction)(bundle, require, __dirname, bundleFile);
void bundle.exports.main?.(args);
