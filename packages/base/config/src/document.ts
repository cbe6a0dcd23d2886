// Where things are in a TOML file. This parser keeps positions, and loads only for an error or an edit.
import type { AST } from "toml-eslint-parser";
import { parseTOML } from "./toml-parser.lazy.ts";
import { type KeyPath, startsWith } from "./tables.ts";

/** A `[header]` with its pairs, or the pairs before the first header. */
export interface Section {
  path: KeyPath;
  /** Null for the top of the file. */
  header: AST.TOMLTable | null;
  pairs: Pair[];
}

export interface Pair {
  path: KeyPath;
  node: AST.TOMLKeyValue;
}

function pairsOf(nodes: AST.TOMLKeyValue[], parent: KeyPath): Pair[] {
  return nodes.map((node) => {
    const keys = node.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
    return { path: [...parent, ...keys], node };
  });
}

export function readSections(text: string): [top: Section, ...rest: Section[]] {
  const { body } = parseTOML(text).body[0];
  const topPairs = body.filter((node) => node.type === "TOMLKeyValue");
  const tables = body.filter((node) => node.type === "TOMLTable");
  const sections = tables.map((header) => {
    const path = header.resolvedKey.map(String);
    return { path, header, pairs: pairsOf(header.body, path) };
  });
  return [{ path: [], header: null, pairs: pairsOf(topPairs, []) }, ...sections];
}

/** The line that sets `path`, counting from 1. */
export function lineOf(text: string, path: KeyPath): number | undefined {
  for (const section of readSections(text)) {
    if (section.header && startsWith(section.path, path)) return section.header.loc.start.line;
    const pair = section.pairs.find((each) => startsWith(path, each.path) || startsWith(each.path, path));
    if (pair) return pair.node.loc.start.line;
  }
  return undefined;
}
