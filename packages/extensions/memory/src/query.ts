const MAX_WORDS = 24;
const COMMON = new Set(
  "a an and are as at be but by can do does for from how i if in is it me my of on or please so that the this to we what when with you".split(
    " ",
  ),
);

/** An FTS5 query for any of the text's distinctive words. Null if it has none. */
export function anyWordOf(text: string): string | null {
  const words = new Set(
    text
      .slice(0, 10_000)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );
  const distinctive = [...words].filter((word) => !COMMON.has(word)).slice(0, MAX_WORDS);
  return distinctive.length > 0 ? distinctive.map((word) => `"${word}"`).join(" OR ") : null;
}
