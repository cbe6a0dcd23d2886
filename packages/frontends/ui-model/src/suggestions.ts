/** The suggestions that hold `query` after their sign (`/` or `$`). Earlier and shorter matches come first. */
export function matchingSuggestions<Item extends { text: string }>(suggestions: Item[], query: string): Item[] {
  const position = ({ text }: Item): number => text.toLowerCase().indexOf(query.toLowerCase(), 1);
  return suggestions
    .filter((each) => position(each) > 0)
    .sort((a, b) => position(a) - position(b) || a.text.length - b.text.length);
}

/**
 * Whether a suggestion for an earlier state of the word has all the letters of `query`, in order. Only such a one may stay
 * on offer until the next answer comes, or a quick Enter would put it in place of what was typed.
 */
export function stillMatches(label: string, query: string): boolean {
  const text = label.toLowerCase();
  let next = 0;
  for (const letter of query.toLowerCase()) {
    next = text.indexOf(letter, next) + 1;
    if (next === 0) return false;
  }
  return true;
}
