// Finding text in the rows of the pager. Letter case is ignored.
import { type Range, unstyled } from "../text/styled.ts";

function patternOf(query: string): RegExp {
  return new RegExp(query.replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`), "gi");
}

export function matchesIn(row: string, query: string): Range[] {
  return Array.from(unstyled(row).matchAll(patternOf(query)), ({ index, 0: text }) => [index, index + text.length]);
}

/** Whether a match begins in this row. It may go on in the next, where a line was wrapped. */
export function startsMatch(row: string, next: string, query: string): boolean {
  const [text, rest] = [unstyled(row).trimEnd(), unstyled(next).trim()];
  return [`${text} ${rest}`, text + rest].some((joined) => {
    const index = joined.search(patternOf(query));
    return index >= 0 && index < text.length;
  });
}
