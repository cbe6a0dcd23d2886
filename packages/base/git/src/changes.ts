// All that differs from HEAD, a page at a time.
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { type ChangePage, type FileUpdateChange, MAX_DIFFED_BYTES } from "@codex/protocol";
import { type ChangedFile, changedFiles, sizeOf } from "./changed-files.ts";
import { runGit } from "./run.ts";
import { addToIndex, withScratchIndex } from "./scratch-index.ts";

const MB = 1024 * 1024;
/** A page ends before the file that would take it past one of these. */
const PAGE_LIMITS = { files: 500, compared: 16 * MB, shown: 2 * MB };
const LISTING_KEPT_MS = 60_000;
const SUBMODULE = "160000";
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** For the pages after the first, since it takes seconds to list a huge change. */
let lastListing: { root: string; commit: string; files: ChangedFile[]; expiry: NodeJS.Timeout } | null = null;

async function listing(root: string, commit: string, isFirstPage: boolean): Promise<ChangedFile[]> {
  if (!isFirstPage && lastListing?.root === root && lastListing.commit === commit) return lastListing.files;
  const files = await changedFiles(root, commit);
  clearTimeout(lastListing?.expiry);
  lastListing = { root, commit, files, expiry: setTimeout(() => (lastListing = null), LISTING_KEPT_MS).unref() };
  return files;
}

function firstWithin<T>(items: T[], cost: (item: T) => number, limit: number): T[] {
  let total = 0;
  const end = items.findIndex((item) => (total += cost(item)) > limit);
  return end < 0 ? items : items.slice(0, Math.max(end, 1));
}

/** The bytes that it takes to compare each file. Files that get no diff are left out. */
async function costsOf(files: ChangedFile[], root: string): Promise<Map<ChangedFile, number>> {
  const input = files.flatMap(({ old }) => (old ? `${old.oid}\n` : [])).join("");
  const objects = input && (await runGit(["cat-file", "--batch-check"], { cwd: root, input }));
  // A partial clone may lack a blob.
  const oldSizes = new Map(
    Array.from(objects.matchAll(/^(\w+) blob (\d+)$/gm), ([, oid, size]) => [oid, Number(size)]),
  );
  const costs = new Map<ChangedFile, number>();
  for (const file of files) {
    const { name, old, isDeleted } = file;
    const newSize = sizeOf(join(root, name)) ?? (isDeleted ? 0 : Infinity);
    const cost = old?.mode === SUBMODULE ? 0 : newSize + (old ? (oldSizes.get(old.oid) ?? Infinity) : 0);
    if (cost <= MAX_DIFFED_BYTES) costs.set(file, cost);
  }
  return costs;
}

/** Both names in the first line of these patches are the same. */
function nameIn(patch: string): string {
  const names = patch.slice("diff --git ".length, patch.indexOf("\n"));
  const name = names.slice(0, (names.length - 1) / 2);
  if (!name.startsWith('"')) return name;
  const unescape = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  return name.slice(1, -1).replaceAll(/\\(\d{3}|.)/g, unescape);
}

/** An index that holds just these files, each under its new name, limits the diff to them with no list of arguments. */
async function hunksByName(files: ChangedFile[], root: string): Promise<Map<string, string>> {
  const entries = files.flatMap(({ name, old }) => (old ? { ...old, name } : []));
  if (entries.length === 0) return new Map();
  const output = await withScratchIndex(root, "empty", async (options) => {
    await addToIndex(entries, options);
    return runGit(["diff", "--no-renames", "--no-prefix"], options);
  });
  // A file that became a link, or the reverse, has a patch for each. The last one counts.
  const patches = output.split(/(?<=\n)(?=diff --git )/);
  return new Map(patches.map((patch) => [nameIn(patch), /(?<=\n)@@[^]*/.exec(patch)?.[0] ?? ""]));
}

function newText(path: string): string {
  try {
    if (lstatSync(path).isSymbolicLink()) return readlinkSync(path);
    const bytes = readFileSync(path);
    return bytes.includes(0) ? "" : bytes.toString();
  } catch {
    return ""; // It has just gone, or is closed to us.
  }
}

function removedText(hunks: string): string {
  const lines = hunks.split("\n").filter((line) => line.startsWith("-"));
  return lines.map((line) => `${line.slice(1)}\n`).join("");
}

function describe({ name, old, isDeleted }: ChangedFile, root: string, hunks: string | null): FileUpdateChange {
  const path = join(root, name);
  if (!old) return { path, kind: { type: "add" }, diff: hunks === null ? "" : newText(path) };
  const diff = hunks ?? "";
  if (isDeleted) return { path, kind: { type: "delete" }, diff: removedText(diff) };
  return { path: join(root, old.name), kind: { type: "update", move_path: old.name === name ? null : path }, diff };
}

/** One page of what differs from `commit` in the checkout at `root`. Binary and large files come without their content. */
export async function uncommittedChanges(root: string, cursor?: string | null, commit = "HEAD"): Promise<ChangePage> {
  const all = await listing(root, commit, !cursor);
  // The cursor is the last name of the page before, so it keeps its meaning when files change.
  const rest = cursor ? all.filter(({ name }) => name > cursor) : all;
  const next = rest.slice(0, PAGE_LIMITS.files);
  const costs = await costsOf(next, root);
  const files = firstWithin(next, (file) => costs.get(file) ?? 0, PAGE_LIMITS.compared);
  const hunks = await hunksByName(
    files.filter((file) => costs.has(file)),
    root,
  );
  const described = files.map((file) => describe(file, root, costs.has(file) ? (hunks.get(file.name) ?? "") : null));
  const changes = firstWithin(described, ({ diff }) => diff.length, PAGE_LIMITS.shown);
  const nextCursor = changes.length < rest.length ? (rest[changes.length - 1]?.name ?? null) : null;
  const tooLarge = changes.filter((_, index) => files[index] && !costs.has(files[index])).map(({ path }) => path);
  return { changes, tooLarge, fileCount: all.length, nextCursor };
}
