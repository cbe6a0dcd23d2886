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

/** The parser notices an unfinished line only at the next token, which can be some lines below the fault. */
function locatedError(text: string, file: string, index: number, reason: string): UserError {
  const lines = text.slice(0, index).split("\n");
  const last = lines.findLastIndex((line) => !/^\s*(#|$)/.test(line));
  const lacksValue = last + 1 < lines.length && /^[^#]*=\s*(#|$)/.test(lines[last] ?? "");
  if (lacksValue) return syntaxError(text, file, last + 1, "The value is missing");
  return syntaxError(text, file, reason.includes("on the same line") ? last + 1 : lines.length, reason);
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
      if (error instanceof UserError || !isRecord(error) || typeof error.index !== "number") throw olderError;
      throw locatedError(text, file, error.index, String(error.message));
    }
  }
}
