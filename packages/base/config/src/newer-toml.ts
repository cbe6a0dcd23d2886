// Codex CLI reads TOML 1.1, where an inline table may span lines and end in a comma. The quick parser knows only 1.0, so
// what it refuses is tried again with each value rewritten. This loads only then, or for an edit.
import { isRecord, UserError } from "@codex/protocol";
import type { AST } from "toml-eslint-parser";
import { readSections, type Section } from "./document.ts";
import type { Table } from "./tables.ts";
import { parseToml, quoteToml, syntaxError } from "./toml.ts";

function olderSpelling(node: AST.TOMLContentNode, text: string): string {
  if (node.type === "TOMLArray") return `[${node.elements.map((each) => olderSpelling(each, text)).join(", ")}]`;
  if (node.type === "TOMLValue") return node.kind === "string" ? quoteToml(node.value) : text.slice(...node.range);
  const pairs = node.body.map(({ key, value }) => `${text.slice(...key.range)} = ${olderSpelling(value, text)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** The other parser's own values are not used: a key named `__proto__` makes it change every object. */
function asOlderToml(text: string, sections: Section[]): string {
  const pieces: string[] = [];
  let copied = 0;
  for (const { node } of sections.flatMap(({ pairs }) => pairs)) {
    const [start, end] = node.value.range;
    pieces.push(text.slice(copied, start), olderSpelling(node.value, text));
    copied = end;
  }
  return pieces.join("") + text.slice(copied);
}

/** As `parseToml`, for either version. */
export function parseAnyToml(text: string, file: string): Table {
  try {
    return parseToml(text, file);
  } catch (olderError) {
    try {
      return parseToml(asOlderToml(text, readSections(text)), file);
    } catch (error) {
      // Only the newer parser can tell a fault from 1.1's syntax.
      if (error instanceof UserError || !isRecord(error) || typeof error.lineNumber !== "number") throw olderError;
      throw syntaxError(text, file, error.lineNumber, String(error.message));
    }
  }
}
