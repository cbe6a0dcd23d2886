// `dist/codex.js`. It runs the bundle from V8's code cache, which spares each start the parsing and compiling.
// It sets no V8 flags and uses no start-up snapshot: both make the start slower, and a snapshot needs a flag for Node.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runBundle } from "./run-bundle.ts";

/** The bundle's hash, put in by the build. V8 checks little more than a source's length. */
declare const BUILD_ID: string;

const FIRST_SIGNAL_STATUS = 128;

const args = process.argv.slice(2);
const cacheFile = (kind: string): string =>
  join(__dirname, "cache", `${BUILD_ID}-${process.versions.v8}-${process.arch}-${kind}.bin`);

/** A cache holds the functions that ran, and those differ by command. The chat's serves the small commands too. */
const command = ["exec", "app-server"].find((name) => args.includes(name));
const usedKind = command ?? (existsSync(cacheFile("chat")) ? "chat" : "other");

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cacheFile(usedKind));
  } catch {
    return undefined;
  }
}

const cachedData = readCache();
const { exports: bundle, script } = runBundle(cachedData);

// Each cache is written once, by the first run of its kind that does some work.
process.on("exit", (status) => {
  const onlyAsked = args.some((arg) => ["-h", "--help", "-V", "--version"].includes(arg));
  if (onlyAsked || (status !== 0 && status < FIRST_SIGNAL_STATUS)) return;
  const kind = !command && bundle.hasChatted?.() ? "chat" : usedKind;
  if (cachedData && !script.cachedDataRejected && kind === usedKind) return;
  try {
    const draft = `${cacheFile(kind)}.${process.pid}`;
    mkdirSync(dirname(draft), { recursive: true });
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cacheFile(kind));
  } catch {
    // An installation that cannot be written starts a little slower.
  }
});

void bundle.main?.(args);
