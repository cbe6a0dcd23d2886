const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";
const isBlank = (line: string): boolean => line.trim() === "";

/**
 * A model that misquotes the indentation of lines indents its new ones the same way. This gives `added` the file's own,
 * by comparing `quoted` with the lines `found` for them. Null where that would be a guess.
 */
export function reindented(added: string[], quoted: string[], found: string[]): string[] | null {
  const pairs = quoted.flatMap((line, index) =>
    isBlank(line) ? [] : [{ given: indentOf(line), real: indentOf(found[index] ?? "") }],
  );
  if (pairs.every(({ given, real }) => given === real)) return added;

  // Null stands for an indentation that was given for several real ones.
  const meanings = new Map<string, string | null>();
  for (const { given, real } of pairs)
    meanings.set(given, meanings.has(given) && meanings.get(given) !== real ? null : real);
  for (const { real } of pairs) if (!meanings.has(real)) meanings.set(real, real);

  const lines: string[] = [];
  for (const line of added) {
    const given = indentOf(line);
    const real = isBlank(line) ? given : meanings.get(given);
    if (real == null) return null;
    lines.push(real + line.slice(given.length));
  }
  return lines;
}
