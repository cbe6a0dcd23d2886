// Changes one key of a TOML text, and leaves every other byte as it is.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@codex/protocol";
import { type Pair, readSections, type Section } from "./document.ts";
import { formatInPlaceOf, formatValue, looseComments } from "./format-toml.ts";
import { parseAnyToml } from "./newer-toml.ts";
import { formatKey, type KeyPath, startsWith, type Table, valueAt } from "./tables.ts";

function splice(text: string, [start, end]: readonly [number, number], replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function lineEnd(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  return newline === -1 ? text.length : newline + 1;
}

function wholeLines(text: string, [start, end]: readonly [number, number]): [number, number] {
  return [text.lastIndexOf("\n", start) + 1, lineEnd(text, end)];
}

function withValue(table: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const base: Table = isRecord(table) ? table : {};
  return { ...base, [key]: withValue(valueAt(base, [key]), rest, value) };
}

/** A header takes along the blank line that set it off, so that adding and removing a table leaves no trace. */
function headerLines(text: string, range: readonly [number, number]): [number, number] {
  const [start, end] = wholeLines(text, range);
  const blank = /\n(\r?\n)$/.exec(text.slice(Math.max(0, start - 3), start))?.[1] ?? "";
  return [start - blank.length, end];
}

function removeUnder(text: string, path: KeyPath): string {
  const removals = readSections(text).flatMap(({ header, pairs, ...section }) => {
    if (header && startsWith(section.path, path)) return [{ span: headerLines(text, header.range), kept: [] }];
    return pairs
      .filter((pair) => startsWith(pair.path, path))
      .map(({ node }) => ({ span: wholeLines(text, node.range), kept: looseComments(text, node.value) }));
  });
  return removals.reduceRight((result, { span, kept }) => insertLines(splice(result, span, ""), span[0], kept), text);
}

function insertLines(text: string, offset: number, lines: string[]): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const atLineStart = offset === 0 || text[offset - 1] === "\n";
  const block = lines.map((line) => line + newline).join("");
  return splice(text, [offset, offset], (atLineStart ? "" : newline) + block);
}

function insertPair(text: string, section: Section, path: KeyPath, value: unknown): string {
  const last = section.pairs.at(-1)?.node ?? section.header;
  const line = `${formatKey(path.slice(section.path.length))} = ${formatValue(value)}`;
  return insertLines(text, last ? lineEnd(text, last.range[1]) : 0, [line]);
}

function insert(text: string, path: KeyPath, value: unknown): string {
  const parent = path.slice(0, -1);
  const [top, ...tables] = readSections(text);
  const holder = tables
    .filter((section) => startsWith(parent, section.path))
    .reduce((deepest, section) => (section.path.length > deepest.path.length ? section : deepest), top);
  // TOML allows no header for a table that dotted keys have already made.
  const nextLevel = path.slice(0, holder.path.length + 1);
  const madeByDottedKeys = holder.pairs.some((pair) => startsWith(pair.path, nextLevel));
  if (holder.path.length === parent.length || madeByDottedKeys) return insertPair(text, holder, path, value);
  const table = [`[${formatKey(parent)}]`, `${formatKey(path.slice(-1))} = ${formatValue(value)}`];
  return insertLines(text, text.length, text.trim() === "" ? table : ["", ...table]);
}

function replaceInPair(text: string, pair: Pair, path: KeyPath, value: unknown): string {
  const old = valueAt(parseAnyToml(text, "config"), pair.path);
  const changed = withValue(old, path.slice(pair.path.length), value);
  const node = pair.node.value;
  return splice(text, node.range, formatInPlaceOf({ text, node, value: old }, changed));
}

/** Writes a list as `[[path]]` tables. Entries that stay keep their text. */
function setTableList(text: string, path: KeyPath, old: unknown[], entries: Table[]): string {
  const removed: KeyPath[] = [];
  let kept = 0;
  for (const [index, entry] of old.entries()) {
    if (isDeepStrictEqual(entry, entries[kept])) kept++;
    else removed.push([...path, String(index)]);
  }
  const rest = removed.reduceRight(removeUnder, text);
  const lines = entries.slice(kept).flatMap((entry) => {
    const pairs = Object.entries(entry).map(([key, value]) => `${formatKey([key])} = ${formatValue(value)}`);
    return ["", `[[${formatKey(path)}]]`, ...pairs];
  });
  return lines.length > 0 ? insertLines(rest, rest.length, lines) : rest;
}

/** Sets `path` to `value`, or removes it if that is null. A table replaces the one that is there. */
export function setTomlValue(text: string, path: KeyPath, value: unknown): string {
  const old = valueAt(parseAnyToml(text, "config"), path);
  if (isDeepStrictEqual(old ?? null, value)) return text;
  const pairs = readSections(text).flatMap((section) => section.pairs);
  const pair = pairs.find((each) => startsWith(path, each.path));
  if (pair && (value !== null || pair.path.length < path.length)) return replaceInPair(text, pair, path, value);
  if (value === null) return removeUnder(text, path);
  const oldList = old ?? [];
  if (Array.isArray(oldList) && Array.isArray(value) && value.length > 0 && value.every(isRecord)) {
    return setTableList(text, path, oldList, value);
  }
  if (!isRecord(value) || Object.keys(value).length === 0) return insert(removeUnder(text, path), path, value);

  // Key by key, so that the comments on keys that stay are kept.
  const base = old === undefined || isRecord(old) ? text : removeUnder(text, path);
  const keys = new Set([...Object.keys(value), ...Object.keys(isRecord(old) ? old : {})]);
  return [...keys].reduce((result, key) => setTomlValue(result, [...path, key], valueAt(value, [key]) ?? null), base);
}
