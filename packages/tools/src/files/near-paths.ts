// Suggests what a model may have meant by a path that does not exist.
import { existsSync } from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { entriesOf, isWithin, realPath } from "@codex/host";
import { timeoutSignal } from "@codex/protocol";
import { type CallContext, ToolError } from "../tool.ts";
import { isVisible } from "./access.ts";
import { runRipgrep } from "./run-ripgrep.ts";

const MAX_SUGGESTIONS = 3;
const SEARCH_MS = 1000;
const MAX_LISTING_LENGTH = 20_000;

type Distance = (a: string, b: string) => number;

/** Evens out letter case, composed letters, and kinds of spaces, dashes and quotes. */
function folded(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s_\p{Pd}'‘’]/gu, "");
}

function nearNames(folder: string, wanted: string, distance: Distance): string[] {
  const target = folded(wanted);
  const allowed = target.length > 5 ? 2 : 1;
  const score = (name: string): number =>
    Math.min(distance(name, target), parse(name).name === parse(target).name ? allowed : Infinity);
  const scored = entriesOf(folder).map(({ name }) => ({ name, score: score(folded(name)) }));
  const best = scored.reduce((least, each) => Math.min(least, each.score), allowed);
  return scored.flatMap((each) => (each.score === best ? [each.name] : [])).slice(0, MAX_SUGGESTIONS);
}

/** Corrects each part of the path that does not exist. */
function respelled(path: string, distance: Distance): string[] {
  if (existsSync(path) || dirname(path) === path) return [path];
  return respelled(dirname(path), distance)
    .flatMap((folder) => nearNames(folder, basename(path), distance).map((name) => join(folder, name)))
    .slice(0, MAX_SUGGESTIONS);
}

/** Files of the same name anywhere in the working folder. */
async function namesakes(path: string, cwd: string, signal: AbortSignal): Promise<string[]> {
  const name = basename(path).replaceAll(/[^\p{L}\p{N}._-]/gu, "?");
  const place = { cwd, target: ".", signal: AbortSignal.any([signal, timeoutSignal(SEARCH_MS)]) };
  let listing = "";
  await runRipgrep(["--files", "--null", `--type-add=wanted:${name}`, "--type=wanted"], place, (text, stream) => {
    if (stream === "stdout") listing += text;
    return listing.length < MAX_LISTING_LENGTH;
  }).catch(() => null);
  const found = listing.split("\0").slice(0, -1);
  return found.map((each) => join(cwd, each));
}

/** `error`, with the near paths added if it is about a `path` that does not exist. Hidden files are never named. */
export async function withNearPaths(error: unknown, path: string, context: CallContext): Promise<unknown> {
  if (!(error instanceof ToolError) || existsSync(path)) return error;
  const { distance } = await import("./levenshtein.lazy.ts");
  const cwd = realPath(context.cwd);
  const elsewhere = await namesakes(path, cwd, context.signal);
  elsewhere.sort((a, b) => distance(a, path) - distance(b, path));
  const near = [...new Set([...respelled(path, distance), ...elsewhere])]
    .filter((each) => isVisible(context, each) && isVisible(context, realPath(each)))
    .slice(0, MAX_SUGGESTIONS)
    .map((each) => (isWithin(cwd, each) ? relative(cwd, each) : each));
  return near.length > 0 ? new ToolError(`${error.message} Did you mean ${near.join(" or ")}?`) : error;
}

/** Runs `work`, which reads `path`, and adds the near paths to its error. */
export async function suggestingPaths<T>(path: string, context: CallContext, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw await withNearPaths(error, path, context);
  }
}
