// Writes TOML values. A value that takes the place of another keeps the comments inside it.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@codex/protocol";
import type { AST } from "toml-eslint-parser";
import { formatKey, type Table } from "./tables.ts";
import { quoteToml } from "./toml.ts";

/** A value as the file has it now. */
export interface Written {
  /** The whole file. */
  text: string;
  node: AST.TOMLContentNode;
  value: unknown;
}

interface ListEntry {
  value: unknown;
  source: string;
  /** The comments on lines of their own, above it. */
  above: string[];
  /** The comment at the end of its line, with the space before it. */
  beside: string;
}

function formatTable(table: Table, format: (value: unknown, key: string) => string): string {
  const pairs = Object.entries(table)
    .filter(([, inner]) => inner !== null && inner !== undefined)
    .map(([key, inner]) => `${formatKey([key])} = ${format(inner, key)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

export function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "string") return quoteToml(value);
  return isRecord(value) ? formatTable(value, formatValue) : JSON.stringify(value);
}

/** The comments before each entry of a list, and before its end. Only commas and space stand there with them. */
function commentsBetween(text: string, { range, elements }: AST.TOMLArray): { sameLine: string; ownLines: string[] }[] {
  const starts = [range[0] + 1, ...elements.map((element) => element.range[1])];
  return starts.map((start, index) => {
    const lines = text.slice(start, elements[index]?.range[0] ?? range[1] - 1).split(/\r?\n/);
    const [sameLine = "", ...rest] = lines.map((line) => /[ \t]*#.*/.exec(line)?.[0] ?? "");
    return { sameLine, ownLines: rest.filter(Boolean).map((comment) => comment.trimStart()) };
  });
}

/** The comments of a list that are beside no entry, such as entries that were commented out. */
export function looseComments(text: string, node: AST.TOMLContentNode): string[] {
  return node.type === "TOMLArray" ? commentsBetween(text, node).flatMap(({ ownLines }) => ownLines) : [];
}

/** For each of `values`, the entry that it continues: an equal one, or else a dropped one in its place. */
function matchEntries(entries: ListEntry[], values: unknown[]): (ListEntry | undefined)[] {
  const free = new Set(entries);
  const take = (entry: ListEntry | undefined): ListEntry | undefined =>
    entry && free.delete(entry) ? entry : undefined;
  const matches = values.map((value) => take([...free].find((entry) => isDeepStrictEqual(entry.value, value))));
  for (const index of values.keys()) {
    const previous = matches[index - 1];
    if (previous || index === 0) matches[index] ??= take(entries[previous ? entries.indexOf(previous) + 1 : 0]);
  }
  return matches;
}

/** One entry on each line. Only the comment beside an entry that is removed goes with it. */
function formatLongList(text: string, node: AST.TOMLArray, old: unknown[], values: unknown[]): string {
  const comments = commentsBetween(text, node);
  const entries = node.elements.map(({ range }, index): ListEntry => ({
    value: old[index],
    source: text.slice(...range),
    above: comments[index]?.ownLines ?? [],
    beside: comments[index + 1]?.sameLine ?? "",
  }));
  const matches = matchEntries(entries, values);
  const closing = comments.at(-1)?.ownLines ?? [];
  for (const [index, entry] of entries.entries())
    if (!matches.includes(entry)) (entries[index + 1]?.above ?? closing).unshift(...entry.above);

  const lines = values.flatMap((value, index) => {
    const entry = matches[index];
    const source = entry && isDeepStrictEqual(entry.value, value) ? entry.source : formatValue(value);
    return [...(entry?.above ?? []), `${source},${entry?.beside ?? ""}`];
  });
  const whole = text.slice(...node.range);
  const indent = /\n([ \t]+)[^\s\]]/.exec(whole)?.[1] ?? "  ";
  const end = /\n([ \t]*\])$/.exec(whole)?.[1] ?? "]";
  const body = [...lines, ...closing].map((line) => indent + line);
  return [`[${comments[0]?.sameLine ?? ""}`, ...body, end].join(whole.includes("\r\n") ? "\r\n" : "\n");
}

export function formatInPlaceOf({ text, node, value: old }: Written, value: unknown): string {
  const source = text.slice(...node.range);
  if (isDeepStrictEqual(old, value)) return source;
  if (node.type === "TOMLArray" && Array.isArray(old) && Array.isArray(value) && source.includes("\n"))
    return formatLongList(text, node, old, value);
  if (node.type !== "TOMLInlineTable" || !isRecord(old) || !isRecord(value)) return formatValue(value);
  return formatTable(value, (inner, name) => {
    const pair = node.body.find(({ key: { keys } }) =>
      keys.every((key) => keys.length === 1 && (key.type === "TOMLBare" ? key.name : key.value) === name),
    );
    return pair ? formatInPlaceOf({ text, node: pair.value, value: old[name] }, inner) : formatValue(inner);
  });
}
