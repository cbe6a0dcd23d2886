// `dist/codex.js`. It runs the bundle from V8's code cache, which spares each start the parsing and compiling.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { beginLearning, endLearning, requestFile } from "./learning-run.ts";
import { readBorrowed } from "./read-borrowed.ts";

/** The bundle's hash, put in by the build. V8 checks little more than a source's length. */
declare const BUILD_ID: string;

type Bundle = { exports: { main?: (args: string[]) => Promise<never>; hasChatted?: () => boolean } };
type BundleFunction = (module: Bundle, load: NodeJS.Require, folder: string, file: string) => void;

const FIRST_SIGNAL_STATUS = 128;
/** Making a cache takes about 15 ms, which is lost in a run this long. */
const LONG_RUN_SECONDS = 2;
/** A cache's size varies a little even when it holds the same functions. */
const MIN_GROWTH_BYTES = 16 * 1024;

const args = process.argv.slice(2);
// The smaller bundle has short names, which would make a stack useless.
const bundleName = args[0] === "exec" && !process.env.CODEX_DEBUG ? "exec" : "main";
const bundleFile = join(__dirname, `${bundleName}.js`);
const cacheFile = (kind: string): string =>
  join(__dirname, "cache", `${BUILD_ID}-${process.versions.v8}-${process.arch}-${bundleName}-${kind}.bin`);

/** A cache holds the functions that ran, and those differ by command. The chat's serves the small commands too. */
const command = ["exec", "app-server"].find((name) => args.includes(name));
const usedKind = command ?? (existsSync(cacheFile("chat")) ? "chat" : "other");

function readCache(): Buffer | undefined {
  try {
    return readBorrowed(cacheFile(usedKind));
  } catch {
    return undefined;
  }
}

function save(data: Buffer | string, path: string): void {
  try {
    const draft = `${path}.${process.pid}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, data);
    renameSync(draft, path);
  } catch {
    // An installation that cannot be written starts a little slower.
  }
}

// The build writes ASCII, and Latin-1 is the quickest way to decode that.
const source = readBorrowed(bundleFile).toString("latin1");
const cachedData = readCache();
const script = new Script(source, { filename: bundleFile, cachedData });
const wasCached = cachedData !== undefined && !script.cachedDataRejected;
const isLearning = beginLearning(cacheFile(usedKind));
const bundle: Bundle = { exports: {} };

process.on("exit", (status) => {
  const onlyAsked = args.some((arg) => ["-h", "--help", "-V", "--version"].includes(arg));
  if (onlyAsked || (status !== 0 && status < FIRST_SIGNAL_STATUS)) return;
  const kind = !command && bundle.exports.hasChatted?.() ? "chat" : usedKind;
  const knownBytes = wasCached && kind === usedKind ? cachedData.length : 0;
  const wasLong = process.uptime() >= LONG_RUN_SECONDS;
  if (isLearning) endLearning();
  else if (knownBytes > 0 && !wasLong) return;
  // The cache grows to hold what this user's runs need, such as commands, patches or MCP.
  const data = script.createCachedData();
  if (data.length <= knownBytes + MIN_GROWTH_BYTES) return;
  // A chat or a server runs too long to go without the baseline compiler.
  if (kind === "exec" && wasLong && !isLearning) save("", requestFile(cacheFile(kind)));
  else save(data, cacheFile(kind));
});

/** Modules import these, and a short run calls none of them. */
const LOADED_ON_USE = [
  "node:child_process",
  "node:crypto",
  "node:fs/promises",
  "node:module",
  "node:stream/consumers",
  "node:tty",
];

function onUse(name: string): object {
  let exports: Record<PropertyKey, unknown> | undefined;
  return new Proxy({}, { get: (_, key) => (exports ??= require(name) as Record<PropertyKey, unknown>)[key] });
}

/** The bundle asks for the same few modules hundreds of times. */
const loaded = new Map<string, unknown>(LOADED_ON_USE.map((name) => [name, onUse(name)]));

const load = new Proxy(require, {
  apply(_, __, [name]: [string]): unknown {
    if (!loaded.has(name)) loaded.set(name, require(name));
    return loaded.get(name);
  },
});

(script.runInThisContext() as BundleFunction)(bundle, load, __dirname, bundleFile);
void bundle.exports.main?.(args);
